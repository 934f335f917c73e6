/** A table being entered card by card. An opening of the game guides it, but any pile may have any size. */

/** @import { Blank, Board, PileView } from "../types.js" */
/** @typedef {{pile: string, face: string, down: boolean}} Pick */
/**
 * What has been entered.
 * @typedef {object} Entered
 * @property {Pick[]} picks in the order made
 * @property {Record<string, number> | null} beneath how many unknown cards lie under each pile's picks; null
 *   while every card is to be picked
 */

export const UNKNOWN = "??";

/** @type {Array<PileView["zone"]>} in the order that a person would read a table out */
const ZONES = ["tableau", "cell", "reserve", "foundation", "waste", "stock"];
/** @type {Record<string, string>} what a record calls the kinds that have several piles, by their letter */
const LISTS = { t: "tableau", c: "cells", f: "foundations", r: "reserves" };

export class Entry {
  /**
   * @param {Blank} blank
   * @param {Entered} entered earlier, of which what still fits is kept
   */
  constructor(blank, entered) {
    this.blank = blank;
    this.entered = entered;
    this.piles = withLaterPlaces(blank).toSorted((a, b) => ZONES.indexOf(a.zone) - ZONES.indexOf(b.zone));
    for (const pick of entered.picks.splice(0)) {
      const isLeft = pick.face === UNKNOWN || this.left().includes(pick.face);
      if (isLeft && this.piles.some(({ id }) => id === pick.pile)) entered.picks.push(pick);
    }
    /** The pile that the next card goes to. */
    this.pile = this.#firstShort(0) ?? this.piles[0];
  }

  /** The cards that have not been picked. */
  left() {
    const left = [...this.blank.pack];
    for (const { face } of this.entered.picks) if (face !== UNKNOWN) left.splice(left.indexOf(face), 1);
    return left;
  }

  get visibleOnly() {
    return this.entered.beneath !== null;
  }

  /** Fills the places that the deal leaves face down with unknown cards, under whatever has been picked. */
  set visibleOnly(isSo) {
    /** @param {PileView} pile */
    const lacking = (pile) => Math.max(0, countDown(pile.cards) - countDown(this.#picksOf(pile)));
    const dealt = this.piles.filter(({ zone }) => zone !== "stock" && zone !== "waste");
    this.entered.beneath = isSo ? Object.fromEntries(dealt.map((pile) => [pile.id, lacking(pile)])) : null;
    this.pile = this.#firstShort(0) ?? this.pile;
  }

  /** The pile that is given the cards that are nowhere else: the first whose size has not been stated. */
  get remainderPile() {
    const { beneath } = this.entered;
    if (!beneath) return undefined;
    const undealt = ["stock", "waste"].flatMap((zone) => this.piles.filter((pile) => pile.zone === zone));
    return undealt.find(({ id }) => !(id in beneath)) ?? this.piles.find(({ grip }) => grip === "whole");
  }

  /** How many cards are nowhere else. */
  get remainder() {
    const stated = Object.values(this.entered.beneath ?? {}).reduce((sum, count) => sum + count, 0);
    return Math.max(0, this.blank.size - stated - this.entered.picks.length);
  }

  /**
   * How many unknown cards lie under a pile's picks.
   * @param {PileView} pile
   */
  beneath(pile) {
    return (this.entered.beneath?.[pile.id] ?? 0) + (pile === this.remainderPile ? this.remainder : 0);
  }

  /** @param {number} count how many unknown cards lie under the picks of the present pile */
  setBeneath(count) {
    if (this.entered.beneath) this.entered.beneath[this.pile.id] = count;
  }

  /**
   * From the bottom. A stock is picked in the order that it is drawn, which is from the top.
   * @param {PileView} pile
   * @returns {Pick[]}
   */
  cardsOf(pile) {
    const picks = pile.zone === "stock" ? this.#picksOf(pile).reverse() : this.#picksOf(pile);
    const unknown = () => ({ pile: pile.id, face: UNKNOWN, down: true });
    return [...Array.from({ length: this.beneath(pile) }, unknown), ...picks];
  }

  /** Whether the next card is likely to lie face down. */
  get expectsDown() {
    if (this.pile.zone === "stock") return true;
    return !this.visibleOnly && (this.pile.cards[this.#size(this.pile)]?.down ?? false);
  }

  /**
   * Puts a card on the pile, and goes on to another if this one is then as the deal makes it.
   * @param {string} face
   * @param {boolean} down
   */
  add(face, down) {
    // A place for one card, as in a peak, has the picked card instead of its unknown one.
    if (this.pile.cards.length === 1 && this.pile.cards[0].down && this.pile.zone === "tableau") this.setBeneath(0);
    this.entered.picks.push({ pile: this.pile.id, face, down });
    if (this.#size(this.pile) === this.pile.cards.length) this.goOn();
  }

  /** The first unknown card for a face-down place stands for all of them. */
  addUnknown() {
    if (this.expectsDown && !this.visibleOnly) this.visibleOnly = true;
    else this.add(UNKNOWN, true);
  }

  /** Goes to the next pile that has fewer cards than the deal gives it. */
  goOn() {
    this.pile = this.#firstShort(this.piles.indexOf(this.pile) + 1) ?? this.pile;
  }

  takeBack() {
    this.choose(this.entered.picks.pop()?.pile);
  }

  /** @param {string | undefined} id */
  choose(id) {
    this.pile = this.piles.find((pile) => pile.id === id) ?? this.pile;
  }

  /** @returns {Board} */
  board() {
    // An unknown card is told from the others by its place, so that it stays still as the table grows.
    const { picks } = this.entered;
    const { size } = this.blank;
    const piles = withLaterPlaces(this.blank).map((pile, index) => {
      const cards = this.cardsOf(pile).map((pick, depth) => ({
        id: picks.includes(pick) ? picks.indexOf(pick) : 2 * size * (index + 1) + depth,
        face: pick.face === UNKNOWN ? null : pick.face,
        down: pick.down,
        free: true,
      }));
      return { ...pile, cards, mark: pile.zone === "stock" ? "" : pile.mark, badge: null };
    });
    return { ...this.blank.board, piles, offers: [] };
  }

  /** As a record's `piles`, in which a face-down card is in lower case. */
  written() {
    /** @type {Record<string, Array<string | string[]>>} */
    const piles = { tableau: [] };
    for (const pile of this.piles) {
      const cards = this.cardsOf(pile).map(({ face, down }) => (down ? face.toLowerCase() : face));
      const list = pile.id.length > 1 && LISTS[pile.id[0]];
      if (list) piles[list] = [...(piles[list] ?? []), cards];
      else piles[pile.zone] = cards;
    }
    // The board also has the empty places that draws would fill.
    while (piles.tableau.at(-1)?.length === 0) piles.tableau.pop();
    return piles;
  }

  /** @param {PileView} pile */
  #picksOf({ id }) {
    return this.entered.picks.filter(({ pile }) => pile === id);
  }

  /** @param {PileView} pile */
  #size(pile) {
    return this.#picksOf(pile).length + (this.entered.beneath?.[pile.id] ?? 0);
  }

  /** @param {number} from */
  #firstShort(from) {
    const inTurn = [...this.piles.slice(from), ...this.piles.slice(0, from)];
    const isWanted = (/** @type {PileView} */ { zone }) => zone !== "stock" || !this.visibleOnly;
    return inTurn.filter(isWanted).find((pile) => this.#size(pile) < pile.cards.length);
  }
}

/** @param {Array<{down: boolean}>} cards */
function countDown(cards) {
  return cards.filter(({ down }) => down).length;
}

/**
 * The opening's piles, and the places that a growing tableau comes to have.
 * @param {Blank} blank
 * @returns {PileView[]}
 */
function withLaterPlaces({ board, layout }) {
  const later = layout.arrangements[0].slots.filter(({ pile }) => !board.piles.some(({ id }) => id === pile));
  const last = board.piles[board.piles.length - 1];
  return [
    ...board.piles,
    ...later.map(({ pile }) => ({ ...last, id: pile, name: `place ${pile.slice(1)}`, cards: [] })),
  ];
}
