/** What lies behind a game's figures: the counts, the budget and what others have published, under each set of rules. */

import { query } from "../api.js";
import { h } from "../dom.js";
import { kindOf, oddsBar } from "../home/odds.js";
import { link } from "../router.js";

/** @import { AtlasRow, GameEntry, PublishedFigure, SurveyCount } from "../types.js" */

/** @param {number} count */
const grouped = (count) => count.toLocaleString("en-GB");

/**
 * @param {GameEntry} game
 * @param {AtlasRow[]} surveys
 */
export function detailsOf(game, surveys) {
  return [
    h("p", { class: "about" }, game.about),
    h(
      "div",
      { class: "surveys" },
      surveys.map((survey) => surveyOf(game, survey)),
    ),
  ];
}

/**
 * @param {GameEntry} game
 * @param {AtlasRow} survey
 */
function surveyOf(game, { rules, rules_in_words, odds, open, nodes, solver, adviser, greedy, random, published }) {
  const href = link("play", game.name) + query(rules);
  const title = rules_in_words.length ? h("a", { href }, rules_in_words.join("; ")) : "Usual rules";
  const unadvised = open ? "follows the solver, since no card is hidden" : "not surveyed";
  const facts = [
    ["Winnable", `${counts(solver)}, searching up to ${grouped(nodes)} positions a deal`],
    ["Adviser", adviser ? counts(adviser) : unadvised],
    ...(greedy ? [["Greedy", counts(greedy)]] : []),
    ["Random", counts(random)],
    ...published.map((figure) => ["Published", credited(figure)]),
  ];
  const entries = facts.flatMap(([term, fact]) => [h("dt", {}, term), h("dd", {}, fact)]);
  const heading = h("p", { class: "rules" }, h("b", {}, title), " ", h("span", { class: "muted" }, kindOf(odds)));
  return h("div", {}, heading, oddsBar(odds), h("dl", {}, entries));
}

/** @param {SurveyCount} count */
function counts({ deals, won, undecided, low, high }) {
  // As many places as the interval makes worth giving.
  const places = Math.min(3, Math.max(0, Math.ceil(-Math.log10(100 * (high - low))) + 1));
  const [least, most] = [low, high].map((share) => (100 * share).toFixed(places));
  const rest = undecided ? `, with ${grouped(undecided)} undecided` : "";
  return `${least}–${most}%: ${grouped(won)} of ${grouped(deals)} deals${rest}`;
}

/** @param {PublishedFigure} figure */
function credited({ percent, margin, source, differs }) {
  const share = `${percent}${Number(margin) ? ` ± ${margin}` : ""}% winnable (${source})`;
  return differs ? `${share}, under other rules: ${differs}` : share;
}
