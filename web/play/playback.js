import { paced } from "../settings.js";

/** @import { Board } from "../types.js" */

const FIRST_PAUSE_MS = 220;
const SHORTEST_PAUSE_MS = 80;
const QUICKENING = 0.9;
const LONGEST_PLAYBACK_MS = 2600;

/** Shows the moves that the server has already played, one after another and ever faster. */
export class Playback {
  /** @type {Board[]} the first is on show */
  #frames = [];
  #timer = 0;
  #onFrame;

  /** @param {() => void} onFrame called after each frame but the first, and after the last has ended */
  constructor(onFrame) {
    this.#onFrame = onFrame;
  }

  /** The board to show in place of the real one. */
  get frame() {
    return this.#frames.at(0);
  }

  /** @param {Board[]} frames the boards before the final one */
  start(frames) {
    this.stop();
    const pauses = frames.map((_, index) => Math.max(SHORTEST_PAUSE_MS, FIRST_PAUSE_MS * QUICKENING ** index));
    const total = pauses.reduce((sum, pause) => sum + paced(pause), 0);
    if (!total) return;
    const squeeze = Math.min(1, LONGEST_PLAYBACK_MS / total);
    // Frames fall due by the clock, so that a slow device drops some and still ends on time.
    let due = performance.now();
    const ends = pauses.map((pause) => {
      due += paced(pause) * squeeze;
      return due;
    });
    /** @param {number} index */
    const show = (index) => {
      this.#frames = frames.slice(index);
      if (index === frames.length) return;
      this.#timer = setTimeout(() => {
        show(Math.max(index + 1, ends.filter((end) => end <= performance.now()).length));
        this.#onFrame();
      }, ends[index] - performance.now());
    };
    show(0);
  }

  stop() {
    clearTimeout(this.#timer);
    this.#frames = [];
  }
}
