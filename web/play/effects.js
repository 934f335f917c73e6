/** Sounds and the celebration, which load only when they are wanted. */

import { later } from "../later.js";
import { paced, settings } from "../settings.js";

/** @import { SoundName } from "./sound.js" */
/** @import { Board, Offer } from "../types.js" */

/** @param {SoundName} name */
export async function sound(name) {
  if (settings.sound) (await later(() => import("./sound.js"))).playSound(name);
}

/**
 * @param {Board} board
 * @param {Offer} offer
 * @returns {SoundName}
 */
export function soundOf(board, { draws, to }) {
  if (draws) return "flip";
  return board.piles.some(({ id, zone }) => id === to && zone === "foundation") ? "home" : "move";
}

/** @param {HTMLElement} table */
export async function celebrate(table) {
  sound("win");
  if (paced(1)) await (await later(() => import("./celebration.js"))).celebrate(table);
}
