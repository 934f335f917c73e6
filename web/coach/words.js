import { counted } from "../text.js";

/** @import { Board, FewestPiles } from "../types.js" */

/**
 * "3 piles", or "3 piles or fewer" where the solver has not ruled fewer out.
 * @param {FewestPiles} par
 */
export function describePar({ piles, proven }) {
  return counted(piles, "pile") + (proven ? "" : " or fewer");
}

/**
 * "7 of diamonds to 8 of spades".
 * @param {Board | null} board
 * @param {string} move in the notation of records
 */
export function describeMove(board, move) {
  return board?.offers.find((offer) => offer.move === move)?.words ?? move;
}
