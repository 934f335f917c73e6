import { Display } from "../board/display.js";
import { topOf } from "../board/scene.js";
import { fill, h } from "../dom.js";

/** @import { Scene } from "../board/scene.js" */
/** @import { GameSheet, PileView } from "../types.js" */

/** @type {Record<PileView["zone"], [one: string, several: string]>} */
const ZONES = {
  stock: ["Stock", "Stock"],
  waste: ["Waste", "Waste"],
  reserve: ["Reserve", "Reserve"],
  cell: ["Cell", "Cells"],
  foundation: ["Foundation", "Foundations"],
  tableau: ["Tableau", "Tableau"],
};

/**
 * A label for each part of the table, at the foot of its lowest row. The stock's goes above it, clear
 * of the waste's.
 * @param {Scene} scene
 */
function labelsFor(scene) {
  return Object.entries(ZONES).flatMap(([zone, [one, several]]) => {
    const piles = scene.board.piles.filter((pile) => pile.zone === zone && scene.shows(pile));
    if (!piles.length) return [];
    const lowest = Math.max(...piles.map((pile) => scene.slot(pile).y));
    const row = piles.filter((pile) => scene.slot(pile).y === lowest);
    const { x, y } = scene.point(topOf(row[Math.floor(row.length / 2)]));
    const { card } = scene.geometry;
    const label = h("span", { class: zone === "stock" && "above" }, piles.length > 1 ? several : one);
    label.style.left = `min(${x + card.width / 2}px, 100% - 3em)`;
    label.style.top = `${zone === "stock" ? y : y + card.height}px`;
    return [label];
  });
}

/**
 * A sample deal with its parts named, for the eye alone: the rules say the same in words.
 * @param {GameSheet["sample"]} sample
 */
export function tableMap({ layout, board }) {
  const display = new Display({ still: true });
  const labels = h("div", { class: "labels" });
  display.addEventListener("draw", () => fill(labels, display.scene && labelsFor(display.scene)));
  const traditional = layout.arrangements.slice(0, 1);
  display.show({ ...layout, arrangements: traditional }, board, "none");
  return h("div", { class: "table-map felt", "aria-hidden": "true" }, h("div", {}, display.element, labels));
}
