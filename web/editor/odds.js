/** How often a draft can be won: an estimate that narrows as the solver gets through more deals. */

import { post } from "../api.js";
import { fill, h } from "../dom.js";
import { announce, reasonFor } from "../notify.js";
import { counted } from "../text.js";

/** @import { Definition, Estimate } from "../types.js" */

/** A slow game gets no more than this, so that a page left open does not keep the solver busy. */
const LONGEST_MS = 30_000;

export class Odds {
  #figure = h("strong");
  #band = h("span");
  #detail = h("p", { class: "muted" });
  #meter = h("div", { class: "meter", "aria-hidden": "true" }, this.#band);
  element = h("div", { class: "odds" }, h("p", {}, this.#figure), this.#meter, this.#detail);

  /**
   * @param {Definition} definition
   * @param {AbortSignal} signal
   */
  async estimate(definition, signal) {
    const endsAt = performance.now() + LONGEST_MS;
    this.#write("Trying some deals…", "The solver plays them with every card known.", 0, 1);
    this.element.ariaBusy = "true";
    try {
      /** @type {Estimate | undefined} */
      let estimate;
      do {
        const next = await post("/drafts/estimate", { definition, so_far: estimate?.counts }, { signal });
        estimate = /** @type {Estimate} */ (next);
        this.#show(estimate);
      } while (!estimate.complete && performance.now() < endsAt);
      announce(`${this.#figure.textContent}. ${this.#detail.textContent}`);
    } catch (error) {
      if (signal.aborted) return;
      this.#write("No estimate", reasonFor(error), 0, 1);
    }
    this.element.ariaBusy = "false";
  }

  /** @param {Estimate} estimate */
  #show({ counts: { won, lost, unknown }, low, high }) {
    const deals = won + lost + unknown;
    const [least, most] = [percent(won / deals), percent((won + unknown) / deals)];
    const interval = `${Math.floor(low * 1000) / 10}–${Math.ceil(high * 1000) / 10}%`;
    const undecided = unknown ? `, ${unknown} undecided` : "";
    this.#write(
      `${least === most ? least : `${least}–${most}`}% of deals tried can be won`,
      `95% interval ${interval}, from ${counted(deals, "deal")} with every card known${undecided}.`,
      low,
      high,
    );
  }

  /**
   * @param {string} figure
   * @param {string} detail
   * @param {number} low
   * @param {number} high
   */
  #write(figure, detail, low, high) {
    fill(this.#figure, figure);
    fill(this.#detail, detail);
    this.#band.style.marginInline = `${low * 100}% ${(1 - high) * 100}%`;
  }
}

/**
 * Whole, except near the ends, where rounding would say "always" or "never".
 * @param {number} share
 */
function percent(share) {
  const isNearAnEnd = share < 0.01 || share > 0.99;
  return isNearAnEnd ? Math.round(share * 1000) / 10 : Math.round(share * 100);
}
