import { findCard, topOf } from "../board/scene.js";
import { describeSpot } from "../board/words.js";
import { setAttribute } from "../dom.js";
import { settings } from "../settings.js";

/** @import { Display } from "../board/display.js" */
/** @import { Scene, Spot } from "../board/scene.js" */
/** @import { PileView } from "../types.js" */

/** The keyboard's place on the board. It also names each card and pile for a screen reader. */
export class Cursor {
  /** @type {Spot | null} */
  spot = null;
  /** Whether the board should hold the focus, which a card loses when it changes pile. */
  #focused = false;
  /** @type {HTMLElement | null} the board's one element that Tab comes to */
  #tabStop = null;
  #display;

  /** @param {Display} display */
  constructor(display) {
    this.#display = display;
    const { element } = display;
    display.addEventListener("draw", () => this.#follow());
    element.addEventListener("focusin", ({ target }) => {
      this.#focused = true;
      const spot = display.spotOf(target);
      if (spot && !(this.spot && display.elementOf(this.spot) === target)) this.moveTo(spot);
    });
    element.addEventListener("pointerdown", () => {
      this.#focused = false;
      dropFocus();
    });
  }

  /** Brings the focus to the board when it is next drawn. */
  takeFocus() {
    dropFocus();
    this.#focused = true;
  }

  /** @param {Spot | undefined | null} spot */
  moveTo(spot) {
    const { scene } = this.#display;
    if (!spot || !scene) return;
    this.spot = spot;
    this.#focused = true;
    this.#offerToTab();
    this.#display.elementOf(spot)?.focus({ preventScroll: true });
    const isSliver = scene.cramped.has(spot.pile.id) && spot.card !== spot.pile.cards.at(-1);
    if (isSliver || scene.spread !== spot.pile.id) this.#display.spread(isSliver ? spot.pile.id : null);
  }

  /**
   * To the next or previous pile, or card of a row from which any may be taken.
   * @param {1 | -1} direction
   */
  stepAcross(direction) {
    const { spot } = this;
    const { scene } = this.#display;
    if (!spot || !scene) return;
    const piles = settings.mirrored ? asMirrored(scene, this.#piles()) : this.#piles();
    const next = piles.at((piles.findIndex(({ id }) => id === spot.pile.id) + direction) % piles.length);
    const beside = spot.pile.grip === "alone" ? neighbour(scene, spot, direction) : undefined;
    this.moveTo(beside ?? (next && (next.grip === "alone" && direction > 0 ? scene.stops(next)[0] : topOf(next))));
  }

  /**
   * Along the pile (1 is towards its top), and from its end to the pile that lies that way on the table.
   * @param {1 | -1} direction
   */
  stepDeep(direction) {
    const { spot } = this;
    const { scene } = this.#display;
    if (!spot || !scene) return;
    const here = scene.slot(spot.pile);
    const cost = (/** @type {PileView} */ pile) =>
      Math.abs(scene.slot(pile).x - here.x) + 2 * Math.abs(scene.slot(pile).y - here.y);
    const [beyond] = this.#piles()
      .filter((pile) => (scene.slot(pile).y - here.y) * direction > 0)
      .sort((a, b) => cost(a) - cost(b));
    this.moveTo(neighbour(scene, spot, direction) ?? (beyond && topOf(beyond)));
  }

  /**
   * To the next or previous kind of pile.
   * @param {1 | -1} direction
   * @returns {boolean} false if there is none, and the focus should leave the table
   */
  stepZone(direction) {
    const piles = this.#piles();
    const zones = [...new Set(piles.map(({ zone }) => zone))];
    const zone = this.spot && zones[zones.indexOf(this.spot.pile.zone) + direction];
    const inZone = piles.filter((pile) => pile.zone === zone);
    const pile = inZone.find(({ cards }) => cards.at(-1)?.free) ?? inZone[0];
    if (pile) this.moveTo(topOf(pile));
    return pile !== undefined;
  }

  /**
   * To a column, counted from 1. Where the piles lie in a shape, only those with a free card count.
   * @param {number} number
   */
  jumpTo(number) {
    const { scene } = this.#display;
    const tableau = scene?.board.piles.filter(({ zone }) => zone === "tableau") ?? [];
    const isShaped = tableau.some((pile) => scene?.slot(pile).fan.kind === "squared" && !scene.slot(pile).outlined);
    const pile = (isShaped ? tableau.filter(({ cards }) => cards.at(-1)?.free) : tableau)[number - 1];
    this.moveTo(pile && topOf(pile));
  }

  #piles() {
    const { scene } = this.#display;
    return scene?.board.piles.filter((pile) => scene.shows(pile)) ?? [];
  }

  /** Stays with its card after each drawing, or as near as it can. */
  #follow() {
    const { scene, element } = this.#display;
    if (!scene) return;
    this.spot = this.#nearest(scene);
    const { activeElement } = document;
    this.#focused &&= activeElement === document.body || element.contains(activeElement);
    for (const pile of this.#display.redrawn) this.#label(scene, pile);
    this.#offerToTab();
    if (this.#focused && this.spot) this.#display.elementOf(this.spot)?.focus({ preventScroll: true });
  }

  /**
   * @param {Scene} scene
   * @returns {Spot | null}
   */
  #nearest(scene) {
    const piles = this.#piles();
    if (!this.spot) return piles.length ? topOf(piles[0]) : null;
    const { pile, card } = this.spot;
    const now = card && pile.zone !== "stock" ? findCard(scene.board, card.id) : null;
    if (now) {
      const stays = now.pile.id === pile.id || now.card.free;
      return (stays && scene.stops(now.pile).find((stop) => stop.card === now.card)) || topOf(now.pile);
    }
    const index = scene.board.piles.findIndex(({ id }) => id === pile.id);
    const next = scene.board.piles.slice(index).find((pile) => scene.shows(pile)) ?? piles.at(-1);
    return next ? topOf(next) : null;
  }

  /**
   * @param {Scene} scene
   * @param {PileView} pile
   */
  #label(scene, pile) {
    const stops = new Set(scene.stops(pile).map(({ card }) => card));
    for (const card of [null, ...pile.cards]) {
      const element = this.#display.elementOf({ pile, card });
      const isStop = stops.has(card);
      if (!element || !(isStop || element.role)) continue;
      setAttribute(element, "role", isStop && "button");
      setAttribute(element, "aria-label", isStop && describeSpot({ pile, card }));
      setAttribute(element, "tabindex", isStop && (element === this.#tabStop ? 0 : -1));
    }
  }

  #offerToTab() {
    const element = (this.spot && this.#display.elementOf(this.spot)) ?? null;
    if (element !== this.#tabStop && this.#tabStop?.role) setAttribute(this.#tabStop, "tabindex", -1);
    if (element?.role) setAttribute(element, "tabindex", 0);
    this.#tabStop = element;
  }
}

/**
 * @param {Scene} scene
 * @param {Spot} spot
 * @param {1 | -1} direction
 * @returns {Spot | undefined}
 */
function neighbour(scene, { pile, card }, direction) {
  const stops = scene.stops(pile);
  return stops[stops.findIndex((stop) => stop.card?.id === card?.id) + direction];
}

/**
 * The mirror turns all but the tableau round, so those piles are taken in the order that they lie.
 * @param {Scene} scene
 * @param {PileView[]} piles
 */
function asMirrored(scene, piles) {
  const turned = piles.filter(({ zone }) => zone !== "tableau");
  turned.sort((a, b) => scene.slot(a).y - scene.slot(b).y || scene.slot(a).x - scene.slot(b).x);
  return [...turned, ...piles.filter(({ zone }) => zone === "tableau")];
}

function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
