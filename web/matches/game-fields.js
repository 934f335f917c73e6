/** The fields that choose a game and its house rules. */

import { get } from "../api.js";
import { choiceField } from "../dialogs/fields.js";
import { houseRuleFields } from "../dialogs/house-rule-fields.js";
import { fill, h } from "../dom.js";

/** @import { GameEntry } from "../types.js" */

/**
 * @param {string | undefined} lastPlayed
 * @param {AbortSignal} signal
 */
export async function gameFields(lastPlayed, signal) {
  /** @type {GameEntry[]} */
  const games = await get("/games", { signal });
  let game = (games.find(({ name }) => name === lastPlayed) ?? games[0]).name;
  let offered = await houseRuleFields(game, {}, signal);
  let offeredFor = game;
  const box = h("div", {}, offered.element);

  /** @param {string} name */
  async function choose(name) {
    game = name;
    const next = await houseRuleFields(name, {}, signal);
    if (game !== name) return;
    [offered, offeredFor] = [next, name];
    fill(box, next.element);
  }

  const choices = games.map(({ name, title }) => ({ value: name, label: title }));
  return {
    fields: [choiceField("Game", choices, game, choose), h("details", {}, h("summary", {}, "House rules"), box)],
    chosen: () => ({ game, rules: offeredFor === game ? offered.choices() : {} }),
  };
}
