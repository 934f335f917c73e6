/** The faces of the pack, as SVG markup on a card 100 wide and 140 tall. */

import { courtBust, courtFigure } from "./courts/courts.js";
import { letter, letterWidth, pip } from "./glyphs.js";
import { doubleEnded, painted, placed, turned } from "./path.js";

const PAPER = '<rect class="paper" x=".4" y=".4" width="99.2" height="139.2" rx="7"/>';

/** @typedef {[x: number, y: number]} Point */

/** @type {(y: number) => Point[]} */
const pair = (y) => [
  [26, y],
  [74, y],
];

/**
 * Where pips go: `ends` are repeated upside down on the lower half, and `once` are not.
 *
 * @type {Record<string, {height: number, ends: Point[], once?: Point[]}>}
 */
const PIP_LAYOUTS = {
  2: { height: 27, ends: [[50, 45]] },
  3: { height: 23, ends: [[50, 40]], once: [[50, 70]] },
  4: { height: 24, ends: pair(44) },
  5: { height: 24, ends: pair(44), once: [[50, 70]] },
  6: { height: 21, ends: pair(41), once: pair(70) },
  7: { height: 21, ends: pair(41), once: [...pair(70), [50, 55.5]] },
  8: { height: 21, ends: [...pair(41), [50, 55.5]], once: pair(70) },
  9: { height: 18, ends: [...pair(39), ...pair(59.6)], once: [[50, 70]] },
  T: { height: 18, ends: [...pair(39), ...pair(59.6), [50, 49.3]] },
};

/** Half of the scrollwork in and around the Ace of spades; the other half mirrors it. */
const SCROLLS = `M50 82c-1-9-6-14-12-13.5-6 .7-6.5 9-1 9.5 4 .3 4.5-4.5 1.5-5M50 72c0-6-2-10-6-10.5-3.5 0-3.5 4.5-.5 4.3
  M50 39.5C42 52 24 61 24 75c0 11 14 14 21.5 5.5M44 106C22 109 8 94 12 72`;
const LEAVES = `M50 48c-4 5-3.5 9 0 13zM22 102q-5 2-9-1.5 5-2 9 1.5zm-5-5.5q-5 .5-8-4 5-.5 8 4zM13.5 90Q9 89 7 84q5 1 6.5 6z
  M11.5 82q-4-2.5-4.5-7.5 4 2.5 4.5 7.5zM12 73q-2-5 1.5-9 1.5 5-1.5 9zm9 28q-1.5-4.5 1.5-8 1.5 4.5-1.5 8zM50 102v7l-2.6-3.5z`;

function aceOfSpades() {
  /** @param {string} half */
  const whole = (half) => half + placed(half, 100, 0, -1, 1);
  return painted("pip", pip("S", 50, 67, 68)) + painted("gilt", whole(SCROLLS)) + painted("gold plain", whole(LEAVES));
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function middle(rank, suit) {
  const court = courtFigure(rank, suit);
  if (court) return court;
  const layout = PIP_LAYOUTS[rank];
  if (!layout) return suit === "S" ? aceOfSpades() : painted("pip", pip(suit, 50, 70, 46));
  /** @param {Point[]} points */
  const pips = (points) => points.map(([x, y]) => pip(suit, x, y, layout.height)).join("");
  return painted("pip", doubleEnded(pips(layout.ends)) + pips(layout.once ?? []));
}

/**
 * @param {string} rank A path.
 * @param {string} suit A path.
 */
function index(rank, suit) {
  return painted("rank", rank) + painted("pip", suit);
}

/**
 * A full face: an index at each end, and true pips or a court figure.
 *
 * @param {string} rank
 * @param {string} suit
 */
export function largeFace(rank, suit) {
  const [name, symbol] = [letter(rank, 7, 7, 17), pip(suit, 18.3 + letterWidth(rank, 17), 15.5, 17)];
  return PAPER + middle(rank, suit) + index(name, symbol) + index(turned(name), turned(symbol));
}

/**
 * A face for phones. Its index fits the top 16 px of a card 52 px wide, and the left half, which is
 * what a fanned waste shows.
 *
 * @param {string} rank
 * @param {string} suit
 */
export function mediumFace(rank, suit) {
  const strip = index(letter(rank, 8, 6.5, 22), pip(suit, 24 + letterWidth(rank, 22), 17.5, 24));
  return PAPER + strip + (courtBust(rank, suit) ?? painted("pip", pip(suit, 50, 86, 64)));
}

/**
 * A face for ten columns on a phone. Its index fits the top 16 px of a card up to 43 px wide.
 *
 * @param {string} rank
 * @param {string} suit
 * @returns {string}
 */
export function smallFace(rank, suit) {
  const bust = courtBust(rank, suit);
  return bust ? PAPER + smallIndex(rank, suit) + bust : tinyFace(rank, suit);
}

/**
 * The same for a picture of a table, where a figure would be a blur.
 *
 * @type {typeof smallFace}
 */
export function tinyFace(rank, suit) {
  return PAPER + smallIndex(rank, suit) + painted("pip", pip(suit, 50, 90, 66));
}

/** @type {typeof smallFace} */
function smallIndex(rank, suit) {
  return index(letter(rank, 10, 7, 28), pip(suit, 32 + letterWidth(rank, 28), 21, 31));
}

/**
 * A face in large print. Its index fills the top third of the card.
 *
 * @param {string} rank
 * @param {string} suit
 */
export function boldFace(rank, suit) {
  return PAPER + index(letter(rank, 10, 8, 38), pip(suit, 75, 27, 40)) + painted("pip", pip(suit, 50, 95, 72));
}
