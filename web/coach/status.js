import { get } from "../api.js";
import { h, setText } from "../dom.js";
import { icon } from "../icons.js";
import { announce, announceAside, reasonFor, toast } from "../notify.js";
import { settings, settingsEvents } from "../settings.js";
import { counted, sentence } from "../text.js";
import { winnableDeal } from "./deals.js";
import { describePar } from "./words.js";

/** @import { Table } from "../play/table.js" */
/** @import { CoachStatus, Prospect } from "../types.js" */

/** An answer that comes sooner replaces the last one directly, so that the strip does not flicker. */
const PATIENCE_MS = 250;

/** @type {Record<Prospect | "unasked" | "checking", string>} */
const PROSPECTS = {
  unasked: "",
  checking: "Checking…",
  winnable: "Winnable",
  "no-longer-winnable": "No longer winnable",
  "never-winnable": "Never was winnable",
  unwinnable: "Cannot be won from here",
  unknown: "Unknown",
};

/** Whether the game can still be won, asked again after every move, and by default not before the first. */
export class Status {
  #verdict = h("strong");
  #detail = h("span");
  #back = h("button", { type: "button", onclick: () => this.#goBack() }, icon("undo"), "Go back");
  #another = h("button", { type: "button", "data-once": true, onclick: () => this.#dealAnother() }, "Winnable deal");
  #question = h("button", { type: "button", class: "quiet", onclick: () => this.#reveal() }, "Can it be won?");
  /** @type {number | null} the game that the player has begun, or asked about */
  #revealed = null;
  /** @type {CoachStatus | null} */
  #answer = null;
  /** The prospect last answered, so that only a change is announced. */
  #known = "";
  #asking = new AbortController();
  #show;
  #table;

  /**
   * @param {Table} table
   * @param {() => void} showLine
   */
  constructor(table, showLine) {
    this.#table = table;
    this.#show = h("button", { type: "button", class: "quiet", onclick: showLine }, icon("play"), "Show me");
    this.#back.title = "Go back to the last winnable position";
    this.element = h(
      "div",
      { class: "status" },
      this.#question,
      h("p", {}, this.#verdict, this.#detail),
      this.#back,
      this.#show,
      this.#another,
    );
    table.addEventListener("view", () => this.#ask());
    settingsEvents.addEventListener("change", () => this.#ask(), { signal: table.signal });
    this.#display("checking");
    this.#ask();
  }

  async say() {
    if (!this.#question.hidden) await this.#reveal();
    const words = [this.#verdict.textContent, this.#detail.textContent].flatMap((part) => part || []);
    announce(this.element.hidden ? "The status is hidden." : words.map(sentence).join(" "));
  }

  /** @returns {Promise<void>} */
  #reveal() {
    const { view, stage } = this.#table;
    this.#revealed = view.play;
    if (document.activeElement !== this.#question) return this.#ask();
    if (this.#question.matches(":focus-visible")) stage.cursor.moveTo(stage.cursor.spot);
    return this.#ask().then(() => this.say());
  }

  async #ask() {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { path, view } = this.#table;
    const signal = AbortSignal.any([this.#asking.signal, this.#table.signal]);
    const isMoot = view.status === "paused" || view.status === "won";
    this.element.hidden = !settings.showStatus || !view.has_choices;
    this.element.classList.toggle("moot", isMoot);
    if (this.element.hidden || isMoot) return;
    if (view.moves > 0) this.#revealed = view.play;
    if (settings.showStatus === "once-begun" && this.#revealed !== view.play) return this.#display("unasked");

    const timer = setTimeout(() => signal.aborted || this.#display("checking"), PATIENCE_MS);
    let failure = "";
    /** @type {CoachStatus | undefined} */
    const answer = await get(`${path}/status`, { signal }).catch((error) => {
      failure = reasonFor(error);
    });
    clearTimeout(timer);
    if (signal.aborted || (answer && answer.seq !== view.seq)) return;
    const prospect = answer?.prospect ?? "unknown";
    this.#display(prospect, answer);
    if (failure) setText(this.#detail, failure);
    if (this.#known === "winnable" && prospect === "no-longer-winnable") announceAside("No longer winnable.");
    this.#known = prospect;
  }

  /**
   * @param {keyof typeof PROSPECTS} prospect
   * @param {CoachStatus | null} [answer]
   */
  #display(prospect, answer = null) {
    const { moves, status, can_finish, can_take_result } = this.#table.view;
    const since = moves - (answer?.last_winnable ?? moves);
    const slip = answer?.losing_move && `Move ${answer.lost_at}: ${answer.losing_move}`;
    const ago = slip || (since > 0 && `It was winnable ${counted(since, "move")} ago`);
    const doubt = prospect === "unknown" && "The solver could not tell";
    this.#answer = answer;
    this.element.dataset.prospect = prospect;
    setText(this.#verdict, status === "ended" && prospect === "winnable" ? "Could have been won" : PROSPECTS[prospect]);
    setText(this.#detail, answer?.par ? `Par ${describePar(answer.par)}` : ago || doubt || "");
    this.#question.hidden = prospect !== "unasked";
    this.#back.hidden = since === 0;
    this.#show.hidden = prospect !== "winnable" || status !== "playing" || can_finish || can_take_result;
    this.#another.hidden = prospect !== "never-winnable" || moves > 0;
  }

  #dealAnother() {
    /** @param {string | null} refusal */
    const settled = (refusal) => (refusal ? toast(refusal) : this.#reveal());
    winnableDeal(this.#table, undefined, settled).catch(
      (error) => this.#table.signal.aborted || toast(reasonFor(error)),
    );
  }

  #goBack() {
    const { seq, last_winnable: moves } = this.#answer ?? {};
    if (typeof moves === "number") this.#table.act({ type: "rewind", moves }, { when: (view) => view.seq === seq });
  }
}
