import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { capitalised, duration } from "../text.js";
import { gauge } from "./gauges.js";

/** @import { Child } from "../dom.js" */
/** @import { TableView } from "../types.js" */

/** What is said over the table when play is not going on: a pause, a win, a dead end or a result. */
export class Notice {
  element = h("section", { class: "notice", tabindex: -1, "aria-labelledby": "notice-title", hidden: true });
  /** What it last told of. It tells of nothing twice running, so once closed it stays closed. */
  #told = "";

  /**
   * Goes at once if it is no longer true. Its successor waits for `update`, when the cards are at rest.
   * @param {TableView} view
   */
  check(view) {
    if (occasion(view) === this.#told) return;
    this.#told = "";
    this.element.hidden = true;
  }

  /**
   * @param {TableView} view
   * @param {() => Child[]} actions
   * @returns {boolean} whether it has just appeared
   */
  update(view, actions) {
    if (view.status === "playing" || occasion(view) === this.#told) return false;
    this.#told = occasion(view);
    const close = () => this.element.toggleAttribute("hidden", true);
    const closer = h(
      "button",
      { type: "button", class: "quiet close", "aria-label": "Close", onclick: close },
      icon("close"),
    );
    const isOver = view.status === "won" || view.status === "ended";
    this.element.dataset.status = view.status;
    this.element.hidden = false;
    fill(
      this.element,
      view.status === "won" && icon("trophy"),
      h("h2", { id: "notice-title" }, headline(view)),
      isOver && tally(view),
      h("div", { class: "actions" }, actions()),
      view.status !== "paused" && closer,
    );
    return true;
  }
}

/** @param {TableView} view */
function occasion({ play, status, score }) {
  return [play, status, status === "won" && score].join();
}

/** @param {TableView} view */
export function headline({ status, result, board }) {
  if (status === "won") return "You won";
  if (status === "paused") return "Paused";
  if (status === "dead-end") return board?.offers.length ? "No useful moves are left" : "No moves are left";
  return capitalised(result);
}

/** @param {TableView} view */
function tally({ status, result, moves, clock, undos, hints }) {
  return h(
    "dl",
    { class: "gauges" },
    status === "won" && gauge("Result", result),
    gauge("Moves", String(moves)),
    gauge("Time", duration(clock.elapsed_ms)),
    undos > 0 && gauge("Undos", String(undos)),
    hints > 0 && gauge("Hints", String(hints)),
  );
}
