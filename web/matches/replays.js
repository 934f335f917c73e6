/** Each deal's par and each player's game, for when they may be seen. */

import { fetchPar } from "../coach/par.js";
import { h } from "../dom.js";
import { reasonFor, toast } from "../notify.js";
import { Panel } from "./panel.js";
import { dealReport } from "./standings.js";

/** @import { DealPar, MatchView } from "../types.js" */

export class Replays extends Panel {
  /** @type {DealPar[] | null} by round; null until they are asked for */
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
    if (this.#match && !this.#pars) this.#fetchPars(match);
    this.#draw();
  }

  /** @param {MatchView} match */
  async #fetchPars({ standings, terms }) {
    this.#pars = [];
    try {
      for (let round = 0; round < terms.deals; round++) {
        // Every game of a deal has the same par.
        const game = standings.map(({ deals }) => deals[round]).find(Boolean);
        if (game) this.#pars[round] = (await fetchPar(game.play, this.#signal)).par;
        this.#draw();
      }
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
