/** A pack laid out by suit, to pick a card from. */

import { cardName } from "../board/words.js";
import { cardFace } from "../cards/cards.js";
import { h, setAttribute } from "../dom.js";

export class Pack {
  /** @type {Map<string, HTMLButtonElement>} by face */
  #buttons = new Map();

  /**
   * @param {string[]} faces
   * @param {(face: string) => void} onPick
   */
  constructor(faces, onPick) {
    /** @type {Map<string, HTMLElement>} */
    const suits = new Map();
    for (const face of new Set(faces)) {
      const onclick = () => button.hasAttribute("aria-disabled") || onPick(face);
      const button = h(
        "button",
        { type: "button", "aria-label": cardName({ face }), onclick },
        cardFace(face, "small"),
      );
      this.#buttons.set(face, button);
      const suit = suits.get(face[1]) ?? h("div");
      suit.append(button);
      suits.set(face[1], suit);
    }
    this.element = h("div", { class: "pack", role: "group", "aria-label": "The pack" }, [...suits.values()]);
  }

  /** @param {string[]} left the cards that can be picked */
  offer(left) {
    // Not `disabled`, which would drop the focus.
    for (const [face, button] of this.#buttons) setAttribute(button, "aria-disabled", !left.includes(face) && "true");
  }
}
