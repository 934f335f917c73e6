/** Keeps the second press of a double-click from doing what the player did not mean. */

/** @typedef {{x: number, y: number, time: number}} Press in the window */

const DOUBLE_CLICK_MS = 380;
const DOUBLE_CLICK_REACH = 12;
/** What can take another's place under the pointer between two presses. */
const LAYERS = "dialog, .notice, .board, .page";

/** @type {(Press & {layer: Element | null, isSecond: boolean}) | null} */
let last = null;
let isDropping = false;

/** Where the player last pressed, unless they have used the keyboard since. */
export const lastPress = () => last;

/**
 * @param {Press} first
 * @param {Press} second
 */
export function isDouble(first, second) {
  const gap = Math.hypot(second.x - first.x, second.y - first.y);
  return second.time - first.time < DOUBLE_CLICK_MS && gap < DOUBLE_CLICK_REACH;
}

/** Drops a second press that lands on what the first brought up or uncovered, or within `data-once`. */
export function watchPresses() {
  /** @param {Event} event */
  const drop = (event) => {
    if (!isDropping) return;
    event.preventDefault();
    event.stopPropagation();
  };
  /** @param {PointerEvent} event */
  const judge = (event) => {
    const target = /** @type {Element} */ (event.target);
    const press = { x: event.clientX, y: event.clientY, time: event.timeStamp, layer: target.closest(LAYERS) };
    const isUnmeant = press.layer !== last?.layer || target.closest("[data-once]") !== null;
    const isSecond = last !== null && isDouble(last, press);
    isDropping = isSecond && isUnmeant;
    if (!isDropping) last = { ...press, isSecond };
    drop(event);
  };
  const forget = () => {
    last = null;
    isDropping = false;
  };
  addEventListener("pointerdown", judge, true);
  addEventListener("mousedown", drop, true);
  // A screen reader's click has no press, and counts no clicks.
  addEventListener("click", (event) => event.detail > 0 && drop(event), true);
  addEventListener("keydown", forget, true);
  addEventListener("input", forget, true);
}
