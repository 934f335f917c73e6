import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */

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
  const dialog = h(
    "dialog",
    { class: className, "aria-label": title },
    h("header", {}, h("h2", {}, title), closer),
    content,
    actions.length > 0 && h("footer", {}, actions),
  );
  dialog.addEventListener("mousedown", (event) => {
    if (event.target === dialog && isOutside(event, dialog.getBoundingClientRect())) close();
  });
  dialog.addEventListener("close", () => {
    window.removeEventListener("hashchange", close);
    dialog.remove();
  });
  window.addEventListener("hashchange", close);
  document.body.append(dialog);
  dialog.showModal();
  // Words alone must still scroll by keyboard.
  if (!content.querySelector("a, button, input, select, textarea")) content.tabIndex = 0;
  return dialog;
}

/**
 * @param {MouseEvent} event
 * @param {DOMRect} box
 */
function isOutside({ clientX, clientY }, box) {
  return clientX < box.left || clientX > box.right || clientY < box.top || clientY > box.bottom;
}
