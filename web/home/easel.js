/** A picture is some sixty cards, so it is fetched and drawn only when it nears the screen. */

import { get, query } from "../api.js";
import { tablePicture } from "../board/picture.js";

/** @import { Sample } from "../types.js" */

export class Easel {
  /** @type {Map<string, Promise<Record<string, Sample>>>} by game */
  #asked = new Map();
  #observer = new IntersectionObserver((entries) => this.#draw(entries), { rootMargin: "50%" });
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#observer.disconnect());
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
  #draw(entries) {
    const frames = entries.filter(({ isIntersecting }) => isIntersecting).map(({ target }) => target);
    const gameOf = (/** @type {Element} */ frame) => frame.getAttribute("data-game") ?? "";
    const games = frames.map(gameOf).filter((game) => !this.#asked.has(game));
    if (games.length) {
      // A tile is of use without its picture.
      const samples = get(`/samples${query({ games })}`, { signal: this.#signal }).catch(() => ({}));
      for (const game of games) this.#asked.set(game, samples);
    }
    for (const frame of frames) {
      this.#observer.unobserve(frame);
      this.#asked.get(gameOf(frame))?.then(({ [gameOf(frame)]: sample }) => {
        if (sample) frame.replaceChildren(tablePicture(sample));
      });
    }
  }
}
