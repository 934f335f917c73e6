/** A row that is dealt a card at a time seldom takes all the room that it could, so it starts with larger cards. */

/** @import { Arrangement, Board, Layout } from "../types.js" */

/** How many piles are given room. A row that has outgrown one must shrink to `again` before its cards grow. */
const ROOMS = [
  { piles: 20, again: 10 },
  { piles: 35, again: 21 },
];

/**
 * How many piles to lay the table for: Infinity for all of them.
 * @param {Layout} layout
 * @param {Board} board
 * @param {number} before how many it was laid for until now
 */
export function roomForRow({ reach }, { piles }, before) {
  if (!reach.length || !piles.some(({ zone }) => zone === "stock")) return Infinity;
  const { length } = piles.filter(({ zone, cards }) => zone === "tableau" && cards.length);
  return ROOMS.find((room) => length <= (before <= room.piles ? room.piles : room.again))?.piles ?? Infinity;
}

/**
 * @param {Layout} layout
 * @param {number} piles
 * @returns {Layout}
 */
export function forRowOf(layout, piles) {
  return { ...layout, arrangements: layout.arrangements.map((arrangement) => shortened(arrangement, piles)) };
}

/**
 * @param {Arrangement} arrangement
 * @param {number} piles
 */
function shortened(arrangement, piles) {
  const row = arrangement.slots.filter(({ zone }) => zone === "tableau");
  if (row.length <= piles) return arrangement;
  const lowest = row[piles - 1].y;
  const cut = row[row.length - 1].y - lowest;
  const slots = arrangement.slots.map((slot) =>
    slot.zone !== "tableau" && slot.y > lowest ? { ...slot, y: slot.y - cut } : slot,
  );
  return { ...arrangement, height: arrangement.height - cut, slots };
}
