import { placeMark } from "../cards/cards.js";
import { h, setText } from "../dom.js";
import { translation } from "./piece.js";

/** @import { PileView, Slot } from "../types.js" */
/** @import { Point } from "./geometry.js" */

/** One pile's element: the outline under it, the badge over it, and its cards between. */
export class Place {
  outline = h("div", { class: "place" });
  #badge = h("span", { class: "pile-badge", "aria-hidden": "true" });
  element = h("div", { class: "pile" }, this.outline, this.#badge);
  /** @type {string | null} */
  #mark = null;

  /**
   * @param {PileView} pile
   * @param {Slot} slot
   * @param {Point} top where its top card lies
   */
  update(pile, slot, top) {
    const mark = slot.outlined ? pile.mark : null;
    if (mark !== this.#mark) this.outline.replaceChildren(mark === null ? "" : placeMark(mark));
    this.#mark = mark;
    setText(this.#badge, pile.badge ?? "");
    this.outline.style.translate = translation(slot);
    // Halfway down a column it would hide a card.
    this.#badge.style.translate = translation(slot.fan.kind === "down" ? top : slot);
    if (this.element.dataset.pile !== pile.id) this.element.dataset.pile = pile.id;
  }

  /**
   * Puts the cards in the document in the pile's order, which is the order that a screen reader takes.
   * @param {HTMLElement[]} cards
   */
  stack(cards) {
    const wanted = new Set(/** @type {Element[]} */ (cards));
    let next = this.#badge.nextElementSibling;
    for (const card of cards) {
      while (next && !wanted.has(next)) next = next.nextElementSibling;
      if (card === next) next = next.nextElementSibling;
      else this.element.insertBefore(card, next);
    }
  }
}
