import { findCard, lifted } from "../board/scene.js";
import { isDouble, lastPress } from "../presses.js";
import { pilesNear } from "./aim.js";
import { offersFor } from "./hand.js";

/** @import { Display } from "../board/display.js" */
/** @import { Point } from "../board/geometry.js" */
/** @import { Spot } from "../board/scene.js" */
/** @import { PileView } from "../types.js" */
/** @import { CardSpot, Hand } from "./hand.js" */
/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Spot | null} spot
 * @property {Point} start
 * @property {Point} corner of the board, in the window
 * @property {number} time
 * @property {number} threshold how far it must travel to be a drag
 * @property {number} longPress a timer
 * @property {boolean} [opened] it was held until its pile opened out
 * @property {Drag | null} drag
 */
/**
 * @typedef {object} Drag
 * @property {CardSpot} held
 * @property {Array<{id: number, home: Point}>} cards
 */
/**
 * @typedef {object} Surroundings
 * @property {() => boolean} interrupt a press began; true if all that it does is to skip an animation
 * @property {() => boolean} unsettled the board on show may be behind the game
 * @property {(held: CardSpot | null, aimedAt: PileView[]) => void} aim
 * @property {(spot: Spot | null) => void} attend the pointer is over this spot, or has pressed it
 */

const MOUSE_THRESHOLD = 4;
const TOUCH_THRESHOLD = 8;
const LONG_PRESS_MS = 450;
/** A quick press that slips this little was a tap. */
const SLIP = { distance: 16, milliseconds: 250 };
/** A card let go within this many card widths of where it lay is put back. */
const CHANGE_OF_MIND = 0.3;

/** Mouse, touch and pen: taps, drags and long presses. */
export class Pointer {
  /** @type {Press | null} */
  #press = null;
  /** @type {(Point & {time: number}) | null} the last tap that must not be doubled */
  #lastPlay = null;
  #display;
  #hand;
  #surroundings;

  /**
   * @param {Display} display
   * @param {Hand} hand
   * @param {Surroundings} surroundings
   */
  constructor(display, hand, surroundings) {
    this.#display = display;
    this.#hand = hand;
    this.#surroundings = surroundings;
    const { element } = display;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("pointercancel", (event) => this.#pressOf(event) && this.cancel());
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    // Focus is for the keyboard: a ring must not trail the mouse.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    // A screen reader clicks an element without any pointer.
    element.addEventListener("click", (event) => {
      const spot = event.detail === 0 && display.spotOf(event.target);
      if (spot) hand.tap(spot);
    });
    display.addEventListener("draw", () => this.#checkGrip());
  }

  /** Puts back whatever is being dragged. */
  cancel() {
    if (this.#release()?.drag) this.#display.settle();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.isPrimary) this.cancel();
    if (this.#press || this.#surroundings.interrupt()) return;
    const { element, scene } = this.#display;
    const corner = element.getBoundingClientRect();
    const start = { x: event.clientX - corner.x, y: event.clientY - corner.y };
    const spot = scene?.spotAt(start) ?? null;
    this.#surroundings.attend(spot);
    if (event.button === 2) this.#lookInto(spot);
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    const isMouse = event.pointerType === "mouse";
    const longPress = setTimeout(() => this.#hold(), LONG_PRESS_MS * (isMouse ? 2 : 1));
    const threshold = isMouse ? MOUSE_THRESHOLD : TOUCH_THRESHOLD;
    this.#press = {
      pointer: event.pointerId,
      spot,
      start,
      corner,
      time: event.timeStamp,
      threshold,
      longPress,
      drag: null,
    };
  }

  #hold() {
    if (this.#press) this.#press.opened = this.#lookInto(this.#press.spot);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#pressOf(event);
    if (!press) return this.#surroundings.attend(this.#display.spotOf(event.target) ?? null);
    const travel = travelOf(press, event);
    if (!press.drag && Math.hypot(travel.x, travel.y) >= press.threshold) {
      clearTimeout(press.longPress);
      // Some players rest on a card before they drag it.
      if (press.opened) this.#display.spread(null);
      press.drag = this.#lift(press.spot);
    }
    if (!press.drag) return;
    for (const { id, home } of press.drag.cards) {
      this.#display.pieces.get(id)?.holdAt({ x: home.x + travel.x, y: home.y + travel.y });
    }
    this.#surroundings.aim(press.drag.held, this.#aimOf(press.drag, travel) ?? []);
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#pressOf(event);
    if (!press) return;
    this.#release();
    if (press.opened && !press.drag) return;
    const travel = travelOf(press, event);
    const distance = Math.hypot(travel.x, travel.y);
    const slipped = distance < SLIP.distance && event.timeStamp - press.time < SLIP.milliseconds;
    const aimedAt = press.drag && !slipped && this.#aimOf(press.drag, travel);
    if (press.drag && aimedAt) this.#hand.drop(press.drag.held, aimedAt);
    else if (slipped || distance < press.threshold || (!press.drag && press.spot?.pile.zone === "stock")) {
      this.#tap(press);
    }
    if (press.drag) this.#display.settle();
  }

  /** @param {Press} press */
  #tap({ spot, start, time }) {
    const tap = { ...start, time };
    // With Undo or a key between them, two quick taps are both meant.
    if (this.#lastPlay && isDouble(this.#lastPlay, tap) && lastPress()?.isSecond) return;
    const { scene } = this.#display;
    const missesSpread = scene?.spread && spot?.pile.id !== scene.spread;
    if (!spot || missesSpread) {
      this.#hand.cancel();
      return this.#display.spread(null);
    }
    const isSliver = scene?.cramped.has(spot.pile.id) && spot.card && spot.card !== spot.pile.cards.at(-1);
    if (isSliver && !this.#hand.selected && this.#lookInto(spot)) return;
    const offers = scene ? offersFor(scene.board, spot) : [];
    // A stock that deals to one pile is meant to be tapped fast, and a second tap on a selected card plays it.
    const turnsCards = offers[0]?.draws && offers[0].carried.length === 1;
    this.#hand.tap(spot);
    const mayRepeat = turnsCards || this.#hand.selected || !(spot.card || offers.length);
    this.#lastPlay = mayRepeat ? null : tap;
    if (this.#hand.selected) this.#display.spread(null);
  }

  /**
   * Opens a pile out, if it has faces that cannot be read as it lies.
   * @param {Spot | null} spot
   */
  #lookInto(spot) {
    const { scene } = this.#display;
    if (!spot || !scene || scene.spread || !scene.hidesFaces(spot.pile)) return false;
    this.#display.spread(spot.pile.id);
    return true;
  }

  /**
   * @param {Spot | null} spot
   * @returns {Drag | null}
   */
  #lift(spot) {
    const { scene } = this.#display;
    const held = spot?.card && scene && findCard(scene.board, spot.card.id);
    if (!held || held.card.down || !(held.card.free || this.#surroundings.unsettled())) return null;
    const cards = lifted(held.pile, held.card).map((card) => ({ id: card.id, home: scene.point({ ...held, card }) }));
    this.#hand.cancel();
    for (const { id, home } of cards) this.#display.pieces.get(id)?.holdAt(home);
    this.#display.spread(null);
    return { held, cards };
  }

  /**
   * The piles under a dragged card, or null if it has hardly left its place.
   * @param {Drag} drag
   * @param {Point} travel
   */
  #aimOf({ held, cards: [{ home }] }, travel) {
    const { scene } = this.#display;
    if (!scene || Math.hypot(travel.x, travel.y) < scene.geometry.card.width * CHANGE_OF_MIND) return null;
    return pilesNear(scene, { x: home.x + travel.x, y: home.y + travel.y, ...scene.geometry.card }, held.pile);
  }

  /** Lets go of a card that auto-play or another tab has taken. */
  #checkGrip() {
    const held = this.#press?.drag?.held;
    if (held && this.#display.scene?.cards.get(held.card.id)?.pile.zone !== held.pile.zone) this.cancel();
  }

  /** @param {PointerEvent} event */
  #pressOf(event) {
    return this.#press?.pointer === event.pointerId ? this.#press : null;
  }

  #release() {
    const press = this.#press;
    this.#press = null;
    clearTimeout(press?.longPress);
    if (press?.drag) {
      for (const { id } of press.drag.cards) this.#display.pieces.get(id)?.letGo();
      this.#surroundings.aim(null, []);
    }
    return press;
  }
}

/**
 * @param {Press} press
 * @param {PointerEvent} event
 * @returns {Point}
 */
function travelOf({ start, corner }, event) {
  return { x: event.clientX - corner.x - start.x, y: event.clientY - corner.y - start.y };
}
