import { h } from "../dom.js";
import { Display } from "./display.js";

/** @import { Board, Layout } from "../types.js" */

/** In cards: what a freshly dealt column needs, where play would need more. */
const DEALT_COLUMN_HEIGHT = 1.9;

/**
 * A still picture of a table in its traditional layout, for the eye alone. It is 3:2 unless CSS says otherwise.
 * @param {{layout: Layout, board: Board}} sample
 * @returns {HTMLElement}
 */
export function tablePicture({ layout, board }) {
  const [traditional] = layout.arrangements;
  const needs = traditional.slots.map(({ y, fan }) => y + (fan.kind === "down" ? DEALT_COLUMN_HEIGHT : 1));
  const height = Math.min(traditional.height, Math.max(...needs));
  const display = new Display({ still: true });
  display.show({ ...layout, arrangements: [{ ...traditional, height }] }, board, "none");
  return h("div", { class: "table-picture felt", "aria-hidden": "true" }, display.element);
}
