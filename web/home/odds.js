/** How often a game can be won and what decides it, and the filters and orders of the games that follow from that. */

import { h, loadStyles } from "../dom.js";
import { leastShare, winnableShare } from "../shares.js";
import { capitalised, percentage } from "../text.js";

/** @import { GameEntry, Odds } from "../types.js" */

await loadStyles(new URL("odds.css", import.meta.url));

/** Skill that is shown to be worth less may still be worth more to a better player. */
const CLEAR_SKILL = 0.1;

/**
 * The share that is winnable if every undecided deal is.
 * @param {Odds} odds
 */
const ceiling = ({ winnable, unknown }) => winnable + unknown;

/** @type {Record<string, {label: string, fits: (odds: Odds) => boolean}>} */
const FILTERS = {
  nearlyAll: { label: "90% winnable or more", fits: ({ winnable }) => winnable >= 0.9 },
  most: { label: "50% winnable or more", fits: ({ winnable }) => winnable >= 0.5 },
  some: { label: "Under 50% winnable", fits: (odds) => ceiling(odds) < 0.5 },
  few: { label: "Under 10% winnable", fits: (odds) => ceiling(odds) < 0.1 },
  puzzle: { label: "A puzzle", fits: ({ kind }) => kind === "puzzle" },
  skill: { label: "Skill and luck", fits: ({ kind, skill }) => kind === "skill" && skill >= CLEAR_SKILL },
  luck: { label: "Mostly luck", fits: ({ kind }) => kind === "luck" },
};

export const ODDS_CHOICES = Object.entries(FILTERS).map(([value, { label }]) => [value, label]);

/**
 * @param {Odds | null} odds
 * @param {string} filter one of `ODDS_CHOICES`, or empty for any odds or none
 */
export function hasOdds(odds, filter) {
  return !filter || (odds !== null && FILTERS[filter].fits(odds));
}

/**
 * Each gives a game's standing, greatest first, by what has been shown of it.
 * @type {Record<string, {label: string, standing: (odds: Odds) => number}>}
 */
export const ORDERS = {
  usual: { label: "Best known", standing: () => 0 },
  winnable: { label: "Most often winnable", standing: ({ winnable }) => winnable },
  rare: { label: "Least often winnable", standing: (odds) => -ceiling(odds) },
  skill: { label: "Most skill", standing: ({ skill }) => skill },
  luck: { label: "Most luck", standing: (odds) => odds.random - ceiling(odds) },
};

/**
 * Games that have not been surveyed come last.
 * @param {GameEntry[]} games
 * @param {string} order
 */
export function sorted(games, order) {
  const { standing } = ORDERS[order] ?? ORDERS.usual;
  /** @param {GameEntry} game */
  const key = ({ odds }) => (odds ? standing(odds) : -2);
  return games.toSorted((a, b) => key(b) - key(a));
}

/**
 * What decides the game, if that has been shown.
 * @param {Odds} odds
 */
export function kindOf(odds) {
  return FILTERS[odds.kind].fits(odds) ? FILTERS[odds.kind].label : null;
}

/**
 * The shares as bars, one over another.
 * @param {Odds} odds
 */
export function oddsBar(odds) {
  const { winnable, fair, random } = odds;
  const shares = { undecided: ceiling(odds), winnable, fair, random };
  const parts = Object.entries(shares).map(([name, share]) => {
    const part = h("span", { class: name });
    part.style.width = `${100 * Math.min(share, shares.undecided)}%`;
    return part;
  });
  return h("div", { class: "odds-bar", "aria-hidden": "true" }, parts);
}

/** @param {Odds} odds */
export function oddsOf(odds) {
  const share = winnableShare(odds);
  const winnable = share ? [h("b", {}, capitalised(share)), " winnable"] : "Odds not yet known";
  const kind = kindOf(odds) ?? (odds.skill >= 0.01 && `Skill adds at least ${leastShare(odds.skill)}`);
  const play = `Good play wins at least ${leastShare(odds.fair)}; random play won ${percentage(odds.random)}.`;
  return h(
    "div",
    { class: "odds" },
    oddsBar(odds),
    h("p", {}, h("span", {}, winnable), " ", h("span", {}, kind)),
    odds.fair >= 0.01 && h("p", { class: "visually-hidden" }, play),
  );
}

export function oddsKey() {
  const parts = {
    random: "Won at random",
    fair: "by good play, at least",
    winnable: "with every card known",
    undecided: "undecided",
  };
  const entries = Object.entries(parts).map(([name, words]) => h("span", {}, h("i", { class: name }), words));
  return h("p", { class: "odds-key muted", "aria-hidden": "true" }, entries);
}
