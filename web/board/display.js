import { faceSize } from "../cards/cards.js";
import { h, nextFramePainted } from "../dom.js";
import { paced, settings } from "../settings.js";
import { fit } from "./geometry.js";
import { Piece } from "./piece.js";
import { Place } from "./place.js";
import { Scene, topOf } from "./scene.js";
import { forRowOf, roomForRow } from "./short-row.js";

/** @import { Board, CardView, Layout, PileView } from "../types.js" */
/** @import { Geometry, Point, Size } from "./geometry.js" */
/** @import { Placement, Spot } from "./scene.js" */
/** @typedef {"glide" | "set-off" | "deal" | "none"} Motion "set-off" is a glide that must show at once */
/** @typedef {"hinted" | "selected" | "target" | "choice" | "in-reach" | "sought"} Mark a class of board.css */

const MOVE_MS = 190;
const REFAN_MS = 120;
const FLIP_MS = 140;
const DEAL_FLIGHT_MS = 260;
/** The cards of a deal set off within this time. */
const DEAL_SPAN_MS = 560;
/** Between cards that leave the stock together. */
const DRAW_STAGGER_MS = 22;
/** The most pixels that the screen may have below the table. */
const BARS_HEIGHT = 160;

/**
 * Draws boards, and animates from each to the next. It takes no input, and fills whatever box its
 * `element` is given. It sends `draw` after each drawing, which touches only the piles that have changed.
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
  /** @type {PileView[]} those that the last drawing touched */
  redrawn = [];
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
  /** @type {Set<string>} piles whose cards have moved on the table, but not yet in the document */
  #untidy = new Set();
  #rowRoom = 0;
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
    const rowRoom = this.#still ? Infinity : roomForRow(layout, board, this.#rowRoom);
    if (layout !== this.#shown?.layout || rowRoom !== this.#rowRoom) this.#geometry = null;
    this.#rowRoom = rowRoom;
    if (board !== this.#shown?.board) this.#spread = null;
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
    const pile = element instanceof HTMLElement && scene?.pile(element.parentElement?.dataset.pile ?? null);
    return pile ? scene?.stops(pile).find((spot) => this.elementOf(spot) === element) : undefined;
  }

  /** @param {Motion} motion */
  #draw(motion) {
    this.#awaitsDeal = motion === "deal" && !this.#size;
    if (!this.#shown || !this.#size) return;
    this.#geometry ??= this.#fit(this.#shown.layout, this.#size);
    const before = motion === "deal" ? null : this.scene;
    const scene = new Scene(this.#shown.board, this.#geometry, this.#spread);
    this.scene = scene;
    const changed = scene.board.piles.filter((pile) => !before?.looksAlike(scene, pile) || this.#isAstray(pile));
    this.element.classList.toggle("spread", this.#spread !== null);
    const pace = motion !== "none" && before ? paced(1) : 0;
    const cards = changed.flatMap((pile) => scene.placements(pile)).filter(({ buried }) => !buried || !this.#still);
    this.#removeGone(scene, pace);
    const drawn = cards.filter(
      ({ card, pile }) => before?.cards.get(card.id)?.pile.zone === "stock" && pile.zone !== "stock",
    );
    // The cards of a round wait under the stock, where nobody would see them turn.
    for (const placed of cards) this.#dress(scene, placed, drawn.indexOf(placed) > 0 ? 0 : pace);
    if (motion === "deal") this.#deal(scene, cards);
    else this.#glide(cards, drawn, before, pace);
    const awaitsTidying = this.#untidy.size > 0 && scene.board === before?.board;
    for (const { id } of changed) this.#untidy.add(id);
    if (pace && (motion === "set-off" || awaitsTidying)) nextFramePainted().then(() => this.#tidy());
    else this.#tidy();
  }

  /** Puts the cards in their piles' elements, which can wait until a move is seen to begin. */
  #tidy() {
    const { scene } = this;
    if (!scene) return;
    this.redrawn = scene.board.piles.filter(({ id }) => this.#untidy.has(id));
    this.#untidy.clear();
    this.#drawPiles(scene);
    this.dispatchEvent(new Event("draw"));
  }

  /**
   * Whether a card of the pile may have been let go, and have yet to find its place.
   * @param {PileView} pile
   */
  #isAstray(pile) {
    return pile.cards.some(({ id }) => this.pieces.get(id)?.aloft);
  }

  /**
   * @param {Layout} layout
   * @param {Size} size
   */
  #fit(layout, size) {
    const geometry = fit(forRowOf(layout, this.#rowRoom), size, this.#still ? {} : settings);
    this.element.style.setProperty("--card-width", `${geometry.card.width}px`);
    return geometry;
  }

  /**
   * @param {Scene} scene
   * @param {number} pace
   */
  #removeGone(scene, pace) {
    for (const [id, piece] of this.pieces) {
      if (scene.cards.has(id)) continue;
      piece.vanish(MOVE_MS * pace);
      this.pieces.delete(id);
    }
  }

  /**
   * @param {Scene} scene
   * @param {Placement} placed
   * @param {number} pace
   */
  #dress(scene, { pile, card, buried }, pace) {
    const piece = this.pieces.get(card.id) ?? new Piece();
    const { classList } = piece.element;
    this.pieces.set(card.id, piece);
    piece.dress(card.face, faceSize(scene.geometry.card.width), FLIP_MS * pace);
    classList.toggle("buried", buried);
    classList.toggle("sunk", buried && pile.zone === "stock" && card !== pile.cards.at(-2));
    classList.toggle("free", card.free);
    classList.toggle("shaded", card.face !== null && (card.down || isShaded(scene, pile, card)));
  }

  /**
   * @param {Placement[]} cards
   * @param {Placement[]} drawn those of them that leave the stock, one after another
   * @param {Scene | null} before
   * @param {number} pace
   */
  #glide(cards, drawn, before, pace) {
    const until = (MOVE_MS + DRAW_STAGGER_MS * Math.max(0, drawn.length - 1)) * pace;
    for (const placed of cards) {
      const piece = this.pieces.get(placed.card.id);
      if (!piece || piece.held) continue;
      const from = before?.cards.get(placed.card.id)?.pile;
      const aloft = from !== undefined && from.id !== placed.pile.id;
      const duration = from ? (aloft || piece.aloft ? MOVE_MS : REFAN_MS) * pace : 0;
      const delay = DRAW_STAGGER_MS * Math.max(0, drawn.indexOf(placed)) * pace;
      piece.moveTo(placed.point, placed.layer, { duration, delay, until, aloft: aloft && !delay });
      if (!from) piece.fadeIn(MOVE_MS * pace);
    }
  }

  /**
   * Flies the cards out from under the stock, or from below the screen, a row at a time.
   * @param {Scene} scene
   * @param {Placement[]} cards
   */
  #deal(scene, cards) {
    const { table, card } = scene.geometry;
    const stock = scene.board.piles.find((pile) => pile.zone === "stock" && pile.cards.length);
    /** @type {Point} */
    const origin = stock ? scene.slot(stock) : { x: (table.width - card.width) / 2, y: table.height + BARS_HEIGHT };
    /** @param {Placement} placed */
    const depth = ({ pile, card }) => pile.cards.indexOf(card);
    const dealt = cards.filter(({ pile }) => pile !== stock).sort((a, b) => depth(a) - depth(b));
    const [duration, span] = [paced(DEAL_FLIGHT_MS), paced(DEAL_SPAN_MS)];
    this.#dealEndsAt = performance.now() + span + duration;
    for (const placed of cards) {
      const delay = (span * dealt.indexOf(placed)) / dealt.length;
      const how = placed.pile === stock ? { duration: 0 } : { duration, delay, until: span + duration };
      this.pieces.get(placed.card.id)?.moveTo(placed.point, placed.layer, { ...how, origin });
    }
  }

  /** @param {Scene} scene */
  #drawPiles(scene) {
    let previous = /** @type {Element} */ (this.#veil);
    for (const pile of scene.board.piles) {
      const place = this.places.get(pile.id) ?? new Place();
      if (!this.places.has(pile.id)) previous.after(place.element);
      this.places.set(pile.id, place);
      previous = place.element;
      if (!this.redrawn.includes(pile)) continue;
      place.update(pile, scene.slot(pile), scene.point(topOf(pile)));
      place.stack(pile.cards.flatMap((card) => this.pieces.get(card.id)?.element ?? []));
    }
    for (const [id, place] of this.places) {
      if (scene.pile(id)) continue;
      place.element.remove();
      this.places.delete(id);
    }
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
