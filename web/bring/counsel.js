/** What the coach says of a table with unknown cards: the best move, and how often guesses at them can be won. */

import { post } from "../api.js";
import { describeMove } from "../coach/words.js";
import { fill, h } from "../dom.js";
import { reasonFor } from "../notify.js";
import { play } from "../play/hand.js";
import { capitalised, counted, percentage } from "../text.js";

/** @import { Stage } from "../play/stage.js" */
/** @import { Estimate, FairAdvice, RealTable } from "../types.js" */

/** Enough to put the share within about ten points. */
const GUESSES = 100;

export class Counsel {
  #headline = h("strong");
  #detail = h("span");
  #playIt = h("button", { type: "button", hidden: true, onclick: () => this.#playAdvised() }, "Play it");
  element = h("div", { class: "counsel" }, h("p", { role: "status" }, this.#headline, this.#detail), this.#playIt);
  /** @type {string | null} */
  #advised = null;
  #asking = new AbortController();
  #stage;

  /**
   * @param {Stage} stage
   * @param {AbortSignal} signal
   */
  constructor(stage, signal) {
    this.#stage = stage;
    signal.addEventListener("abort", () => this.#asking.abort());
  }

  /** @param {RealTable} table */
  advise(table) {
    this.#offer(null);
    return this.#ask(async (signal) => {
      if (table.won) return this.#say("Won", "Well played.");
      if (table.to_name.length) return this.#say("", "Name the card to go on.");
      this.#say("Thinking…", "");
      /** @type {FairAdvice} */
      const { best, win_chance: chance } = await post("/records/advise", { link: table.link }, { signal });
      this.#offer(best);
      if (!best) return this.#say("No useful move is left", "");
      this.#say(capitalised(describeMove(table.board, best)), `Chance to win: ${percentage(chance)}.`);
    });
  }

  /** @param {RealTable} table */
  guess(table) {
    return this.#ask(async (signal) => {
      this.#say("Solving…", "");
      for (let counts = { won: 0, lost: 0, unknown: 0 }, isDone = false; !isDone; ) {
        /** @type {Estimate} */
        const estimate = await post("/records/guess", { link: table.link, counts }, { signal });
        counts = estimate.counts;
        const tried = counts.won + counts.lost + counts.unknown;
        isDone = estimate.complete || tried >= GUESSES;
        if (!table.unknown) return this.#say(verdictOf(counts), "Every card is known.");
        const undecided = counts.unknown ? `, and ${counts.unknown} undecided` : "";
        const guesses = `${counts.won} of ${tried} guesses at the ${counted(table.unknown, "unknown card")}`;
        const headline = `It depends: ${percentage(counts.won / tried)} of guesses can be won${isDone ? "" : "…"}`;
        this.#say(headline, `${guesses}${undecided}. Each is solved with every card in view.`);
      }
    });
  }

  /** @param {(signal: AbortSignal) => Promise<void>} question which takes the place of any earlier one */
  async #ask(question) {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    await question(signal).catch((error) => signal.aborted || this.#say("", reasonFor(error)));
  }

  /** @param {string | null} move */
  #offer(move) {
    if (!move && this.#playIt === document.activeElement) this.#stage.cursor.takeFocus();
    this.#advised = move;
    this.#playIt.hidden = !move;
    this.#stage.hint(move);
  }

  #playAdvised() {
    this.#stage.session.perform({
      read: ({ board }) => {
        const offer = board?.offers.find(({ move }) => move === this.#advised);
        return offer ? play(offer) : null;
      },
    });
  }

  /**
   * @param {string} headline
   * @param {string} detail
   */
  #say(headline, detail) {
    fill(this.#headline, headline);
    fill(this.#detail, detail);
  }
}

/** @param {Estimate["counts"]} counts of a single try */
function verdictOf({ won, lost }) {
  return won ? "It can be won" : lost ? "It cannot be won" : "The solver could not tell in time";
}
