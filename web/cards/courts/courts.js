import { doubleEnded } from "../glyphs.js";
import { JACKS } from "./jacks.js";
import { KINGS } from "./kings.js";
import { FIST } from "./parts.js";
import { QUEENS } from "./queens.js";

/** @type {Record<string, Record<string, import("./parts.js").Figure>>} */
const COURTS = { J: JACKS, Q: QUEENS, K: KINGS };

/**
 * @param {import("./parts.js").Shape[]} shapes
 * @returns {string}
 */
function draw(shapes) {
  return shapes.map(([paint, path]) => `<path class="${paint}" d="${path}"/>`).join("");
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
  if (!figure) return undefined;
  const onNeck = `translate(56 31.5) scale(${figure.looks === "left" ? 1 : -1} 1)`;
  /** @param {import("./parts.js").Shape[]} shapes */
  const aboutFace = (shapes) => `<g transform="${onNeck}">${draw(shapes)}</g>`;
  // Each garment meets its twin before the next is drawn, or what lies under would show at the join.
  const clothes = figure.clothes.map((shape) => doubleEnded(draw([shape]))).join("");
  const hand = `<g transform="translate(84 57)">${draw([...figure.holds, ...FIST])}</g>`;
  return `<g class="figure ${figure.colouring}">
    ${doubleEnded(aboutFace(figure.behind ?? []))}${clothes}${draw(figure.emblem ?? [])}
    ${doubleEnded(aboutFace(figure.head) + hand)}
  </g>`;
}
