/** The medal that is shown with the result of a daily deal or puzzle. */

import { get } from "../api.js";
import { h } from "../dom.js";
import { counted, sentence } from "../text.js";
import { MEDALS, medalName, medalOf, medalPicture } from "./medals.js";
import { dateKey, dealsOf, PUZZLES } from "./series.js";

/** @import { Child } from "../dom.js" */
/** @import { Calendar, TableView } from "../types.js" */

const NEXT = /** @type {const} */ ({ bronze: "silver", silver: "gold", gold: null });

/**
 * @param {TableView} view
 * @param {AbortSignal} signal
 * @returns {Promise<Child[]>}
 */
export async function awardFor({ play, game, level, deal, daily }, signal) {
  // The calendar knows a par only once it has been asked for. Without one, no medal is gold.
  await get(`/plays/${play}/par`, { signal }).catch(() => {});
  /** @type {Calendar} */
  const { days, streak } = await get((deal ? dealsOf(game, level) : PUZZLES).route(dateKey(new Date())), { signal });
  const medal = medalOf(days.find(({ date }) => date === daily));
  if (!medal) return [h("small", {}, "No medal yet. You can play the day again.")];
  const next = NEXT[medal];
  const notes = [streak > 1 && `${counted(streak, "day")} in a row`, next && `${next} is for ${MEDALS[next].earnedBy}`];
  const note = notes.flatMap((words) => (words ? sentence(words) : [])).join(" ");
  return [medalPicture(medal), h("span", {}, h("strong", {}, medalName(medal)), " ", h("small", {}, note))];
}
