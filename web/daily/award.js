/** The medal that is shown with the result of a daily deal or puzzle. */

import { get } from "../api.js";
import { fetchPar } from "../coach/par.js";
import { h } from "../dom.js";
import { counted } from "../text.js";
import { medalName, medalPicture } from "./medals.js";
import { dateKey, dealsOf, PUZZLES } from "./series.js";

/** @import { Child } from "../dom.js" */
/** @import { Calendar, TableView } from "../types.js" */

/**
 * @param {TableView} view
 * @param {AbortSignal} signal
 * @returns {Promise<Child[]>}
 */
export async function awardFor({ play, game, level, deal, daily, has_choices }, signal) {
  // No medal is gold until par has been asked for, which the coach does only where there are choices.
  if (!has_choices) await fetchPar(play, signal).catch(() => {});
  /** @type {Calendar} */
  const { days, streak } = await get((deal ? dealsOf(game, level) : PUZZLES).route(dateKey(new Date())), { signal });
  const { medal, next_medal } = days.find(({ date }) => date === daily) ?? {};
  const note = [streak > 1 && `${counted(streak, "day")} in a row.`, next_medal].filter(Boolean).join(" ");
  const words = h("span", {}, h("strong", {}, medal ? medalName(medal) : "No medal yet"), " ", h("small", {}, note));
  return [medal && medalPicture(medal), words];
}
