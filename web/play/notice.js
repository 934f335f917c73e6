import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { capitalised, duration } from "../text.js";
import { gauge } from "./gauges.js";

/** @import { Child } from "../dom.js" */
/** @import { TableView } from "../types.js" */

/** What is said over the table when play is not going on: a pause, a win, a dead end or a result. */
export class Notice {
  element = h("section", { class: "notice", tabindex: -1, "aria-labelledby": "notice-title", hidden: true });
  /** The `seq` of the view that it was last shown for, so that once closed it stays closed. */
  #shownFor = -1;

  /**
   * @param {TableView} view
   * @param {() => Child[]} actions
   * @returns {boolean} whether it has just appeared
   */
  update(view, actions) {
    if (view.status === "playing") this.hide();
    if (view.status === "playing" || view.seq === this.#shownFor) return false;
    this.#shownFor = view.seq;
    const close = () => this.hide();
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

  hide() {
    this.element.hidden = true;
  }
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
