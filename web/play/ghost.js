/** A faint copy of a hinted card that glides to its target, since two rings do not tell which way a move goes. */

import { translation } from "../board/piece.js";
import { findCard, topOf } from "../board/scene.js";
import { cardFace, faceSize } from "../cards/cards.js";
import { h } from "../dom.js";
import { paced } from "../settings.js";

/** @import { Display } from "../board/display.js" */

const ROUND_MS = 1100;
const ROUNDS = 2;

export class Ghost {
  #element = h("div", { class: "ghost", "aria-hidden": "true" });
  /** @type {Animation | null} */
  #glide = null;

  /**
   * @param {Display} display
   * @param {string | null} move in the notation of records; null only takes the ghost away
   */
  show({ scene, element: board }, move) {
    this.#glide?.cancel();
    this.#element.remove();
    const offer = move && paced(ROUND_MS) ? scene?.board.offers.find((offer) => offer.move === move) : null;
    if (!scene || !offer || offer.card === null || offer.draws) return;
    const [held, target] = [findCard(scene.board, offer.card), scene.pile(offer.to)];
    if (!held?.card.face || !target) return;
    const [from, to] = [held, topOf(target)].map((spot) => translation(scene.point(spot)));
    this.#element.replaceChildren(cardFace(held.card.face, faceSize(scene.geometry.card.width)));
    board.append(this.#element);
    const keyframes = [
      { translate: from, opacity: 0 },
      { translate: from, opacity: 0, offset: 0.25 },
      { translate: from, opacity: 0.85, offset: 0.3, easing: "ease-in-out" },
      { translate: to, opacity: 0.85, offset: 0.8 },
      { translate: to, opacity: 0 },
    ];
    this.#glide = this.#element.animate(keyframes, { duration: paced(ROUND_MS), iterations: ROUNDS });
    this.#glide.onfinish = () => this.#element.remove();
  }
}
