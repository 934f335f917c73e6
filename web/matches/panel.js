/** The parts of a page that follows a match. */

import { h } from "../dom.js";

/** @import { Child } from "../dom.js" */

/** It is drawn again only when it would change, and then keeps the focus. */
export class Panel {
  element = h("section", { class: "panel", hidden: true });

  /** @param {Child[]} children none, to hide it */
  show(children) {
    const next = h("div", {}, children);
    if (next.innerHTML === this.element.innerHTML) return;
    const focused = this.element.contains(document.activeElement) && document.activeElement?.id;
    this.element.replaceChildren(...next.childNodes);
    this.element.hidden = !this.element.hasChildNodes();
    if (focused) document.getElementById(focused)?.focus();
  }
}

/**
 * @param {string} id by which it gets the focus back when it is drawn again
 * @param {string} label
 * @param {() => void} onclick
 * @param {boolean} [isPrimary]
 */
export function button(id, label, onclick, isPrimary) {
  return h("button", { type: "button", id, class: isPrimary && "primary", onclick }, label);
}
