/** What happened, in one announcement for a screen reader. */

import { cardName } from "../board/words.js";
import { counted, sentence } from "../text.js";

/** @import { Board, CardView, PileView, TableView } from "../types.js" */
/** @import { Step } from "./session.js" */
/** @typedef {{card: CardView, pile: PileView, was: {card: CardView, pile: PileView} | undefined}} Change */

/** @type {Record<string, string>} */
const ACTIONS = {
  undo: "undone",
  redo: "redone",
  restart: "restarted",
  deal: "new deal",
  "guided-deal": "guided deal",
  pause: "paused",
  resume: "resumed",
};

/**
 * "7 of diamonds to 8 of spades. Revealed 3 of spades. 4 cards to foundations."
 * @param {TableView} before
 * @param {TableView} after
 * @param {Step} step
 */
export function narrate(before, after, { action, offer }) {
  const phrases = [offer?.words ?? ACTIONS[action.type]];
  if (before.board && after.board && before.play === after.play && action.type !== "restart") {
    const changes = compare(before.board, after.board);
    const carried = offer?.draws ? [] : (offer?.carried.flatMap(({ cards }) => cards) ?? []);
    const retraces = action.type === "undo" || action.type === "redo";
    phrases.push(...(retraces ? retraced(changes) : consequences(changes, carried)));
  }
  return phrases.filter(Boolean).map(sentence).join(" ");
}

/**
 * @param {Change[]} changes
 * @param {number[]} carried the cards that the move itself has named
 */
function consequences(changes, carried) {
  const revealed = changes.filter(
    ({ card, pile, was }) =>
      was?.card.down && !card.down && pile.zone !== "foundation" && (card.free || card === pile.cards.at(-1)),
  );
  const uncovered = changes.filter(
    ({ card, pile, was }) => pile.zone === "waste" && card.free && was && !was.card.down && !was.card.free,
  );
  const home = changes.filter(
    ({ card, pile, was }) => pile.zone === "foundation" && was?.pile.zone !== pile.zone && !carried.includes(card.id),
  );
  return [
    revealed.length ? `revealed ${revealed.map(({ card }) => cardName(card)).join(", ")}` : "",
    ...uncovered.map(({ card, pile }) => `${cardName(card)} on the ${pile.name}`),
    home.length === 1 ? `${cardName(home[0].card)} to foundation` : "",
    home.length > 1 ? `${counted(home.length, "card")} to foundations` : "",
  ];
}

/** @param {Change[]} changes */
function retraced(changes) {
  const moved = changes.filter(({ pile, was }) => was?.pile.id !== pile.id);
  if (!moved.length) return [];
  const [{ card, pile }] = moved;
  const others = moved.length > 1 ? `, and ${counted(moved.length - 1, "other card")} moved` : "";
  return [`${cardName(card)} to ${pile.name}${others}`];
}

/**
 * Each card, and what it was before.
 * @param {Board} before
 * @param {Board} after
 * @returns {Change[]}
 */
function compare(before, after) {
  const old = new Map(before.piles.flatMap((pile) => pile.cards.map((card) => [card.id, { card, pile }])));
  return after.piles.flatMap((pile) => pile.cards.map((card) => ({ card, pile, was: old.get(card.id) })));
}
