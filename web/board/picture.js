import { h } from "../dom.js";
import { Display } from "./display.js";

/** @import { Board, Layout } from "../types.js" */

/** In cards: how far down a column goes for each face and each back. */
const FACE_STEP = 0.28;
const BACK_STEP = 0.08;

/**
 * The traditional layout alone, for a table that will not be played on.
 * @param {{layout: Layout, board: Board}} sample
 * @returns {Layout}
 */
export function asDealt({ layout, board }) {
  const [traditional] = layout.arrangements;
  const slots = traditional.slots.map((slot) => {
    const cards = board.piles.find(({ id }) => id === slot.pile)?.cards ?? [];
    const length = cards.slice(1).reduce((sum, { down }) => sum + (down ? BACK_STEP : FACE_STEP), 0);
    const reach = slot.fan.kind === "down" ? Math.min(length, traditional.height - slot.y - 1) : 0;
    const bottom = cards.length || slot.outlined ? slot.y + 1 + reach : 0;
    return { ...slot, bottom, fan: slot.fan.kind === "down" ? { ...slot.fan, reach } : slot.fan };
  });
  // Play needs room for long columns. A picture is cropped to the cards that are there.
  const height = Math.max(1, ...slots.map(({ bottom }) => bottom));
  return { ...layout, arrangements: [{ ...traditional, slots, height }] };
}

/**
 * A still picture of a table in its traditional layout, for the eye alone. It is 3:2 unless CSS says otherwise.
 * @param {{layout: Layout, board: Board}} sample
 * @returns {HTMLElement}
 */
export function tablePicture(sample) {
  const display = new Display({ still: true });
  display.show(asDealt(sample), sample.board, "none");
  return h("div", { class: "table-picture felt", "aria-hidden": "true" }, display.element);
}
