import { get, query } from "../api.js";

/** @import { Replay } from "../types.js" */

const FRAMES_AT_A_TIME = 100;

/** The frames of a past game, fetched a stretch at a time as they are wanted. */
export class Reel {
  /** @type {Map<number, Promise<Replay>>} by first frame */
  #stretches = new Map();
  #path;
  #signal;

  /**
   * @param {string} play the game's number in the history
   * @param {AbortSignal} signal
   */
  constructor(play, signal) {
    this.#path = `/plays/${encodeURIComponent(play)}`;
    this.#signal = signal;
  }

  /**
   * The stretch that holds a frame.
   * @param {number} step
   */
  stretch(step) {
    const from = step - (step % FRAMES_AT_A_TIME);
    let stretch = this.#stretches.get(from);
    if (!stretch) {
      stretch = get(this.#path + query({ from, count: FRAMES_AT_A_TIME }), { signal: this.#signal });
      stretch.catch(() => this.#stretches.delete(from));
      this.#stretches.set(from, stretch);
    }
    return stretch;
  }

  /**
   * The table after `step` moves.
   * @param {number} step
   */
  async frame(step) {
    const { from, frames } = await this.stretch(step);
    return frames[step - from];
  }
}
