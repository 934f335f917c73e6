/** Medals in words and pictures. */

import { loadStyles } from "../dom.js";
import { picture } from "../svg.js";
import { capitalised } from "../text.js";

/** @import { Medal } from "../types.js" */

await loadStyles(new URL("medals.css", import.meta.url));

/** Each has an emblem of its own, so that they differ without their colours. */
const EMBLEMS = {
  bronze: "M8.6 15.2l2.4 2.4 4.4-5",
  silver: "M12 11.2l3.2 3.8-3.2 3.8L8.8 15z",
  gold: "M12 10.8l1.3 2.7 2.9.4-2.1 2.1.5 2.9-2.6-1.4-2.6 1.4.5-2.9-2.1-2.1 2.9-.4z",
};

/** @param {Medal} medal */
export const medalName = (medal) => `${capitalised(medal)} medal`;

/** @param {Medal} medal */
export function medalPicture(medal) {
  const ribbon = '<path class="ribbon" d="M5 1h5l2 4 2-4h5l-4.5 9h-5z"/>';
  const disc = `<circle cx="12" cy="15" r="7.5"/><path class="emblem" d="${EMBLEMS[medal]}"/>`;
  return picture(`medal ${medal}`, "0 0 24 24", ribbon + disc);
}
