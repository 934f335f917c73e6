/** The atlas's shares in words, which claim no more than its surveys have shown. */

import { percentage } from "./text.js";

/** @import { Odds } from "./types.js" */

/** With more of its deals undecided than this, a game's share is only a floor. */
const MOST_UNKNOWN = 0.01;
/** With fewer deals, a share is rough. */
const MANY_DEALS = 1000;
/** A survey that met no exception may still have missed so many, at 95%. */
const UNMET = 4;

/** @param {Odds} odds */
export function isUndecided({ unknown }) {
  return unknown > MOST_UNKNOWN;
}

/**
 * To follow "at least", so it is rounded down.
 * @param {number} share
 */
export function leastShare(share) {
  return `${Math.min(99, Math.floor(100 * share + 1e-6))}%`;
}

/**
 * "82%", "about 60%", "at least 55%". Null if the solver has shown next to nothing.
 * @param {Odds} odds
 */
export function winnableShare(odds) {
  const { winnable, deals } = odds;
  if (isUndecided(odds)) return winnable < 0.01 ? null : `at least ${leastShare(winnable)}`;
  if (deals >= MANY_DEALS) return percentage(Math.min(Math.max(winnable, 0.001), 0.999));
  const margin = Math.ceil((100 * UNMET) / deals);
  if (winnable === 0) return `under ${margin}%`;
  return winnable === 1 ? `over ${100 - margin}%` : `about ${Math.round(100 * winnable)}%`;
}
