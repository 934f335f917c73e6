import { findCard, lifted, topOf } from "../board/scene.js";
import { cardName } from "../board/words.js";
import { settings } from "../settings.js";
import { offerOnto } from "./aim.js";
import { guidedStep } from "./session.js";

/** @import { Spot } from "../board/scene.js" */
/** @import { Board, CardView, Offer, PileView } from "../types.js" */
/** @import { Session, Step } from "./session.js" */
/** @typedef {{pile: PileView, card: CardView}} CardSpot */
/**
 * @typedef {object} Feedback
 * @property {(held: CardSpot | null) => void} select
 * @property {(spot: Spot, reason: string | null) => void} balk
 */

/** Turns taps and drops, from any device, into the moves that the board lists. */
export class Hand {
  /** @type {CardSpot | null} picked up, and waiting to be told where to go */
  selected = null;
  /** The piles that the last card tapped has been on, so that tapping it again tries another. */
  #trail = { card: -1, piles: new Set() };
  #session;
  #feedback;

  /**
   * @param {Session} session
   * @param {Feedback} feedback
   */
  constructor(session, feedback) {
    this.#session = session;
    this.#feedback = feedback;
  }

  /**
   * Plays a card's best move, or selects it if the choice is the player's. With a card selected, places that.
   * @param {Spot} spot
   */
  tap(spot) {
    this.#inTurn(spot, (board, now) => {
      const held = this.#takeSelected(board);
      if (held && held.card.id === now.card?.id) return this.#again(board, now);
      if (held) {
        const startsAfresh = held.pile.id === now.pile.id || offersFor(board, now).length > 0;
        const step = this.#place(board, held, [now.pile]);
        if (step?.offer || !startsAfresh) return step;
      }
      // Both ends of a guided move are ringed, and either may be tapped.
      const guided = board.offers.find(({ move }) => move === guidedStep(this.#session.view)?.move);
      if (guided?.to === now.pile.id && !guided.draws && now.card === topOf(now.pile).card) return play(guided);
      const [best] = offersFor(board, now);
      const asks = settings.tap === "select" || (best && !best.sure);
      return asks && now.card?.free ? this.#select(now) : this.#best(board, now);
    });
  }

  /**
   * Plays a card's best move without asking.
   * @param {Spot} spot
   */
  playBest(spot) {
    this.#inTurn(spot, (board, now) => this.#best(board, now));
  }

  /**
   * Picks a card up, or puts down the one that is held.
   * @param {Spot} spot
   */
  pickOrPlace(spot) {
    this.#inTurn(spot, (board, now) => {
      const held = this.#takeSelected(board);
      if (held?.pile.zone === "stock" && now.pile.zone === "stock") return this.#again(board, now);
      // Put down where it lay, a card stays, unless that is a move: in Clock it may go under its own pile.
      const stays = held?.pile.id === now.pile.id && !offerOnto(offersFor(board, held), [now.pile], []);
      if (held) return stays ? null : this.#place(board, held, [now.pile]);
      const offers = offersFor(board, now);
      const goesNowhere = offers[0]?.to === null && offers.every(({ to, draws }) => to === null || draws);
      return now.card?.free && !goesNowhere ? this.#select(now) : this.#best(board, now);
    });
  }

  /**
   * @param {CardSpot} spot
   * @param {PileView[]} aimedAt likeliest first
   */
  drop(spot, aimedAt) {
    const expected = this.#session.expected;
    const likely = expected && offerOnto(offersFor(expected, spot), aimedAt, expected.piles);
    const cards = lifted(spot.pile, spot.card).map(({ id }) => id);
    const meanwhile = likely?.carried ?? aimedAt.slice(0, 1).map(({ id }) => ({ cards, to: id, under: false }));
    this.#session.perform({
      meanwhile,
      read: ({ board }) => {
        const now = board && locate(board, spot);
        if (!board || !now?.card) return null;
        const targets = aimedAt.map((pile) => locate(board, topOf(pile))?.pile ?? pile);
        return this.#place(board, { pile: now.pile, card: now.card }, targets);
      },
    });
  }

  /** Does whatever the stock does next. */
  draw() {
    const stock = this.#session.view.board?.piles.find(({ zone }) => zone === "stock");
    if (stock) this.playBest({ pile: stock, card: null });
  }

  /**
   * Sends this card to a foundation or, if it cannot go, any that can.
   * @param {Spot} spot
   */
  sendHome(spot) {
    this.#inTurn(spot, (board, now) => {
      const foundations = board.piles.filter(({ zone }) => zone === "foundation").map(({ id }) => id);
      const offer = [...offersFor(board, now), ...board.offers].find(({ to }) => to && foundations.includes(to));
      return offer ? play(offer) : this.#balk(now, "No card can go to a foundation.");
    });
  }

  cancel() {
    if (!this.selected) return;
    this.selected = null;
    this.#feedback.select(null);
  }

  /**
   * @param {Spot} spot
   * @param {(board: Board, now: Spot) => Step | null} read
   */
  #inTurn(spot, read) {
    this.#session.perform({
      read: ({ board }) => {
        const now = board && locate(board, spot);
        return now && read(board, now);
      },
    });
  }

  /**
   * A second tap on a selected card makes the move that has no target of its own: a discard, or a draw,
   * since the waste may also stand for a partner that lies there.
   * @param {Board} board
   * @param {Spot} spot
   */
  #again(board, spot) {
    const offers = offersFor(board, spot);
    const offer = offers.find(({ to }) => to === null) ?? offers.find(({ draws }) => draws);
    return offer ? play(offer) : this.#best(board, spot);
  }

  /**
   * @param {Board} board
   * @param {Spot} spot
   */
  #best(board, spot) {
    const { pile, card } = spot;
    const offers = offersFor(board, spot);
    if (!offers.length) return this.#balk(spot, pile.refusal ?? whyStuck(spot));
    // In a guided deal, the ringed card goes where the guide says.
    const guided = offers.find(({ move }) => move === guidedStep(this.#session.view)?.move);
    if (guided) return play(guided);
    if (card?.id !== this.#trail.card) this.#trail = { card: card?.id ?? -1, piles: new Set() };
    const { piles } = this.#trail;
    if (offers.every(({ to }) => piles.has(to))) piles.clear();
    piles.add(pile.id);
    return play(offers.find(({ to }) => !piles.has(to)) ?? offers[0]);
  }

  /**
   * A drop that is not listed goes to the server all the same, for the rules' reason.
   * @param {Board} board
   * @param {CardSpot} held
   * @param {PileView[]} aimedAt
   * @returns {Step | null}
   */
  #place(board, held, aimedAt) {
    const offers = offersFor(board, held);
    const offer = offerOnto(offers, aimedAt, board.piles) ?? offers.find(({ to }) => to === null);
    if (offer) return play(offer);
    if (!aimedAt.length) return null;
    const count = held.pile.cards.length - held.pile.cards.indexOf(held.card);
    return { action: { type: "carry", from: held.pile.id, count, to: aimedAt[0].id, ...automation() } };
  }

  /** @param {Spot} spot */
  #select({ pile, card }) {
    this.selected = card && { pile, card };
    this.#feedback.select(this.selected);
    return null;
  }

  /**
   * @param {Board} board
   * @returns {CardSpot | null}
   */
  #takeSelected(board) {
    const held = this.selected && findCard(board, this.selected.card.id);
    this.cancel();
    return held;
  }

  /**
   * @param {Spot} spot
   * @param {string | null} reason
   */
  #balk(spot, reason) {
    this.#feedback.balk(spot, reason);
    return null;
  }
}

/**
 * A spot's moves, best first. A stock's back stands for whatever the stock does next, and a gap for the card it wants.
 * @param {Board} board
 * @param {Spot} spot
 */
export function offersFor(board, { pile, card }) {
  if (card?.face && !(card.down && pile.zone === "stock")) {
    return board.offers.filter((offer) => offer.card === card.id);
  }
  if (pile.wants) return board.offers.filter((offer) => offer.to === pile.id);
  return pile.zone === "stock" ? board.offers.filter((offer) => offer.draws) : [];
}

/**
 * @param {Offer} offer
 * @returns {Step}
 */
export function play(offer) {
  return { offer, action: { type: "move", move: offer.move, ...automation() } };
}

function automation() {
  return { auto_play: settings.autoPlay, auto_finish: settings.autoFinish };
}

/**
 * Finds on a later board what a gesture pointed at. It is null for a card that has since left its
 * zone by itself, so that a late tap does not pull it back off a foundation.
 * @param {Board} board
 * @param {Spot} spot
 * @returns {Spot | null}
 */
function locate(board, { pile, card }) {
  if (card && !(card.down && pile.zone === "stock")) {
    const now = findCard(board, card.id);
    return now?.pile.zone === pile.zone ? now : null;
  }
  const now = board.piles.find(({ id }) => id === pile.id);
  return now ? { pile: now, card: null } : null;
}

/** @param {Spot} spot */
function whyStuck({ card }) {
  if (!card?.face || card.down) return null;
  return `The ${cardName(card)} ${card.free ? "has nowhere to go" : "is not free to move"}.`;
}
