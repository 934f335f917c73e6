import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */

/** So few pixels are only padding. */
const NOTHING_TO_READ = 8;

/**
 * Opens a modal dialog. It leaves the document when closed, whether by its button, Escape, a click
 * outside it, a change of page or the caller's `close()`.
 * @param {{title: string, body: Child | Child[], actions?: Child[], className?: string}} content
 * @returns {HTMLDialogElement}
 */
export function openDialog({ title, body, actions = [], className }) {
  const close = () => dialog.close();
  const closer = h("button", { type: "button", class: "quiet", "aria-label": "Close", onclick: close }, icon("close"));
  const content = h("div", { class: "dialog-body" }, body);
  const more = h("div", { class: "dialog-more", "aria-hidden": "true", hidden: true }, h("span", {}, "More ↓"));
  const dialog = h(
    "dialog",
    { class: className, "aria-label": title },
    h("header", {}, h("h2", {}, title), closer),
    content,
    more,
    actions.length > 0 && h("footer", { "data-once": true }, actions),
  );
  dialog.addEventListener("mousedown", (event) => {
    if (event.target === dialog && isOutside(event, dialog.getBoundingClientRect())) close();
  });
  dialog.addEventListener("close", () => {
    window.removeEventListener("hashchange", close);
    dialog.remove();
  });
  window.addEventListener("hashchange", close);
  // One that was slow to load may have been asked for again.
  for (const open of document.querySelectorAll("dialog")) if (open.getAttribute("aria-label") === title) open.close();
  document.body.append(dialog);
  dialog.showModal();
  showWhileMoreBelow(more, content);
  // Words alone must still scroll by keyboard.
  if (!content.querySelector("a, button, input, select, textarea")) content.tabIndex = 0;
  return dialog;
}

/**
 * A phone shows no scroll bar until it is scrolled.
 * @param {HTMLElement} sign
 * @param {HTMLElement} content
 */
function showWhileMoreBelow(sign, content) {
  const update = () => {
    sign.hidden = content.scrollHeight - content.scrollTop - content.clientHeight < NOTHING_TO_READ;
  };
  const observer = new ResizeObserver(update);
  for (const element of [content, ...content.children]) observer.observe(element);
  content.addEventListener("scroll", update);
}

/**
 * @param {MouseEvent} event
 * @param {DOMRect} box
 */
function isOutside({ clientX, clientY }, box) {
  return clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom;
}
