/** A table being entered card by card. An opening of the game guides it, but any pile may have any size. */

/** @import { Blank, Board, PileView } from "../types.js" */
/** @typedef {{pile: string, face: string, down: boolean}} Pick */

/** @type {Array<PileView["zone"]>} in the order that a person would read a table out */
const ZONES = ["tableau", "cell", "reserve", "foundation", "waste", "stock"];
/** @type {Partial<Record<PileView["zone"], string>>} what a record calls the kinds that have several piles */
const LISTS = { tableau: "tableau", cell: "cells", foundation: "foundations" };

export class Entry {
  /**
   * @param {Blank} blank
   * @param {Pick[]} picks made earlier, of which those that still fit are kept
   */
  constructor(blank, picks) {
    this.blank = blank;
    this.piles = blank.board.piles.toSorted((a, b) => ZONES.indexOf(a.zone) - ZONES.indexOf(b.zone));
    /** @type {Pick[]} in the order made */
    this.picks = [];
    for (const pick of picks) {
      if (this.piles.some(({ id }) => id === pick.pile) && this.left().includes(pick.face)) this.picks.push(pick);
    }
    /** The pile that the next card goes to. */
    this.pile = this.#firstShort(0) ?? this.piles[0];
  }

  /** The cards that have not been picked. */
  left() {
    const left = [...this.blank.pack];
    for (const { face } of this.picks) left.splice(left.indexOf(face), 1);
    return left;
  }

  /**
   * From the bottom. A stock is picked in the order that it is drawn, which is from the top.
   * @param {PileView} pile
   */
  cardsOf({ id, zone }) {
    const cards = this.picks.filter(({ pile }) => pile === id);
    return zone === "stock" ? cards.reverse() : cards;
  }

  /** Whether the opening has a face-down card where the next one goes. */
  get expectsDown() {
    return this.pile.cards[this.cardsOf(this.pile).length]?.down ?? this.pile.zone === "stock";
  }

  /** Whether the opening has more cards somewhere than have been picked for there. */
  get hasGaps() {
    return this.left().length > 0 && this.#firstShort(0) !== undefined;
  }

  /**
   * Puts a card on the pile, and goes on to another if this one is then as the deal makes it.
   * @param {string} face
   * @param {boolean} down
   */
  add(face, down) {
    this.picks.push({ pile: this.pile.id, face, down });
    if (this.cardsOf(this.pile).length !== this.pile.cards.length) return;
    this.pile = this.#firstShort(this.piles.indexOf(this.pile)) ?? this.pile;
  }

  takeBack() {
    const last = this.picks.pop();
    this.choose(last?.pile);
  }

  /** @param {string | undefined} id */
  choose(id) {
    this.pile = this.piles.find((pile) => pile.id === id) ?? this.pile;
  }

  /** Deals the cards not picked at random, wherever the opening has room for them. */
  shuffleInTheRest() {
    for (let left = this.left(), short = this.#firstShort(0); short && left.length; short = this.#firstShort(0)) {
      this.pile = short;
      this.add(left.splice(Math.floor(Math.random() * left.length), 1)[0], this.expectsDown);
    }
  }

  /** @returns {Board} */
  board() {
    const piles = this.blank.board.piles.map((pile) => {
      const cards = this.cardsOf(pile).map((pick) => ({ ...pick, id: this.picks.indexOf(pick), free: true }));
      return { ...pile, cards, mark: pile.zone === "stock" ? "" : pile.mark, badge: null };
    });
    return { ...this.blank.board, piles, offers: [] };
  }

  /** As a record's `piles`, in which a face-down card is in lower case. */
  written() {
    /** @type {Record<string, Array<string | string[]>>} */
    const piles = {};
    for (const pile of this.piles) {
      const cards = this.cardsOf(pile).map(({ face, down }) => (down ? face.toLowerCase() : face));
      const list = LISTS[pile.zone];
      if (list) piles[list] = [...(piles[list] ?? []), cards];
      else piles[pile.zone] = cards;
    }
    // The board also has the empty places that the next draw would fill.
    while (piles.tableau.at(-1)?.length === 0) piles.tableau.pop();
    return piles;
  }

  /** @param {number} from */
  #firstShort(from) {
    const inTurn = [...this.piles.slice(from), ...this.piles.slice(0, from)];
    return inTurn.find((pile) => this.cardsOf(pile).length < pile.cards.length);
  }
}
