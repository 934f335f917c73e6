import { fill, h, setText } from "../dom.js";
import { settings } from "../settings.js";
import { duration } from "../text.js";

/** @import { Fact } from "../types.js" */
/** @import { Session } from "./session.js" */

const TICK_MS = 250;
const MOST_ON_A_PHONE = 4;

/** The score, the clock and whatever else the rules keep count of. */
export class Gauges {
  element = h("dl", { class: "gauges" });
  #time = new Text();
  /** @type {Map<string, Text>} by name */
  #values = new Map();
  /** @type {Fact[]} kept through a pause, when there is no board */
  #facts = [];
  /** @type {Map<string, string>} what a page keeps count of, by name */
  extras = new Map();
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
    /** @type {Array<[name: string, value: string]>} */
    const readings = this.#facts.map(({ name, value }) => [name, value]);
    if (settings.showScore && !isShownAlready) readings.push(["Score", String(score)]);
    if (settings.showScore) readings.push(...this.extras, ["Moves", String(moves)]);
    if (settings.showClock) readings.push(["Time", this.#time.data]);
    const names = readings.map(([name]) => name);
    if (names.join() !== [...this.#values.keys()].join()) this.#build(names);
    [...this.#values.values()].forEach((node, index) => {
      setText(node, readings[index][1]);
    });
    this.#tick();
  }

  /** @param {string[]} names */
  #build(names) {
    this.#values = new Map(names.map((name) => [name, name === "Time" ? this.#time : new Text()]));
    const isSpare = (/** @type {string} */ name) => name === "Moves" && names.length > MOST_ON_A_PHONE;
    const gauges = [...this.#values].map(([name, value]) => gauge(name, value, isSpare(name) ? "spare" : undefined));
    fill(this.element, gauges);
  }

  /** All of it in words, hidden or not. */
  describe() {
    const { score, moves } = this.#session.view;
    const facts = this.#facts.filter((fact) => !fact.is_score).map(({ name, value }) => `${name} ${value}`);
    const extras = [...this.extras].map((reading) => reading.join(" "));
    return [`Score ${score}`, ...facts, ...extras, `Moves ${moves}`, `Time ${this.#time.data}`].join(". ");
  }

  #tick() {
    setText(this.#time, duration(this.#session.elapsedMs));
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
