import { distance } from "../board/geometry.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { lastPress } from "../presses.js";
import { capitalised, duration } from "../text.js";
import { gauge } from "./gauges.js";

/** @import { Child } from "../dom.js" */
/** @import { TableView } from "../types.js" */

/** Where it may stand, as play.css names them, in order of preference. */
const PLACES = ["usual", "top", "bottom", "left", "right"];
/** A finger that goes on tapping strays this many pixels. */
const STRAY = 24;

/** What is said over the table when play is not going on: a pause, a win, a dead end or a result. */
export class Notice {
  element = h("section", { class: "notice", tabindex: -1, "aria-labelledby": "notice-title", hidden: true });
  /** What it last told of. It tells of nothing twice running, so once closed it stays closed. */
  #told = "";
  #remarks;
  #onClose;

  /**
   * @param {HTMLElement} remarks shown with a result
   * @param {() => void} onClose the player has closed it
   */
  constructor(remarks, onClose) {
    this.#remarks = remarks;
    this.#onClose = onClose;
  }

  /** A pause cannot be closed, since there is nothing behind it. */
  close() {
    if (this.element.hidden || this.element.dataset.status === "paused") return;
    this.element.hidden = true;
    this.#onClose();
  }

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
    const closer = h(
      "button",
      { type: "button", class: "quiet close", "aria-label": "Close", onclick: () => this.close() },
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
      view.status !== "paused" && this.#remarks,
      h("div", { class: "actions" }, actions()),
      view.status !== "paused" && closer,
    );
    this.#avoid(lastPress());
    return true;
  }

  /**
   * Stands with its buttons clear of where the player may be about to tap again, or as far off as it can.
   * @param {{x: number, y: number} | null} press
   */
  #avoid(press) {
    const { dataset } = this.element;
    dataset.place = PLACES[0];
    if (!press) return;
    const tip = { ...press, width: 0, height: 0 };
    const buttons = [...this.element.querySelectorAll("button")];
    const clearances = PLACES.map((place) => {
      dataset.place = place;
      return Math.min(STRAY, ...buttons.map((button) => distance(tip, button.getBoundingClientRect())));
    });
    dataset.place = PLACES[clearances.indexOf(Math.max(...clearances))];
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
  // A count that is shown all along is the result itself, as a game's piles are.
  return board?.facts.some((fact) => fact.is_score) ? capitalised(result) : "Game over";
}

/** @param {TableView} view */
function tally(view) {
  const { result, moves, clock, undos, hints } = view;
  return h(
    "dl",
    { class: "gauges" },
    headline(view) !== capitalised(result) && gauge("Result", result),
    gauge("Moves", String(moves)),
    gauge("Time", duration(clock.elapsed_ms)),
    undos > 0 && gauge("Undos", String(undos)),
    hints > 0 && gauge("Hints", String(hints)),
  );
}
