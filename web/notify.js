/** Short messages: seen and heard, or heard alone. */

import { connection } from "./api.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { sentence } from "./text.js";

const READING_MS = 1800;
const READING_MS_PER_LETTER = 45;

const spoken = h("div", { class: "visually-hidden", id: "spoken", "aria-live": "polite" });
const aside = h("div", { class: "visually-hidden", id: "spoken-aside", "aria-live": "polite" });
const passing = h("div", { role: "status" });
const lasting = h("div", { role: "alert" });
document.body.append(spoken, aside, h("div", { class: "toasts" }, lasting, passing));

let dismissal = 0;

/**
 * Tells a screen reader, when it has finished what it is saying.
 * @param {string} text
 */
export function announce(text) {
  // A new node is read even if its words are the same as the last one's.
  spoken.replaceChildren(h("p", {}, text));
}

/**
 * Tells a screen reader something that must not take the place of the last announcement.
 * @param {string} text
 */
export function announceAside(text) {
  aside.replaceChildren(h("p", {}, text));
}

/**
 * Shows a message for as long as it takes to read, in place of the last.
 * @param {string} text
 */
export function toast(text) {
  clearTimeout(dismissal);
  passing.replaceChildren(h("p", { class: "toast" }, sentence(text)));
  dismissal = setTimeout(dismissToast, READING_MS + READING_MS_PER_LETTER * text.length);
}

export function dismissToast() {
  passing.replaceChildren();
}

/**
 * What to tell the player about anything caught.
 * @param {unknown} error
 */
export function reasonFor(error) {
  const message = error instanceof Error ? error.message : String(error);
  // Messages are shared with the command, which quotes as a terminal does.
  return sentence(message.replace(/`([^`]*)`/g, "“$1”"));
}

/**
 * Shows a message until another takes its place.
 * @param {string | null} text null takes it away
 * @param {{canDismiss?: boolean}} [options]
 */
export function warn(text, { canDismiss = false } = {}) {
  const closer = { type: "button", class: "quiet", "aria-label": "Dismiss", onclick: () => warn(null) };
  const contents = [icon("warning"), text, canDismiss && h("button", closer, icon("close"))];
  fill(lasting, text !== null && h("p", { class: "toast" }, contents));
}

connection.addEventListener("change", () => {
  warn(connection.online ? null : "The server is not answering. Your game is safe, and goes on when it is back.");
});
