import { settings } from "../settings.js";

/** @import { Cursor } from "./cursor.js" */
/** @import { Hand } from "./hand.js" */
/**
 * @typedef {object} Shortcut
 * @property {string[]} keys such as "U" and "Ctrl+Shift+Z"; one character alone can be turned off
 * @property {string} does for the list of keys
 * @property {() => void} run
 */

/** The keys that move about the board, as the list of keys shows them. */
export const BOARD_KEYS = [
  { keys: ["←", "→"], does: "Previous or next pile" },
  { keys: ["↑", "↓"], does: "Along the pile, then to the pile above or below" },
  { keys: ["Tab", "Shift+Tab"], does: "Next or previous kind of pile, then out of the table" },
  { keys: ["1–9", "0"], does: "Go to that column" },
  { keys: ["Enter"], does: "Play the best move" },
  { keys: ["Space"], does: "Pick up, or put down" },
  { keys: ["Shift+Enter"], does: "Draw from the stock, also with letter keys off" },
];

/**
 * @param {{board: HTMLElement, cursor: Cursor, hand: Hand, shortcuts: Shortcut[], signal: AbortSignal}} table
 */
export function listenToKeys({ board, cursor, hand, shortcuts, signal }) {
  /**
   * @param {string} key
   * @returns {boolean} whether it was used
   */
  function pressOnBoard(key) {
    const { spot } = cursor;
    if (key === "Tab" || key === "Shift+Tab") return cursor.stepZone(key === "Tab" ? 1 : -1);
    if (!spot) return false;
    if (key === "ArrowLeft" || key === "ArrowRight") cursor.stepAcross(key === "ArrowRight" ? 1 : -1);
    else if (key === "ArrowUp" || key === "ArrowDown") cursor.stepDeep(key === "ArrowDown" ? 1 : -1);
    else if (key === "Enter" && hand.selected) hand.tap(spot);
    else if (key === "Enter") hand.playBest(spot);
    else if (key === "Shift+Enter") hand.draw();
    else if (key === "Space") hand.pickOrPlace(spot);
    else return false;
    return true;
  }

  /** @param {string} key */
  function pressAnywhere(key) {
    if (key.length === 1 && !settings.letterKeys) return false;
    const shortcut = shortcuts.find(({ keys }) => keys.includes(key));
    if (shortcut) shortcut.run();
    else if (/^\d$/.test(key)) cursor.jumpTo(Number(key) || 10);
    else if (key.startsWith("Arrow")) cursor.moveTo(cursor.spot);
    else return false;
    return true;
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { target } = event;
    if (event.altKey || !(target instanceof Element) || target.closest("dialog, input, select, textarea")) return;
    const key = nameOf(event);
    if ((board.contains(target) && pressOnBoard(key)) || pressAnywhere(key)) event.preventDefault();
  }

  document.addEventListener("keydown", press, { signal });
}

/**
 * "Ctrl+Shift+Z", "Space", "?". Shift is left out where it only chooses the character.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  const control = ctrlKey || metaKey;
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  return [control && "Ctrl", shiftKey && (control || key === "Tab" || key === "Enter") && "Shift", name]
    .filter(Boolean)
    .join("+");
}
