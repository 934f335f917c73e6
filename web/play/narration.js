/** What happened, in one announcement for a screen reader. */

import { cardName } from "../board/words.js";
import { counted, sentence } from "../text.js";

/** @import { Board, CardView, Offer, PileView, TableView } from "../types.js" */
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
    if (action.type === "undo" || action.type === "redo") {
      const retracing = undoneOffer(action.type === "undo" ? after : before);
      if (retracing?.draws) phrases[0] += `: ${retracing.words}`;
      phrases.push(...retraced(changes, retracing));
    } else phrases.push(...consequences(changes, carried));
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

/** @param {TableView} view */
function undoneOffer({ board, undone }) {
  return board?.offers.find(({ move }) => move === undone);
}

/**
 * @param {Change[]} changes
 * @param {Offer | undefined} offer the move that was taken back or made again
 */
function retraced(changes, offer) {
  if (offer?.draws) {
    const waste = changes.filter(({ card, pile }) => pile.zone === "waste" && card === pile.cards.at(-1));
    return waste.map(({ card, pile }) => `${cardName(card)} on the ${pile.name}`);
  }
  const moved = changes.filter(({ pile, was }) => was?.pile.id !== pile.id);
  if (!moved.length) return [];
  const { card, pile } = moved.find(({ card }) => card.id === offer?.card) ?? moved[0];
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
