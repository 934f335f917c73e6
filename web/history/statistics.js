/** A player's figures: for all games at a glance, and for one game under one set of house rules. */

import { h } from "../dom.js";
import { link } from "../router.js";
import { duration } from "../text.js";
import { scoreChart } from "./chart.js";

/** @import { Statistics } from "../types.js" */
/** @typedef {Pick<Statistics, "played" | "won" | "won_unaided">} Totals */
/** @typedef {[name: string, value: string | number, note?: string]} Figure */

const NONE_YET = "–";

/** @param {Totals} totals */
function winRate({ played, won }) {
  return `${Math.round((100 * won) / played)}%`;
}

/**
 * @param {Statistics[]} sets
 * @returns {Totals}
 */
function sum(sets) {
  /** @param {keyof Totals} field */
  const total = (field) => sets.reduce((soFar, set) => soFar + set[field], 0);
  return { played: total("played"), won: total("won"), won_unaided: total("won_unaided") };
}

/**
 * @param {Totals} totals
 * @returns {Figure[]}
 */
function winFigures(totals) {
  return [
    ["Played", totals.played],
    ["Won", totals.won, `${winRate(totals)} of games`],
    ["Unaided", totals.won_unaided, `${totals.won - totals.won_unaided} won with undo or hints`],
  ];
}

/**
 * @param {string} name
 * @param {number | null} overall
 * @param {number | null} unaided
 * @param {(value: number) => string} write
 * @returns {Figure}
 */
function best(name, overall, unaided, write) {
  if (overall === null) return [name, NONE_YET];
  if (overall === unaided) return [name, write(overall), "unaided"];
  return [name, write(overall), unaided === null ? "with help" : `with help; ${write(unaided)} unaided`];
}

/** @param {Figure[]} figures */
function figureList(figures) {
  const items = figures.map(([name, value, note]) =>
    h("div", {}, h("dt", {}, name), h("dd", { class: "value" }, String(value)), note && h("dd", {}, note)),
  );
  return h("dl", { class: "figures" }, items);
}

/** @param {Statistics[]} sets of one game */
function gameRow(sets) {
  const totals = sum(sets);
  const [{ game, title }] = sets;
  // It is called so only where the player has a game of its name.
  const mark = game.startsWith("builtin:") && " (built in)";
  const share = h("span");
  share.style.width = winRate(totals);
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, h("a", { href: link("history", game) }, title, mark)),
    h("td", {}, String(totals.played)),
    h("td", {}, String(totals.won)),
    h("td", {}, h("div", { class: "rate" }, winRate(totals), h("span", { class: "share" }, share))),
  );
}

/** @param {Statistics[]} sets of every game played */
export function overview(sets) {
  const games = [...new Set(sets.map(({ game }) => game))]
    .map((name) => sets.filter(({ game }) => game === name))
    .sort((a, b) => sum(b).played - sum(a).played);
  const headings = ["Game", "Played", "Won", "Win rate"].map((name) => h("th", { scope: "col" }, name));
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "All games"),
    figureList(winFigures(sum(sets))),
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, games.map(gameRow))),
  );
}

/** @param {boolean[]} recent whether each was won, oldest first */
function recentResults(recent) {
  const words = recent.map((won) => (won ? "won" : "not won")).join(", ");
  const marks = recent.map((won) => h("span", { class: won && "won" }));
  return h(
    "div",
    { class: "recent" },
    "Latest games",
    h("div", { role: "img", "aria-label": `Oldest first: ${words}` }, marks),
  );
}

/**
 * @param {Statistics} set
 * @param {string} heading its house rules in words
 */
export function ruleSetPanel(set, heading) {
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, heading),
    figureList([
      ...winFigures(set),
      ["Streak", set.streak, `longest ${set.best_streak}`],
      best("Best score", set.best_score, set.best_unaided_score, String),
      best("Fastest win", set.best_time_ms, set.best_unaided_time_ms, duration),
      ...(set.winnings === null ? [] : [/** @type {Figure} */ (["Winnings", set.winnings, "in the bank"])]),
    ]),
    set.scores.length > 0 && scoreChart(set.scores, set.unit, set.best_score),
    recentResults(set.recent),
  );
}
