/** The faces of the pack, as SVG markup on a card 100 wide and 140 tall. */

import { letter, letterWidth, pip } from "./glyphs.js";

const PAPER = '<rect class="paper" x=".4" y=".4" width="99.2" height="139.2" rx="7"/>';

/** @typedef {[x: number, y: number]} Point */

/** @type {(y: number) => Point[]} */
const pair = (y) => [
  [27, y],
  [73, y],
];

/**
 * Where pips go: `ends` are repeated upside down on the lower half, and `once` are not.
 *
 * @type {Record<string, {height: number, ends: Point[], once?: Point[]}>}
 */
const PIP_LAYOUTS = {
  2: { height: 27, ends: [[50, 45]] },
  3: { height: 24, ends: [[50, 42]], once: [[50, 70]] },
  4: { height: 24, ends: pair(44) },
  5: { height: 24, ends: pair(44), once: [[50, 70]] },
  6: { height: 22, ends: pair(42), once: pair(70) },
  7: { height: 22, ends: pair(42), once: [...pair(70), [50, 56]] },
  8: { height: 22, ends: [...pair(42), [50, 56]], once: pair(70) },
  9: { height: 19, ends: [...pair(39), ...pair(59.6)], once: [[50, 70]] },
  T: { height: 19, ends: [...pair(39), ...pair(59.6), [50, 49.3]] },
};

/** @param {string} half */
function doubleEnded(half) {
  return `${half}<g transform="rotate(180 50 70)">${half}</g>`;
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function middle(rank, suit) {
  const layout = PIP_LAYOUTS[rank];
  if (!layout) return pip(suit, 50, 70, 46);
  /** @param {Point[]} points */
  const pips = (points) => points.map(([x, y]) => pip(suit, x, y, layout.height)).join("");
  return doubleEnded(pips(layout.ends)) + pips(layout.once ?? []);
}

/**
 * A full face: an index at each end, and true pips or a court figure.
 *
 * @param {string} rank
 * @param {string} suit
 */
export function largeFace(rank, suit) {
  const index = letter(rank, 8, 7.5, 17) + pip(suit, 20.5 + letterWidth(rank, 17), 16, 17);
  return PAPER + middle(rank, suit) + doubleEnded(index);
}

/**
 * A face for phones. Its index fits the top 44 units, which is 16 px of a card 36 px wide.
 *
 * @param {string} rank
 * @param {string} suit
 */
export function smallFace(rank, suit) {
  return PAPER + letter(rank, 10, 8.5, 30) + pip(suit, 75, 23.5, 34) + pip(suit, 50, 92, 66);
}
