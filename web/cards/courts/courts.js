import { doubleEnded, painted, placed } from "../path.js";
import { JACKS } from "./jacks.js";
import { KINGS } from "./kings.js";
import { FIST } from "./parts.js";
import { QUEENS } from "./queens.js";

/** @type {Record<string, Record<string, import("./parts.js").Figure>>} */
const COURTS = { J: JACKS, Q: QUEENS, K: KINGS };

/**
 * @param {import("./parts.js").Shape[] | undefined} shapes
 * @param {(path: string) => string} place
 */
function draw(shapes, place) {
  return shapes?.map(([paint, path]) => painted(paint, place(path))).join("") ?? "";
}

/**
 * @param {import("./parts.js").Figure} figure
 * @param {(path: string) => string} repeat gives the whole of a shape from its upper half
 */
function drawFigure(figure, repeat) {
  /** @param {string} path */
  const onNeck = (path) => repeat(placed(path, 56, 31.5, figure.looks === "left" ? 1 : -1, 1));
  /** @param {string} path */
  const inHand = (path) => repeat(placed(path, 84, 57));
  const layers = [
    draw(figure.behind, onNeck),
    draw(figure.clothes, repeat),
    draw(figure.emblem, (path) => path),
    draw(figure.head, onNeck),
    draw([...figure.holds, ...FIST], inHand),
  ];
  return `<g class="figure ${figure.colouring}">${layers.join("")}</g>`;
}

/**
 * A court card's double-headed figure, or nothing if the card is not a court card.
 *
 * @param {string} rank
 * @param {string} suit
 * @returns {string | undefined}
 */
export function courtFigure(rank, suit) {
  const figure = COURTS[rank]?.[suit];
  return figure && drawFigure(figure, doubleEnded);
}

/**
 * Its head and shoulders, enlarged to fill a small card below the index.
 *
 * @type {typeof courtFigure}
 */
export function courtBust(rank, suit) {
  const figure = COURTS[rank]?.[suit];
  const frame = 'x="4" y="39" width="92" height="97" viewBox="30 3.5 63 66.4"';
  return figure && `<svg ${frame}>${drawFigure(figure, (path) => path)}</svg>`;
}
