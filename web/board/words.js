/** Cards and piles in words, for a screen reader. */

import { counted } from "../text.js";

/** @import { CardView, PileView } from "../types.js" */
/** @import { Spot } from "./scene.js" */

/** @type {Record<string, string>} */
const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUITS = { C: "clubs", S: "spades", H: "hearts", D: "diamonds" };

/**
 * "7 of diamonds".
 * @param {Pick<CardView, "face">} card
 */
export function cardName({ face }) {
  return face ? `${RANKS[face[0]] ?? face[0]} of ${SUITS[face[1]]}` : "face-down card";
}

/**
 * "7 of diamonds, column 5, top, 4 face down, free".
 * @param {Spot} spot
 */
export function describeSpot({ pile, card }) {
  if (!card && pile.wants) return `${pile.name}, empty, takes ${cardName({ face: pile.wants })}`;
  if (!card) return `${pile.name}, empty${pile.mark === "redeal" ? ", redeal" : ""}`;
  const count = pile.cards.length;
  if (!card.face) return `${pile.name}, ${counted(count, "card")}, face down`;
  const above = count - 1 - pile.cards.indexOf(card);
  const down = pile.cards.filter(({ down }) => down).length;
  const depth = above ? `under ${counted(above, "card")}` : `top${down ? `, ${down} face down` : ` of ${count}`}`;
  const state = card.free ? "free" : pile.zone === "tableau" && "covered";
  return [cardName(card), pile.name, count > 1 && pile.grip !== "alone" && depth, state].filter(Boolean).join(", ");
}

/**
 * "column 5: 4 face down, 8 of spades, 7 of diamonds".
 * @param {PileView} pile
 */
export function describePile({ name, cards }) {
  const faces = cards.filter(({ face }) => face).map(cardName);
  const backs = cards.length - faces.length;
  return `${name}: ${[backs && `${backs} face down`, ...faces].filter(Boolean).join(", ") || "empty"}`;
}
