/** Each deal's par and each player's game, for when they may be seen. */

import { get } from "../api.js";
import { h } from "../dom.js";
import { reasonFor, toast } from "../notify.js";
import { Panel } from "./panel.js";
import { dealReport } from "./standings.js";

/** @import { MatchView, Par } from "../types.js" */

export class Replays extends Panel {
  /** @type {Par[] | null} null until they are asked for */
  #pars = null;
  /** @type {MatchView | null} */
  #match = null;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    super();
    this.#signal = signal;
  }

  /**
   * @param {MatchView} match
   * @param {boolean} areOpen
   */
  update(match, areOpen) {
    this.#match = areOpen && match.standings.some(({ played }) => played) ? match : null;
    if (this.#match && !this.#pars) this.#fetchPars(match.id);
    this.#draw();
  }

  /** @param {number} id */
  async #fetchPars(id) {
    this.#pars = [];
    try {
      this.#pars = await get(`/matches/${id}/par`, { signal: this.#signal });
      this.#draw();
    } catch (error) {
      if (!this.#signal.aborted) toast(reasonFor(error));
    }
  }

  #draw() {
    const match = this.#match;
    if (!match) return this.show([]);
    const reports = Array.from({ length: match.terms.deals }, (_, at) => dealReport(match, at, this.#pars?.[at]));
    this.show([h("h2", {}, "Par and replays"), ...reports]);
  }
}
