/** The rings that show where a card may go. */

import { findCard, lifted, topOf } from "../board/scene.js";
import { offerOnto } from "./aim.js";
import { offersFor } from "./hand.js";

/** @import { Display } from "../board/display.js" */
/** @import { Scene, Spot } from "../board/scene.js" */
/** @import { Offer, PileView } from "../types.js" */
/** @import { CardSpot } from "./hand.js" */

/**
 * Rings a selected card and each place that it may go.
 * @param {Display} display
 * @param {CardSpot | null} selected
 */
export function markSelection(display, selected) {
  const { scene } = display;
  const held = scene && selected && findCard(scene.board, selected.card.id);
  display.mark("selected", held ? spotsLifted(held) : []);
  display.mark("choice", held ? offersFor(scene.board, held).flatMap((offer) => targetOf(scene, offer)) : []);
}

/**
 * Tints the pile that would take a dragged card if it were let go now.
 * @param {Display} display
 * @param {CardSpot | null} held
 * @param {PileView[]} aimedAt
 */
export function markTarget(display, held, aimedAt) {
  const { scene } = display;
  const offer = scene && held && offerOnto(offersFor(scene.board, held), aimedAt, scene.board.piles);
  display.mark("target", offer ? targetOf(scene, offer) : []);
}

/**
 * Rings both ends of a move.
 * @param {Display} display
 * @param {string | null} move in the notation of records
 */
export function markHint(display, move) {
  const { scene } = display;
  const offer = scene?.board.offers.find((offer) => offer.move === move);
  const from = offer && scene?.pile(offer.from);
  if (!scene || !offer || !from) return display.mark("hinted", []);
  const held = offer.card === null || offer.draws ? null : findCard(scene.board, offer.card);
  display.mark("hinted", held ? [held, ...targetOf(scene, offer)] : [topOf(from)]);
}

/**
 * In a row that wraps, outlines the piles that lie at the distances that the rules care about.
 * @param {Display} display
 * @param {number[]} distances how many piles back, or if negative forward
 * @param {Spot | null} spot the pile to count from; by default the last
 */
export function markReach(display, distances, spot) {
  const row = display.scene?.board.piles.filter(({ zone, cards }) => zone === "tableau" && cards.length) ?? [];
  const index = spot?.pile.zone === "tableau" ? row.findIndex(({ id }) => id === spot.pile.id) : row.length - 1;
  display.mark("in-reach", distances.flatMap((distance) => row[index - distance] ?? []).map(topOf));
}

/** @param {CardSpot} held */
function spotsLifted({ pile, card }) {
  return lifted(pile, card).map((card) => ({ pile, card }));
}

/**
 * @param {Scene} scene
 * @param {Offer} offer
 * @returns {Spot[]}
 */
function targetOf(scene, { to }) {
  const pile = scene.pile(to);
  return pile ? [topOf(pile)] : [];
}
