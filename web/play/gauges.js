import { fill, h } from "../dom.js";
import { settings } from "../settings.js";
import { duration } from "../text.js";

/** @import { Fact } from "../types.js" */
/** @import { Session } from "./session.js" */

const TICK_MS = 250;

/** The score, the clock and whatever else the rules keep count of. */
export class Gauges {
  element = h("dl", { class: "gauges" });
  #time = document.createTextNode("");
  /** @type {Fact[]} kept through a pause, when there is no board */
  #facts = [];
  #session;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.#session = session;
    const timer = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(timer));
  }

  update() {
    const { board, score, moves } = this.#session.view;
    this.#facts = board?.facts ?? this.#facts;
    const isShownAlready = this.#facts.some((fact) => fact.is_score);
    this.#tick();
    fill(
      this.element,
      this.#facts.map(({ name, value }) => gauge(name, value)),
      settings.showScore && !isShownAlready && gauge("Score", String(score)),
      settings.showScore && gauge("Moves", String(moves), "spare"),
      settings.showClock && gauge("Time", this.#time),
    );
  }

  /** All of it in words, hidden or not. */
  describe() {
    const { score, moves } = this.#session.view;
    const facts = this.#facts.filter((fact) => !fact.is_score).map(({ name, value }) => `${name} ${value}`);
    return [`Score ${score}`, ...facts, `Moves ${moves}`, `Time ${this.#time.data}`].join(". ");
  }

  #tick() {
    const text = duration(this.#session.elapsedMs);
    if (text !== this.#time.data) this.#time.data = text;
  }
}

/**
 * @param {string} name
 * @param {string | Node} value
 * @param {string} [className]
 */
export function gauge(name, value, className) {
  return h("div", { class: className }, h("dt", {}, name), h("dd", {}, value));
}
