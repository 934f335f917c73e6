import { cardBack, cardFace } from "../cards/cards.js";
import { h } from "../dom.js";

/** @import { FaceSize } from "../cards/cards.js" */
/** @import { Point } from "./geometry.js" */
/** @typedef {{duration: number, delay?: number}} Timing in milliseconds; a duration of 0 is a jump */

const EASE_OUT = "cubic-bezier(0.2, 0.7, 0.3, 1)";
/** Above every card at rest. */
const FLYING_LAYER = 400_000;
const HELD_LAYER = 800_000;

/** One card's element. It moves by `translate` and `scale` alone, which cost no layout or paint. */
export class Piece {
  element = h("div", { class: "card" });
  /** @type {Point} where it lies, or will when it lands */
  point = { x: 0, y: 0 };
  #layer = 0;
  #zIndex = 0;
  #look = "";
  /** @type {Animation | null} */
  #hold = null;
  /** @type {{animation: Animation, from: Point} | null} */
  #flight = null;

  get held() {
    return this.#hold !== null;
  }

  /**
   * Shows a face or, with none, the back.
   * @param {string | null} face
   * @param {FaceSize} size
   * @param {number} flipDuration
   */
  dress(face, size, flipDuration) {
    const look = face ? face + size : "back";
    if (look === this.#look) return;
    const turnsOver = this.#look !== "" && (look === "back") !== (this.#look === "back");
    this.#look = look;
    this.element.replaceChildren(face ? cardFace(face, size) : cardBack());
    if (face) this.element.dataset.face = face;
    else delete this.element.dataset.face;
    if (turnsOver && flipDuration) {
      this.element.animate({ scale: ["0.05 1.04", "1 1"] }, { duration: flipDuration, easing: "ease-out" });
    }
  }

  /**
   * Glides from wherever it now appears.
   * @param {Point} point
   * @param {number} layer
   * @param {Timing & {aloft?: boolean}} how `aloft` passes over the other cards
   */
  moveTo(point, layer, { duration, delay = 0, aloft = false }) {
    this.#layer = layer;
    if (point.x !== this.point.x || point.y !== this.point.y) {
      const from = this.#appearsAt();
      const wasAloft = this.element.classList.contains("aloft");
      this.#put(point);
      this.element.classList.toggle("aloft", duration > 0 && (aloft || wasAloft));
      if (duration) this.#fly(from, { duration, delay });
    } else if (!this.#flight) {
      this.element.classList.remove("aloft");
    }
    this.#stack();
  }

  /**
   * Follows the pointer until `letGo`. It does so by an animation that stands still, since the browser
   * rebuilds all its layers for a change of style, but not for a change of keyframes.
   * @param {Point} point
   */
  holdAt(point) {
    if (!this.#hold) {
      this.#put(point);
      this.#hold = new Animation(new KeyframeEffect(this.element, null, { duration: 1000, iterations: Infinity }));
      this.#hold.play();
      this.element.classList.add("held", "aloft");
      this.#stack();
    }
    this.point = point;
    const effect = /** @type {KeyframeEffect} */ (this.#hold.effect);
    effect.setKeyframes({ translate: [translation(point), translation(point)] });
  }

  letGo() {
    this.#hold?.cancel();
    this.#hold = null;
    this.#put(this.point);
    this.element.classList.remove("held");
  }

  /** @param {Timing} timing */
  fadeIn({ duration, delay }) {
    if (duration) this.element.animate({ opacity: [0, 1] }, { duration, delay, fill: "backwards" });
  }

  /** @param {number} duration */
  shake(duration) {
    const transform = [0, -5, 5, -3, 0].map((percent) => `translateX(${percent}%)`);
    if (duration) this.element.animate({ transform }, { duration });
  }

  /**
   * Leaves the table for good.
   * @param {number} duration
   */
  vanish(duration) {
    const { element } = this;
    if (!duration) return element.remove();
    element.inert = true;
    element.className = "card leaving";
    element.style.zIndex = String(FLYING_LAYER);
    element.animate({ opacity: 0, scale: 1.15 }, { duration, easing: "ease-out" }).onfinish = () => element.remove();
  }

  /** Ends whatever it is in the middle of. */
  skip() {
    if (!this.held) for (const animation of this.element.getAnimations()) animation.finish();
  }

  /** @param {Point} point */
  #put(point) {
    this.#flight?.animation.cancel();
    this.#flight = null;
    this.point = point;
    this.element.style.translate = translation(point);
  }

  /**
   * @param {Point} from
   * @param {Timing} timing
   */
  #fly(from, timing) {
    const translate = [translation(from), translation(this.point)];
    const animation = this.element.animate({ translate }, { ...timing, easing: EASE_OUT, fill: "backwards" });
    this.#flight = { animation, from };
    animation.onfinish = () => {
      if (this.#flight?.animation !== animation) return;
      this.#flight = null;
      this.element.classList.remove("aloft");
      this.#stack();
    };
  }

  /** Worked out from the animation's progress, since asking the document would force a layout. */
  #appearsAt() {
    if (!this.#flight) return this.point;
    const { animation, from } = this.#flight;
    const progress = animation.effect?.getComputedTiming().progress ?? 1;
    return { x: from.x + (this.point.x - from.x) * progress, y: from.y + (this.point.y - from.y) * progress };
  }

  #stack() {
    const lift = this.held ? HELD_LAYER : this.element.classList.contains("aloft") ? FLYING_LAYER : 0;
    if (this.#zIndex === this.#layer + lift) return;
    this.#zIndex = this.#layer + lift;
    this.element.style.zIndex = String(this.#zIndex);
  }
}

/** @param {Point} point */
export function translation({ x, y }) {
  return `${x}px ${y}px`;
}
