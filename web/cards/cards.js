/** The pack as elements. Each fills the box that it is put in, and is hidden from screen readers. */

import { settings } from "../settings.js";
import { picture } from "../svg.js";
import { boldFace, largeFace, mediumFace, smallFace, tinyFace } from "./faces.js";
import { letter, letterWidth, pip, SUITS } from "./glyphs.js";
import { painted } from "./path.js";

const FACES = { large: largeFace, medium: mediumFace, small: smallFace, tiny: tinyFace, bold: boldFace };

/** @typedef {keyof typeof FACES} FaceSize */

/** A card's height over its width. */
export const CARD_RATIO = 1.4;

const CARD_BOX = "0 0 100 140";

/** @type {Map<string, SVGSVGElement>} */
const originals = new Map();

/**
 * The face that reads best on a card of this width, for this player.
 *
 * @param {number} width In CSS pixels.
 * @returns {FaceSize}
 */
export function faceSize(width) {
  if (settings.largePrint) return "bold";
  if (width >= 60) return "large";
  if (width >= 43) return "medium";
  return width >= 32 ? "small" : "tiny";
}

/**
 * @param {string} card Rank then suit, such as "TD".
 * @param {FaceSize} size
 * @returns {SVGSVGElement}
 */
export function cardFace(card, size) {
  const [rank = "", suit = ""] = card;
  return copyOf(card + size, () => picture(`card-face ${size} suit-${suit}`, CARD_BOX, FACES[size](rank, suit)));
}

/**
 * @param {string} key
 * @param {() => SVGSVGElement} draw called only the first time
 */
function copyOf(key, draw) {
  const original = originals.get(key) ?? draw();
  originals.set(key, original);
  return /** @type {SVGSVGElement} */ (original.cloneNode(true));
}

/**
 * Draws the pack in idle moments, so that turning a card up has only to copy its face.
 *
 * @param {FaceSize} size
 */
export function prepareFaces(size) {
  const cards = [..."A23456789TJQK"].flatMap((rank) => Object.keys(SUITS).map((suit) => rank + suit));
  const due = cards.filter((card) => !originals.has(card + size));
  const drawNext = () => {
    const card = due.pop();
    if (!card) return;
    cardFace(card, size);
    whenIdle(drawNext);
  };
  whenIdle(drawNext);
}

/** @param {() => void} work */
function whenIdle(work) {
  // Safari has no idle callbacks.
  (window.requestIdleCallback ?? setTimeout)(work);
}

/** The back chosen by the nearest `data-back`. */
export function cardBack() {
  const back = document.createElement("span");
  back.className = "card-back";
  return back;
}

/** @type {Record<string, string>} */
const SIGNS = {
  "": "",
  cell: '<path class="sign" d="M50 57a13 13 0 1 0 0 26 13 13 0 0 0 0-26z"/>',
  redeal: '<path class="sign" d="M70 75a20.5 20.5 0 1 1-2.6-16L71 64m0-14v14H57"/>',
  spent: '<path class="sign" d="M36 56l28 28m0-28L36 84"/>',
};

/** @param {string} mark */
function markDrawing(mark) {
  if (mark in SUITS) return painted("pip", pip(mark, 50, 70, 42));
  if (/^.[CSHD]$/.test(mark)) {
    const rank = painted("rank", letter(mark[0], 50 - letterWidth(mark[0], 32) / 2, 30, 32));
    return rank + painted("pip", pip(mark[1], 50, 90, 36));
  }
  return SIGNS[mark] ?? painted("rank", letter(mark, 50 - letterWidth(mark, 38) / 2, 51, 38));
}

/**
 * The outline of an empty place.
 *
 * @param {string} [mark] What it takes (a rank or a suit), or "cell", "redeal" or "spent".
 * @returns {SVGSVGElement}
 */
export function placeMark(mark = "") {
  const outline = '<rect class="well" x="1" y="1" width="98" height="138" rx="7"/>';
  return copyOf(`place ${mark}`, () => picture("place-mark", CARD_BOX, outline + markDrawing(mark)));
}
