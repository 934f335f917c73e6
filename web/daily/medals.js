/** What a day earns. */

import { loadStyles } from "../dom.js";
import { picture } from "../svg.js";
import { capitalised } from "../text.js";

/** @import { CalendarDay } from "../types.js" */
/** @typedef {keyof typeof MEDALS} Medal */

await loadStyles(new URL("medals.css", import.meta.url));

/** Each has an emblem of its own, so that they differ without their colours. */
export const MEDALS = {
  bronze: { earnedBy: "a win", emblem: "M8.6 15.2l2.4 2.4 4.4-5" },
  silver: { earnedBy: "a win with no undo or hint", emblem: "M12 11.2l3.2 3.8-3.2 3.8L8.8 15z" },
  gold: {
    earnedBy: "an unaided win near par",
    emblem: "M12 10.8l1.3 2.7 2.9.4-2.1 2.1.5 2.9-2.6-1.4-2.6 1.4.5-2.9-2.1-2.1 2.9-.4z",
  },
};

/** A result is near par within this share of it, or within the least margin. */
const NEAR_PAR = 0.2;
const LEAST_MARGIN = 2;

/**
 * @param {CalendarDay | undefined} day
 * @returns {Medal | null}
 */
export function medalOf(day) {
  if (!day?.done) return null;
  const { unaided, par } = day;
  if (!unaided) return "bronze";
  if (!par) return "silver";
  const behind = (unaided[par.measure] - par.value) * (par.lower_is_better ? 1 : -1);
  return behind <= Math.max(LEAST_MARGIN, Math.abs(par.value) * NEAR_PAR) ? "gold" : "silver";
}

/** @param {Medal} medal */
export const medalName = (medal) => `${capitalised(medal)} medal`;

/** @param {Medal} medal */
export function medalPicture(medal) {
  const ribbon = '<path class="ribbon" d="M5 1h5l2 4 2-4h5l-4.5 9h-5z"/>';
  const disc = `<circle cx="12" cy="15" r="7.5"/><path class="emblem" d="${MEDALS[medal].emblem}"/>`;
  return picture(`medal ${medal}`, "0 0 24 24", ribbon + disc);
}
