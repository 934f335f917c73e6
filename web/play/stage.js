import { Display } from "../board/display.js";
import { cardName } from "../board/words.js";
import { faceSize, prepareFaces } from "../cards/cards.js";
import { announce, dismissToast, toast } from "../notify.js";
import { paced } from "../settings.js";
import { Cursor } from "./cursor.js";
import { sound, soundOf } from "./effects.js";
import { Ghost } from "./ghost.js";
import { Hand, offersFor } from "./hand.js";
import { markHint, markReach, markSelection, markTarget } from "./marks.js";
import { narrate } from "./narration.js";
import { Playback } from "./playback.js";
import { Pointer } from "./pointer.js";
import { Session } from "./session.js";

/** @import { Spot } from "../board/scene.js" */
/** @import { TableView } from "../types.js" */
/** @import { CardSpot } from "./hand.js" */
/** @import { Source, Step } from "./session.js" */

const SHAKE_MS = 240;
/** The table's opening deal is over by then. */
const OPENING_MS = 1200;

/**
 * A board that can be played on: it joins the session, the display and the player's hands. It sends
 * `view` when the server's view changes, and `rest` when the cards have caught up with that view.
 */
export class Stage extends EventTarget {
  display = new Display();
  cursor = new Cursor(this.display);
  #playback = new Playback(() => {
    sound("home");
    this.#draw();
  });
  /** @type {string | null} */
  #hint = null;
  #showsWay = false;
  #ghost = new Ghost();
  /** @type {Spot | null} the pile that the mouse or the focus is on */
  #attended = null;
  #dealt = true;
  #pointer;

  /**
   * @param {Source} path
   * @param {TableView} view
   * @param {AbortSignal} signal
   */
  constructor(path, view, signal) {
    super();
    const { display } = this;
    this.session = new Session(path, view, signal, {
      expect: () => this.#draw(),
      send: (step) => this.#begin(step),
      arrive: (before, step) => this.#arrive(before, step),
      refuse: (reason) => this.#refuse(reason),
    });
    this.hand = new Hand(this.session, {
      select: (held) => this.#select(held),
      balk: (spot, reason) => this.#balk(spot, reason),
    });
    this.#pointer = new Pointer(display, this.hand, {
      interrupt: () => this.#interrupt(),
      unsettled: () => this.session.busy || this.#playback.frame !== undefined,
      aim: (held, aimedAt) => markTarget(display, held, aimedAt),
      attend: (spot) => this.#attend(spot),
    });
    display.element.addEventListener("focusin", () => this.#attend(this.cursor.spot));
    display.addEventListener("draw", () => this.#mark());
    setTimeout(() => display.scene && prepareFaces(faceSize(display.scene.geometry.card.width)), OPENING_MS);
    signal.addEventListener("abort", () => this.#playback.stop());
    // A table that is chosen is dealt. One that is loaded by its address is there at once.
    this.#dealt = view.moves === 0 && navigator.userActivation.hasBeenActive;
    this.#draw();
  }

  get resting() {
    return !this.session.busy && !this.#playback.frame;
  }

  get hinted() {
    return this.#hint !== null;
  }

  /**
   * Rings a move's card and its target until the next action.
   * @param {string | null} move in the notation of records
   * @param {{showsWay?: boolean}} [options] whether a ghost of the card makes the move
   */
  hint(move, { showsWay = false } = {}) {
    this.#hint = move;
    this.#showsWay = showsWay;
    this.#mark();
  }

  /**
   * Rings cards that the player has looked for, until the next action.
   * @param {Spot[]} spots
   */
  ringFound(spots) {
    this.display.mark("sought", spots);
  }

  /** Puts down whatever is held, and closes a pile that is spread. */
  cancel() {
    this.ringFound([]);
    this.#pointer.cancel();
    this.hand.cancel();
    this.display.spread(null);
  }

  #draw() {
    const board = this.#playback.frame ?? this.session.expected;
    if (!board) this.display.clear();
    else if (board !== this.display.scene?.board) {
      const isForeseen = this.session.busy && !this.#playback.frame;
      this.display.show(this.session.layout, board, this.#dealt ? "deal" : isForeseen ? "set-off" : "glide");
    }
    this.#dealt = false;
    this.display.element.toggleAttribute("data-resting", this.resting);
    if (this.resting) this.dispatchEvent(new Event("rest"));
  }

  #mark() {
    markSelection(this.display, this.hand.selected);
    markHint(this.display, this.#hint);
    this.#ghost.show(this.display, this.#showsWay ? this.#hint : null);
    this.#attend(this.#attended);
  }

  /** @param {Spot | null} spot */
  #attend(spot) {
    this.#attended = spot;
    const { reach } = this.session.layout;
    if (reach.length) markReach(this.display, reach, this.hand.selected ?? spot);
  }

  /** @param {Step} step */
  #begin({ action, offer }) {
    const { board } = this.session.view;
    this.#playback.stop();
    this.#hint = null;
    this.ringFound([]);
    this.hand.cancel();
    dismissToast();
    if (offer && board) sound(soundOf(board, offer));
    else if (["deal", "restart", "guided-deal"].includes(action.type)) sound("deal");
    else if (action.type === "undo" || action.type === "redo") sound("undo");
  }

  /**
   * @param {TableView} before
   * @param {Step | null} step
   */
  #arrive(before, step) {
    const { view } = this.session;
    this.#dealt = view.play !== before.play;
    if (this.#dealt || !step || !view.board) this.cancel();
    this.#hint = null;
    this.#playback.start(step ? view.played.flatMap(({ board }) => board ?? []) : []);
    if (step) announce(narrate(before, view, step));
    this.dispatchEvent(new Event("view"));
  }

  /** @param {CardSpot | null} held */
  #select(held) {
    const { board } = this.session.view;
    const offers = held && board ? offersFor(board, held) : [];
    if (held) announce(`Picked up ${cardName(held.card)}.`);
    if (offers.length > 1 && offers.some(({ draws }) => draws)) toast("Tap again to draw");
    this.#mark();
  }

  /**
   * @param {Spot} spot
   * @param {string | null} reason
   */
  #balk({ card }, reason) {
    if (card) this.display.pieces.get(card.id)?.shake(paced(SHAKE_MS));
    if (reason) this.#refuse(reason);
  }

  /** @param {string} reason */
  #refuse(reason) {
    sound("refuse");
    toast(reason);
  }

  /** A press ends a deal at once, and during the finish does nothing but end that. */
  #interrupt() {
    this.display.skipDeal();
    const isOver = this.session.view.status === "won" || this.session.view.status === "ended";
    if (!isOver || !this.#playback.frame) return false;
    this.#playback.stop();
    this.#draw();
    return true;
  }
}
