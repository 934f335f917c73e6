/** Fits a layout, which is measured in cards, to a box measured in pixels. */

import { CARD_RATIO } from "../cards/cards.js";

/** @import { Arrangement, Layout, Slot } from "../types.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */
/** @typedef {Point & Size} Box */
/**
 * @typedef {object} Geometry
 * @property {Size} table
 * @property {Size} card
 * @property {Size} pitch from one card to the next that does not touch it
 * @property {number} floor how far down a column may run
 * @property {Map<string, Slot>} slots by pile, with `x` and `y` in pixels
 */

/** Cards of this width are large enough that tradition matters more than size. */
const COMFORTABLE_WIDTH = 84;
/** A less traditional arrangement must give cards this much larger to be chosen. */
const WORTH_REARRANGING = 1.1;
/** The figure that a game is known by is kept though plain rows would give cards this much larger again. */
const WORTH_A_FIGURE = 1.3;
/** A table this much taller than it is wide is upright. */
const UPRIGHT = 1.1;
/** The pixels in which a long column can still be read. */
const LONG_COLUMN = 380;
/** The pixels that a column may come to need, for each card's height that its layout gives it. */
const COLUMN_UNIT = 130;
/** On an upright screen, the most spare height that goes above the top row and above the columns, in cards. */
const LOWEST_TOP = 0.6;
const WIDEST_AISLE = 0.4;
/** The pixels of spare height that go above the top row, when columns may need the rest. */
const HEADROOM = 8;
/** The stock is brought within reach only if that leaves the cards this much of their size. */
const WORTH_REACHING = 0.9;
/** The pixels under a stock at the foot of the table, for its badge. */
const FOOTROOM = 12;
/** Spare width parts the piles by no more than this many card widths. */
const LOOSEST_PITCH = 1.2;

/**
 * The 2 px that a phone can spare, growing with the cards.
 * @param {number} cardWidth
 * @param {boolean} snug
 */
const gapAcross = (cardWidth, snug) =>
  Math.max(Math.min(2, cardWidth * 0.1), snug ? cardWidth * 0.03 : cardWidth * 0.17 - 5.6);
/** @param {number} cardWidth */
const gapDown = (cardWidth) => cardWidth * 0.15;

/**
 * @param {Layout} layout
 * @param {Size} table
 * @param {{mirrored?: boolean, stockInReach?: boolean}} hand how the player likes it laid
 * @returns {Geometry}
 */
export function fit(layout, table, { mirrored, stockInReach }) {
  const usual = choose(layout, table);
  const lowered = stockInReach && isUpright(table) && withStockAtFoot(usual, table);
  const { arrangement, width } = lowered || usual;
  const card = { width, height: Math.round(width * CARD_RATIO) };
  const gap = gapAcross(width, arrangement.snug);
  const margin = gapDown(width);
  const pitch = {
    width: arrangement.snug ? width + gap : Math.min((table.width - gap) / arrangement.width, width * LOOSEST_PITCH),
    height: card.height + margin,
  };
  const left = (table.width - (arrangement.width - 1) * pitch.width - width) / 2;
  const spare = table.height - arrangement.height * pitch.height - margin;
  const foot = table.height - FOOTROOM - card.height;
  const floor = lowered ? foot - margin : table.height - Math.min(margin, 6);
  const column = arrangement.slots.find(runsToFloor);
  // What even the longest column will not need brings the cards down towards the hand.
  const unneeded =
    column && isUpright(table) ? floor - column.y * pitch.height - columnNeed(usual.arrangement, column) : 0;
  const drop = Math.max(0, Math.min(unneeded / (LOWEST_TOP + WIDEST_AISLE), card.height));
  const top = margin + Math.max(drop * LOWEST_TOP, column ? Math.min(spare, HEADROOM) : spare / 2);
  const aisle = topOfTableau(arrangement);
  /** @param {Slot} slot */
  const down = ({ y }) => top + y * pitch.height + (y >= aisle ? drop * WIDEST_AISLE : 0);
  const slots = (mirrored ? mirror(arrangement) : arrangement.slots).map((slot) => ({
    ...slot,
    x: Math.round(left + slot.x * pitch.width),
    y: Math.round(lowered && isOfTalon(slot) ? foot : down(slot)),
  }));
  return { table, card, pitch, floor, slots: new Map(slots.map((slot) => [slot.pile, slot])) };
}

/**
 * @param {Arrangement} arrangement
 * @param {Slot} column one that runs to the floor
 */
const columnNeed = ({ height }, { y }) => (height - y) * COLUMN_UNIT;

/**
 * Where the tableau begins, if it lies below other piles: otherwise Infinity.
 * @param {Arrangement} arrangement
 */
function topOfTableau({ slots }) {
  const highest = Math.min(...slots.filter(({ zone }) => zone === "tableau").map(({ y }) => y));
  return highest >= 1 ? highest : Infinity;
}

/** @param {Size} table */
export const isUpright = ({ width, height }) => height > width * UPRIGHT;
/** @param {Slot} slot */
const isOfTalon = ({ zone }) => zone === "stock" || zone === "waste";
/** @param {Slot} slot */
const reachAcross = ({ fan }) => (fan.kind === "across" ? fan.reach : 0);

/**
 * Gives the stock and the waste a row of their own, with the stock in the right corner.
 * @param {{arrangement: Arrangement, width: number}} usual
 * @param {Size} table
 * @returns {{arrangement: Arrangement, width: number} | null} null if the stock is low already, or there is no room
 */
function withStockAtFoot(usual, table) {
  const { width: across, height: down, slots } = usual.arrangement;
  const stock = slots.find(({ zone }) => zone === "stock");
  if (!stock || stock.y + 1 >= down) return null;
  const stockX = across - 1 - reachAcross(stock);
  /** @param {Slot} slot */
  const lower = (slot) => ({ ...slot, x: slot === stock ? stockX : stockX - 1 - reachAcross(slot), y: down });
  const moved = slots.map((slot) => (isOfTalon(slot) ? lower(slot) : slot));
  const arrangement = { ...usual.arrangement, height: down + 1.1, slots: moved };
  const width = widestCard(arrangement, table);
  return width >= usual.width * WORTH_REACHING && moved.every(({ x }) => x >= 0) ? { arrangement, width } : null;
}

/**
 * The first arrangement that is meant for this shape of table, unless another is clearly roomier.
 * @param {Layout} layout
 * @param {Size} table
 */
function choose({ arrangements }, table) {
  return arrangements
    .toSorted((a, b) => Number(b.upright === isUpright(table)) - Number(a.upright === isUpright(table)))
    .map((arrangement) => {
      const width = widestCard(arrangement, table);
      const column = arrangement.slots.find(runsToFloor);
      const need = column && isUpright(table) ? Math.min(LONG_COLUMN, columnNeed(arrangement, column)) : LONG_COLUMN;
      const room = column ? table.height - column.y * width * CARD_RATIO : need;
      const comfort = Math.min(width, COMFORTABLE_WIDTH) * Math.min(1, room / need);
      const isFitFigure = arrangement.figure && arrangement.upright === isUpright(table);
      return { arrangement, width, comfort: comfort * (isFitFigure ? WORTH_A_FIGURE : 1) };
    })
    .reduce((best, next) => (next.comfort > best.comfort * WORTH_REARRANGING ? next : best));
}

/** @param {Slot} slot */
export function runsToFloor({ fan }) {
  return fan.kind === "down" && fan.reach === null;
}

/**
 * @param {Arrangement} arrangement
 * @param {Size} table
 */
function widestCard({ width: across, height: down, snug }, table) {
  /** @param {number} width */
  const fits = (width) =>
    across * width + (across + 1) * gapAcross(width, snug) <= table.width &&
    down * width * CARD_RATIO + (down + 1) * gapDown(width) <= table.height;
  let width = Math.floor((2 * table.width) / across) / 2;
  while (width > 1 && !fits(width)) width -= 0.5;
  return width;
}

/**
 * Swaps the sides of the table. The tableau moves as one block, so that it still reads from the left.
 * @param {Arrangement} arrangement
 * @returns {Slot[]}
 */
function mirror({ width, slots }) {
  /** @param {Slot} slot */
  const farEnd = (slot) => slot.x + reachAcross(slot);
  const tableau = slots.filter((slot) => slot.zone === "tableau");
  const shift = width - 1 - Math.max(...tableau.map(farEnd)) - Math.min(...tableau.map((slot) => slot.x));
  return slots.map((slot) => ({ ...slot, x: slot.zone === "tableau" ? slot.x + shift : width - 1 - farEnd(slot) }));
}

/**
 * The area that two boxes share.
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  const { across, down } = separation(a, b);
  return Math.max(0, -across) * Math.max(0, -down);
}

/**
 * The distance between the nearest edges of two boxes: 0 if they touch.
 * @param {Box} a
 * @param {Box} b
 */
export function distance(a, b) {
  const { across, down } = separation(a, b);
  return Math.hypot(Math.max(0, across), Math.max(0, down));
}

/**
 * @param {Box} a
 * @param {Box} b
 */
function separation(a, b) {
  return {
    across: Math.max(a.x, b.x) - Math.min(a.x + a.width, b.x + b.width),
    down: Math.max(a.y, b.y) - Math.min(a.y + a.height, b.y + b.height),
  };
}
