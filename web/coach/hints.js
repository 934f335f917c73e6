import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { announceAside, reasonFor, toast } from "../notify.js";
import { isInPlay } from "../play/commands.js";
import { play } from "../play/hand.js";
import { paced, settings } from "../settings.js";
import { capitalised, percentage, sentence } from "../text.js";
import { describeMove } from "./words.js";

/** @import { IconName } from "../icons.js" */
/** @import { Table } from "../play/table.js" */
/** @import { Chance, Hint, HintReply } from "../types.js" */

/** How long each move of "Show me" is ringed before it is played. */
const READING_MS = 900;
const HURRIED_READING_MS = 80;

/** A hint on the table: one at a time, or one after another for "Show me". */
export class Hints {
  #move = h("strong");
  #purpose = h("span");
  #toggle = h("button", { type: "button", class: "quiet", onclick: () => this.#setRunning(!this.#running) });
  #lineControls = h(
    "div",
    { class: "transport" },
    this.#toggle,
    iconButton("Next move", "forward", () => this.step()),
    iconButton("Stop showing", "close", () => this.#clear()),
  );
  #playIt = h("button", { type: "button", onclick: () => this.step() }, "Play it");
  element = h(
    "div",
    { class: "hint", hidden: true },
    h("p", {}, this.#move, this.#purpose),
    this.#playIt,
    this.#lineControls,
  );
  /** @type {string | null} the move that is ringed */
  #advised = null;
  #showingLine = false;
  #running = false;
  /** The next view comes of a move of the line's own, so the line goes on. */
  #stepping = false;
  #timer = 0;
  #asking = new AbortController();
  #table;

  /** @param {Table} table */
  constructor(table) {
    this.#table = table;
    table.addEventListener("view", () => this.#follow());
    table.signal.addEventListener("abort", () => this.#clear());
  }

  /** @param {boolean} fair whether to go only by what the player has seen */
  give(fair) {
    this.#clear();
    this.#whenAnswered(() => this.#ask(fair));
  }

  /** Plays the winning line, move by move. */
  showLine() {
    this.#clear();
    this.#whenAnswered(() => {
      this.#showingLine = true;
      this.#setRunning(true);
      this.#ask(false);
      this.#toggle.focus();
    });
  }

  /** Plays the move that is ringed, and pauses a line that is being shown. */
  step() {
    this.#setRunning(false);
    this.#playAdvised();
  }

  /**
   * Waits behind the gestures that the server has yet to answer.
   * @param {() => void} work
   */
  #whenAnswered(work) {
    this.#table.stage.session.perform({
      read: (view) => {
        if (isInPlay(view)) work();
        return null;
      },
    });
  }

  /** @param {boolean} fair */
  async #ask(fair) {
    const { path, view, stage } = this.#table;
    const { signal } = this.#asking;
    if (this.element.hidden) this.#display("Thinking…", "");
    try {
      /** @type {HintReply} */
      const { seq, hint } = await post(`${path}/hint`, { fair }, { signal });
      if (seq !== view.seq) return this.#clear();
      if (!hint)
        return this.#giveUp(view.status === "dead-end" ? "No useful moves are left" : "No useful move was found");
      if (this.#showingLine && hint.aim === "progress") return this.#giveUp("No win is known from here");
      this.#advised = hint.move;
      stage.hint(hint.move, { showsWay: !this.#showingLine });
      this.#display(capitalised(describeMove(view.board, hint.move)), explain(hint));
      announceAside(`${this.#showingLine ? "Next" : "Hint"}: ${this.#move.textContent}. ${explain(hint)}`);
      this.#setRunning(this.#running);
      if (fair) await this.#addChance(hint, signal);
    } catch (error) {
      if (!signal.aborted) this.#giveUp(reasonFor(error));
    }
  }

  /**
   * @param {Hint} hint
   * @param {AbortSignal} signal
   */
  async #addChance(hint, signal) {
    fill(this.#purpose, `Chance to win: … ${explain(hint)}`);
    /** @type {Chance | null} */
    const chance = await get(`${this.#table.path}/chance`, { signal }).catch(() => null);
    if (signal.aborted) return;
    const words = chance ? `Chance to win: ${percentage(chance.win_chance)}.` : "";
    fill(this.#purpose, `${words} ${explain(hint)}`);
    announceAside(words);
  }

  #playAdvised() {
    const [move, { seq }] = [this.#advised, this.#table.view];
    this.#advised = null;
    this.#table.stage.session.perform({
      read: (view) => {
        const offer = view.seq === seq && view.board?.offers.find((offer) => offer.move === move);
        if (!offer) return null;
        this.#stepping = this.#showingLine;
        return { ...play(offer), settled: (refusal) => refusal && this.#giveUp(refusal) };
      },
    });
  }

  #follow() {
    const goesOn = this.#stepping && isInPlay(this.#table.view);
    this.#stepping = false;
    if (goesOn) this.#ask(false);
    else this.#clear();
  }

  /** @param {boolean} running */
  #setRunning(running) {
    this.#running = running;
    clearTimeout(this.#timer);
    this.#toggle.ariaLabel = this.#toggle.title = running ? "Pause the line" : "Play the line";
    fill(this.#toggle, icon(running ? "pause" : "play"));
    // Someone who wants no motion still needs the time to read.
    const wait = settings.speed === "instant" ? HURRIED_READING_MS : paced(READING_MS) || READING_MS;
    if (running && this.#advised) this.#timer = setTimeout(() => this.#playAdvised(), wait);
  }

  /**
   * @param {string} move
   * @param {string} purpose
   */
  #display(move, purpose) {
    fill(this.#move, move);
    fill(this.#purpose, purpose);
    this.#playIt.hidden = this.#showingLine || !this.#advised;
    this.#lineControls.hidden = !this.#showingLine;
    this.element.hidden = false;
  }

  /** @param {string} reason */
  #giveUp(reason) {
    this.#clear();
    toast(reason);
  }

  #clear() {
    if (this.element.hidden && !this.#showingLine) return;
    this.#asking.abort();
    this.#asking = new AbortController();
    if (this.#advised) this.#table.stage.hint(null);
    this.#advised = null;
    this.#showingLine = this.#stepping = false;
    this.#setRunning(false);
    const { cursor } = this.#table.stage;
    if (this.element.contains(document.activeElement)) cursor.moveTo(cursor.spot);
    this.element.hidden = true;
  }
}

/** @param {Hint} hint */
function explain({ purpose, aim, passed_over }) {
  const warning = passed_over ? `${capitalised(passed_over)} would lose. This ${purpose}` : purpose;
  return (
    (aim === "progress" ? "No win is known. " : aim === "score" ? "For the score: no win is left. " : "") +
    sentence(warning)
  );
}

/**
 * @param {string} label
 * @param {IconName} name
 * @param {() => void} onclick
 */
function iconButton(label, name, onclick) {
  return h("button", { type: "button", class: "quiet", "aria-label": label, title: label, onclick }, icon(name));
}
