/** One move of a reviewed game, beside the best that the solver finds. */

import { get, query } from "../api.js";
import { fill, h } from "../dom.js";
import { reasonFor } from "../notify.js";
import { isHost } from "../role.js";
import { link } from "../router.js";

/** @import { Player } from "../history/replay.js" */
/** @import { Comparison, Continuation, PastGame } from "../types.js" */

/** Compares the move that was played from the position on show. Sends `change` when it has found a better one. */
export class Comparer extends EventTarget {
  element = h("div", { class: "comparison", hidden: true });
  button = h("button", { type: "button", title: "Compare the next move with the best" }, "Compare");
  /** @type {string | null} the better move from the position on show */
  better = null;
  /** The number of the move that is being compared, or 0. */
  #number = 0;
  #past;
  #player;
  #signal;

  /**
   * @param {PastGame} past
   * @param {Player} player
   * @param {AbortSignal} signal
   */
  constructor(past, player, signal) {
    super();
    this.#past = past;
    this.#player = player;
    this.#signal = signal;
    this.button.hidden = past.moves === 0;
    this.button.onclick = () => this.compare(Math.min(player.step + 1, past.moves));
    player.addEventListener("step", () => player.step + 1 === this.#number || this.#clear());
  }

  /**
   * Goes to the position before a move, and compares that move.
   * @param {number} number from 1
   */
  async compare(number) {
    await this.#player.jump(number - 1);
    this.#number = number;
    // The list that it may have been chosen from gives way to it.
    if (document.activeElement?.closest(".taken-back")) this.button.focus();
    this.element.hidden = false;
    fill(this.element, h("p", {}, `Comparing move ${number}…`));
    try {
      /** @type {Comparison} */
      const { played, better } = await get(`/plays/${this.#past.play}/comparison${query({ number })}`, {
        signal: this.#signal,
      });
      if (number !== this.#number) return;
      this.better = better?.move ?? null;
      const label = played.proven ? "Better" : "Perhaps better";
      fill(
        this.element,
        continuation(`Move ${number}`, played),
        better ? continuation(label, better) : h("p", {}, "The solver finds no better move."),
      );
      this.dispatchEvent(new Event("change"));
    } catch (error) {
      if (number === this.#number) fill(this.element, h("p", {}, reasonFor(error)));
    }
  }

  #clear() {
    this.#number = 0;
    this.better = null;
    this.element.hidden = true;
  }
}

/**
 * @param {string} label
 * @param {Continuation} continuation
 */
function continuation(label, { words, outlook, link: token }) {
  const watch = token && isHost() && h("a", { href: link("open", token), "aria-label": `Watch: ${words}` }, "Watch");
  return h("p", {}, h("strong", {}, `${label}: ${words}.`), ` Best play then ${outlook}. `, watch);
}
