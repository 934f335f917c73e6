import { faceSize } from "../cards/cards.js";
import { h } from "../dom.js";
import { paced, settings } from "../settings.js";
import { fit } from "./geometry.js";
import { Piece } from "./piece.js";
import { Place } from "./place.js";
import { Scene } from "./scene.js";

/** @import { Board, CardView, Layout, PileView } from "../types.js" */
/** @import { Geometry, Point, Size } from "./geometry.js" */
/** @import { Placement, Spot } from "./scene.js" */
/** @typedef {"glide" | "deal" | "none"} Motion */
/** @typedef {"hinted" | "selected" | "target" | "choice" | "in-reach"} Mark a class of board.css */

const MOVE_MS = 190;
const REFAN_MS = 120;
const FLIP_MS = 140;
const DEAL_FLIGHT_MS = 260;
/** The cards of a deal set off within this time. */
const DEAL_SPAN_MS = 560;
/** Between cards that leave the stock together. */
const DRAW_STAGGER_MS = 22;

/**
 * Draws boards, and animates from each to the next. It takes no input, and fills whatever box its
 * `element` is given. It sends `draw` after each drawing.
 */
export class Display extends EventTarget {
  #veil = h("div", { class: "veil" });
  element = h("div", { class: "board" }, this.#veil);
  /** @type {Scene | null} what is drawn, once there is a board and the element has a size */
  scene = null;
  /** @type {Map<number, Piece>} by card id */
  pieces = new Map();
  /** @type {Map<string, Place>} by pile */
  places = new Map();
  /** @type {{layout: Layout, board: Board} | null} */
  #shown = null;
  /** @type {Size | null} */
  #size = null;
  /** @type {Geometry | null} */
  #geometry = null;
  /** @type {string | null} */
  #spread = null;
  /** @type {Map<Mark, HTMLElement[]>} */
  #marked = new Map();
  #awaitsDeal = false;
  #dealEndsAt = 0;
  #still;

  /** @param {{still?: boolean}} [options] `still` is for a board that never changes, and skips what is covered */
  constructor({ still = false } = {}) {
    super();
    this.#still = still;
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = contentRect.width && contentRect.height ? contentRect : null;
      this.refit();
    }).observe(this.element);
  }

  /**
   * @param {Layout} layout
   * @param {Board} board
   * @param {Motion} [motion]
   */
  show(layout, board, motion = "glide") {
    if (layout !== this.#shown?.layout) this.#geometry = null;
    if (board !== this.#shown?.board) this.#spread = null;
    if (motion === "deal") this.clear();
    this.#shown = { layout, board };
    this.#draw(motion);
  }

  /** Takes everything off the table. */
  clear() {
    this.pieces.clear();
    this.places.clear();
    this.element.replaceChildren(this.#veil);
    this.element.classList.remove("spread");
    this.#shown = null;
    this.scene = null;
  }

  /** Lays the table again, for a new size or new settings. */
  refit() {
    this.#geometry = null;
    this.#draw(this.#awaitsDeal ? "deal" : "none");
  }

  /**
   * Opens a pile out so that all its faces can be read, or with null closes it.
   * @param {string | null} pile
   */
  spread(pile) {
    if (pile === this.#spread) return;
    this.#spread = pile;
    this.#draw("glide");
  }

  /** Lands every card of a deal that is still in the air. */
  skipDeal() {
    if (performance.now() > this.#dealEndsAt) return;
    for (const piece of this.pieces.values()) piece.skip();
  }

  /** Returns cards that were let go to where they lie. */
  settle() {
    this.#draw("glide");
  }

  /**
   * Rings these spots, and no others, with a mark.
   * @param {Mark} mark
   * @param {Spot[]} spots
   */
  mark(mark, spots) {
    /** @type {HTMLElement[]} */
    const elements = spots.flatMap((spot) => this.elementOf(spot) ?? []);
    for (const element of this.#marked.get(mark) ?? []) {
      if (!elements.includes(element)) element.classList.remove(mark);
    }
    for (const element of elements) element.classList.toggle(mark, true);
    this.#marked.set(mark, elements);
  }

  /** @param {Spot} spot */
  elementOf({ pile, card }) {
    return card ? this.pieces.get(card.id)?.element : this.places.get(pile.id)?.outline;
  }

  /**
   * @param {EventTarget | null} element
   * @returns {Spot | undefined}
   */
  spotOf(element) {
    const { scene } = this;
    return scene?.board.piles.flatMap((pile) => scene.stops(pile)).find((spot) => this.elementOf(spot) === element);
  }

  /** @param {Motion} motion */
  #draw(motion) {
    this.#awaitsDeal = motion === "deal" && !this.#size;
    if (!this.#shown || !this.#size) return;
    this.#geometry ??= this.#fit(this.#shown.layout, this.#size);
    const before = this.scene;
    const scene = new Scene(this.#shown.board, this.#geometry, this.#spread);
    this.scene = scene;
    this.element.classList.toggle("spread", this.#spread !== null);
    /** @param {number} milliseconds */
    const time = (milliseconds) => (motion === "none" || !before ? 0 : paced(milliseconds));
    this.#drawCards(scene, before, time);
    this.#drawPiles(scene);
    if (motion === "deal") this.#deal(scene);
    this.dispatchEvent(new Event("draw"));
  }

  /**
   * @param {Layout} layout
   * @param {Size} size
   */
  #fit(layout, size) {
    const geometry = fit(layout, size, !this.#still && settings.mirrored);
    this.element.style.setProperty("--card-width", `${geometry.card.width}px`);
    return geometry;
  }

  /**
   * @param {Scene} scene
   * @param {Scene | null} before
   * @param {(milliseconds: number) => number} time
   */
  #drawCards(scene, before, time) {
    for (const [id, piece] of this.pieces) {
      if (scene.cards.has(id)) continue;
      piece.vanish(time(MOVE_MS));
      this.pieces.delete(id);
    }
    const size = faceSize(scene.geometry.card.width);
    let drawn = 0;
    for (const [id, { pile, card, point, layer, buried }] of scene.cards) {
      if (buried && this.#still) continue;
      const from = before?.cards.get(id)?.pile;
      const piece = this.pieces.get(id) ?? new Piece();
      this.pieces.set(id, piece);
      piece.dress(card.face, size, time(FLIP_MS));
      piece.element.classList.toggle("buried", buried);
      piece.element.classList.toggle("sunk", buried && pile.zone === "stock" && card !== pile.cards.at(-2));
      piece.element.classList.toggle("free", card.free);
      piece.element.classList.toggle("shaded", card.face !== null && (card.down || isShaded(scene, pile, card)));
      if (piece.held) continue;
      const aloft = from !== undefined && from.id !== pile.id;
      const delay = aloft && from.zone === "stock" ? time(DRAW_STAGGER_MS) * drawn++ : 0;
      const travels = aloft || piece.element.classList.contains("aloft");
      piece.moveTo(point, layer, { duration: from ? time(travels ? MOVE_MS : REFAN_MS) : 0, delay, aloft });
      if (!from) piece.fadeIn({ duration: time(MOVE_MS) });
    }
  }

  /** @param {Scene} scene */
  #drawPiles(scene) {
    let previous = /** @type {Element} */ (this.#veil);
    for (const pile of scene.board.piles) {
      const place = this.places.get(pile.id) ?? new Place();
      if (!this.places.has(pile.id)) previous.after(place.element);
      this.places.set(pile.id, place);
      place.update(pile, scene.slot(pile));
      place.stack(pile.cards.flatMap((card) => this.pieces.get(card.id)?.element ?? []));
      previous = place.element;
    }
    for (const [id, place] of this.places) {
      if (scene.pile(id)) continue;
      place.element.remove();
      this.places.delete(id);
    }
  }

  /**
   * Flies the cards out from the stock, or from below the table, a row at a time.
   * @param {Scene} scene
   */
  #deal(scene) {
    const { table, card } = scene.geometry;
    const stock = scene.board.piles.find((pile) => pile.zone === "stock");
    /** @type {Point} */
    const origin = stock ? scene.slot(stock) : { x: (table.width - card.width) / 2, y: table.height };
    /** @param {Placement} placed */
    const depth = ({ pile, card }) => pile.cards.indexOf(card);
    const dealt = [...scene.cards.values()].filter(({ pile }) => pile !== stock).sort((a, b) => depth(a) - depth(b));
    this.#dealEndsAt = performance.now() + paced(DEAL_SPAN_MS + DEAL_FLIGHT_MS);
    dealt.forEach(({ card, point, layer }, index) => {
      const piece = this.pieces.get(card.id);
      const delay = paced((DEAL_SPAN_MS * index) / dealt.length);
      piece?.moveTo(origin, layer, { duration: 0 });
      piece?.moveTo(point, layer, { duration: paced(DEAL_FLIGHT_MS), delay });
      piece?.fadeIn({ duration: paced(FLIP_MS / 4), delay });
    });
  }
}

/**
 * Whether to dim a face-up card that cannot be picked up. In a pyramid or a grid, nothing else tells.
 * @param {Scene} scene
 * @param {PileView} pile
 * @param {CardView} card
 */
function isShaded(scene, pile, card) {
  return pile.zone === "tableau" && !card.free && (settings.shadeBlocked || !scene.slot(pile).outlined);
}
