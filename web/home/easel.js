/** A picture is some sixty cards, so it is fetched and drawn only when it nears the screen. */

import { get, query } from "../api.js";
import { tablePicture } from "../board/picture.js";
import { nextFramePainted } from "../dom.js";

/** @import { Sample } from "../types.js" */

export class Easel {
  /** @type {Map<string, Promise<Record<string, Sample>>>} by game */
  #asked = new Map();
  /** @type {Set<Element>} empty frames that are near the screen */
  #due = new Set();
  #isDrawing = false;
  #observer = new IntersectionObserver((entries) => this.#notice(entries), { rootMargin: "50%" });
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => {
      this.#observer.disconnect();
      this.#due.clear();
    });
  }

  /**
   * @param {HTMLElement} frame
   * @param {string} game
   */
  add(frame, game) {
    frame.dataset.game = game;
    this.#observer.observe(frame);
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #notice(entries) {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) this.#due.add(target);
      else this.#due.delete(target);
    }
    const games = [...this.#due].map(gameOf).filter((game) => !this.#asked.has(game));
    if (games.length) {
      // A tile is of use without its picture.
      const samples = get(`/samples${query({ games })}`, { signal: this.#signal }).catch(() => ({}));
      for (const game of games) this.#asked.set(game, samples);
    }
    if (!this.#isDrawing) this.#drawDue();
  }

  /** One picture a frame, so that a slow phone can scroll and tap meanwhile. */
  async #drawDue() {
    this.#isDrawing = true;
    for (const frame of this.#due) {
      const sample = (await this.#asked.get(gameOf(frame)))?.[gameOf(frame)];
      this.#observer.unobserve(frame);
      this.#due.delete(frame);
      if (sample) frame.replaceChildren(tablePicture(sample));
      await nextFramePainted();
    }
    this.#isDrawing = false;
  }
}

/** @param {Element} frame */
function gameOf(frame) {
  return frame.getAttribute("data-game") ?? "";
}
