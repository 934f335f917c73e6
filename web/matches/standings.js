/** The tables of a match: its standings, each deal against par, and the group's league. */

import { standingOf } from "../coach/par.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { link } from "../router.js";
import { counted, duration } from "../text.js";
import { kindOf } from "./words.js";

/** @import { Child } from "../dom.js" */
/** @import { DealPar, LeagueRow, MatchView, Standing } from "../types.js" */

/**
 * @param {Child[]} headings
 * @param {HTMLElement[]} rows
 */
function table(headings, rows) {
  const cells = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", {}, h("thead", {}, h("tr", {}, cells)), h("tbody", {}, rows));
}

/** @param {string} words */
const unseen = (words) => h("span", { class: "visually-hidden" }, words);

/**
 * @param {MatchView} match
 * @param {((seat: Standing) => void) | null} remove for the host
 */
export function standingsTable({ standings, phase, terms }, remove) {
  const hasBegun = phase === "live" || phase === "over";
  /** @param {Standing} seat */
  const remover = (seat) => {
    const attributes = {
      id: `remove-${seat.seat}`,
      "aria-label": `Remove ${seat.name}`,
      onclick: () => remove?.(seat),
    };
    return h("td", {}, h("button", { type: "button", class: "quiet", ...attributes }, icon("trash")));
  };
  const rows = standings.map((seat) => {
    const { rank, name, table, played, result, seconds } = seat;
    const notes = h(
      "small",
      { class: "muted" },
      remarks(seat, phase === "live" && !(seat.finished && terms.format === "challenge"), terms.deals),
    );
    return h(
      "tr",
      { class: table && "own" },
      hasBegun && h("td", { class: "rank" }, played && String(rank)),
      h("th", { scope: "row" }, h("bdi", {}, name), notes),
      hasBegun && [h("td", {}, result), h("td", {}, played && duration(seconds * 1000))],
      remove && remover(seat),
    );
  });
  const headings = hasBegun ? [unseen("Rank"), "Player", "Result", "Time"] : ["Player"];
  return table(remove ? [...headings, unseen("Remove")] : headings, rows);
}

/**
 * "you · deal 2 of 3 · 1 undo".
 * @param {Standing} seat
 * @param {boolean} isLive
 * @param {number} rounds
 */
function remarks({ table, adviser, shared_device, finished, won, undos, deals }, isLive, rounds) {
  const playing = rounds > 1 ? `deal ${deals.length} of ${rounds}` : "playing";
  const parts = [
    shared_device ? "shares a device" : table && "you",
    adviser && "does not peek",
    isLive && deals.length > 0 && (finished ? "finished" : playing),
    won > 0 && (rounds > 1 ? `won ${won}` : "won"),
    undos > 0 && counted(undos, "undo"),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * One deal of a match that is over: what the solver made of it, and each player's game to review.
 * @param {MatchView} match
 * @param {number} round from 0
 * @param {DealPar | undefined} par
 */
export function dealReport({ id, standings, terms }, round, par) {
  const games = standings.flatMap(({ name, deals }) => {
    if (!deals[round]) return [];
    const { play, result, outcome, moves } = deals[round];
    const href = `${link("review", play)}?${new URLSearchParams({ [kindOf(terms)]: String(id), name })}`;
    const words =
      outcome === "won" ? `won${par?.measure === "moves" ? ` in ${counted(moves, "move")}` : ""}, ${result}` : result;
    return h(
      "li",
      {},
      h("a", { class: "button", href }, icon("play"), h("span", {}, h("bdi", {}, name), `: ${words}`)),
    );
  });
  return h(
    "div",
    { class: "deal-report" },
    terms.deals > 1 && h("h3", {}, `Deal ${round + 1}`),
    games.length === 0
      ? h("p", {}, "Nobody played this deal.")
      : h("p", {}, h("strong", {}, "Par: "), par ? describePar(par) : "the solver is working on it…"),
    games.length > 0 && h("ul", { class: "row", "aria-label": "Replays" }, games),
  );
}

/** @param {DealPar} par */
function describePar(par) {
  return (par.measure === "moves" ? counted(par.value, "move") : par.words.replace(/^par /, "")) + standingOf(par);
}

/** @param {LeagueRow[]} league */
export function leagueTable(league) {
  const rows = league.map(({ rank, name, matches, wins, points }) =>
    h(
      "tr",
      {},
      h("td", { class: "rank" }, String(rank)),
      h("th", { scope: "row" }, h("bdi", {}, name)),
      [matches, wins, points].map((count) => h("td", {}, String(count))),
    ),
  );
  return table([unseen("Rank"), "Player", "Played", "Won", "Points"], rows);
}
