/** @import { Frames } from "../types.js" */

const FRAMES_AT_A_TIME = 100;

/**
 * The frames of a line of play, fetched a stretch at a time as they are wanted.
 * @template {Frames} [Stretch=Frames]
 */
export class Reel {
  /** @type {Map<number, Promise<Stretch>>} by first frame */
  #stretches = new Map();
  #load;

  /** @param {(frames: {from: number, count: number}) => Promise<Stretch>} load */
  constructor(load) {
    this.#load = load;
  }

  /**
   * The stretch that holds a frame.
   * @param {number} step
   */
  stretch(step) {
    const from = step - (step % FRAMES_AT_A_TIME);
    let stretch = this.#stretches.get(from);
    if (!stretch) {
      stretch = this.#load({ from, count: FRAMES_AT_A_TIME });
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
