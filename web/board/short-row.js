/** A row that is dealt a card at a time seldom takes all the room that it could, so it starts with larger cards. */

/** @import { Arrangement, Board, Layout } from "../types.js" */

const SHORT_ROW = 35;
/** A row that has outgrown that must shrink to this before its cards grow again. */
const SHORT_AGAIN = 21;

/**
 * @param {Layout} layout
 * @param {Board} board
 * @param {boolean} wasShort
 */
export function isShortRow({ reach }, { piles }, wasShort) {
  if (!reach.length || !piles.some(({ zone }) => zone === "stock")) return false;
  const row = piles.filter(({ zone, cards }) => zone === "tableau" && cards.length);
  return row.length <= (wasShort ? SHORT_ROW : SHORT_AGAIN);
}

/**
 * @param {Layout} layout
 * @returns {Layout}
 */
export function forShortRow(layout) {
  return { ...layout, arrangements: layout.arrangements.map(shortened) };
}

/** @param {Arrangement} arrangement */
function shortened(arrangement) {
  const row = arrangement.slots.filter(({ zone }) => zone === "tableau");
  if (row.length <= SHORT_ROW) return arrangement;
  const lowest = row[SHORT_ROW - 1].y;
  const cut = row[row.length - 1].y - lowest;
  const slots = arrangement.slots.map((slot) =>
    slot.zone !== "tableau" && slot.y > lowest ? { ...slot, y: slot.y - cut } : slot,
  );
  return { ...arrangement, height: arrangement.height - cut, slots };
}
