import { ApiError, connection, get, post } from "../api.js";
import { reasonFor } from "../notify.js";
import { foresee } from "./foresee.js";

/** @import { Action, Board, Carried, Layout, Offer, Pulse, TableView } from "../types.js" */
/**
 * What to ask of the server.
 * @typedef {object} Step
 * @property {Action} action
 * @property {Offer} [offer] the listed move that it plays, which is shown before the server answers
 * @property {(refusal: string | null) => void} [settled] hears the outcome, and shows any refusal itself
 */
/**
 * A gesture. It is read only when its turn comes, against the table as it then stands.
 * @typedef {object} Intent
 * @property {(view: TableView) => Step | null} read
 * @property {Carried[]} [meanwhile] where to show its cards while it waits
 */
/**
 * Where actions go: the path of a table's routes, or a function, for a game that the server does not keep.
 * @typedef {string | ((action: Action) => Promise<TableView>)} Source
 */
/**
 * @typedef {object} Listener
 * @property {() => void} expect the board that is expected has changed
 * @property {(step: Step) => void} send
 * @property {(before: TableView, step: Step | null) => void} arrive a view came: for a step, or from another tab
 * @property {(reason: string) => void} refuse
 */

const HEARTBEAT_MS = 10_000;

/** A table on the server. Gestures queue here and go one at a time, so none is lost or doubled. */
export class Session {
  /** @type {Intent[]} */
  #queue = [];
  /** @type {Step | null} */
  #sent = null;
  #clockReadAt = performance.now();
  #path;
  #signal;
  #listener;

  /**
   * @param {Source} path
   * @param {TableView} view
   * @param {AbortSignal} signal
   * @param {Listener} listener
   */
  constructor(path, view, signal, listener) {
    this.#path = path;
    this.#signal = signal;
    this.#listener = listener;
    /** The server's last word. */
    this.view = view;
    this.layout = /** @type {Layout} */ (view.layout);
    if (typeof path === "string") this.#keepInTouch();
  }

  get busy() {
    return this.#sent !== null;
  }

  /**
   * The board as it will be once the server has answered, as far as that can be known.
   * @returns {Board | null}
   */
  get expected() {
    const waiting = this.#queue.flatMap((intent) => intent.meanwhile ?? []);
    const { carried: moving = [], draws = false } = this.#sent?.offer ?? {};
    // The first card of a round sets off at once. The rest follow when their faces are known.
    const carried = [...(draws ? moving.slice(0, 1) : moving), ...waiting];
    return this.view.board && carried.reduce(foresee, this.view.board);
  }

  get elapsedMs() {
    const { elapsed_ms, running } = this.view.clock;
    return elapsed_ms + (running && connection.online ? performance.now() - this.#clockReadAt : 0);
  }

  /** @param {Intent} intent */
  perform(intent) {
    // Taps on a table that does not answer would otherwise all be played when it does.
    if (connection.online) this.#queue.push(intent);
    this.#sendNext();
    this.#listener.expect();
  }

  /** Fetches the table, which something other than this page has changed. */
  async refresh() {
    const view = /** @type {TableView} */ (await get(`${this.#path}`, { signal: this.#signal }));
    if (this.busy || view.seq < this.view.seq) return;
    this.#adopt(view, null);
    this.#listener.expect();
  }

  #sendNext() {
    while (!this.#sent && this.#queue.length) {
      this.#sent = this.#queue.shift()?.read(this.view) ?? null;
      if (this.#sent) this.#send(this.#sent);
    }
  }

  /**
   * The request is not abandoned when the page is left, since the move was shown as made.
   * @param {Step} step
   */
  async #send(step) {
    this.#listener.send(step);
    await afterThisTask();
    // In a guided deal the player makes each move.
    const action = guidedStep(this.view) ? { ...step.action, auto_play: false } : step.action;
    const turn = { seq: this.view.seq, id: crypto.getRandomValues(new Uint32Array(2)).join("-"), action };
    const path = this.#path;
    const sent = typeof path === "string" ? post(path, turn, { repeatable: true }) : path(step.action);
    const reply = await sent.catch((error) => error);
    const refuse = step.settled ?? this.#listener.refuse;
    this.#sent = null;
    if (!(reply instanceof Error)) {
      this.#adopt(reply, step);
      step.settled?.(null);
    } else if (reply instanceof ApiError && reply.code === "stale" && reply.table) {
      this.#queue = [];
      this.#adopt(reply.table, null);
      refuse("This game has moved on in another tab. Here it is as it stands.");
    } else {
      refuse(reasonFor(reply));
    }
    this.#sendNext();
    this.#listener.expect();
  }

  /**
   * @param {TableView} view
   * @param {Step | null} step
   */
  #adopt(view, step) {
    const before = this.view;
    this.view = view;
    this.layout = view.layout ?? this.layout;
    this.#clockReadAt = performance.now();
    if (!this.#signal.aborted) this.#listener.arrive(before, step);
  }

  /** The clock runs only while someone is here, and the server's answers tell of other tabs. */
  #keepInTouch() {
    const signal = this.#signal;
    // A beat that fails needs no answer: the next one tries again.
    const beat = () => this.#beat().catch(() => {});
    const leave = () => post(`${this.#path}/presence`, { here: false }, { keepalive: true }).catch(() => {});
    const timer = setInterval(() => document.hidden || beat(), HEARTBEAT_MS);
    document.addEventListener("visibilitychange", () => (document.hidden ? leave() : beat()), { signal });
    window.addEventListener("focus", beat, { signal });
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      leave();
    });
    beat();
  }

  async #beat() {
    if (!connection.online) return;
    const options = { signal: this.#signal, repeatable: true };
    const pulse = /** @type {Pulse} */ (await post(`${this.#path}/presence`, { here: true }, options));
    if (this.busy || pulse.seq < this.view.seq) return;
    if (pulse.seq > this.view.seq) return this.refresh();
    this.view.clock = pulse.clock;
    this.#clockReadAt = performance.now();
  }
}

/**
 * The step that a guided deal has come to, unless the player has finished it or gone their own way.
 * @param {TableView} view
 */
export function guidedStep({ guide, guided, moves }) {
  return guided === moves ? guide?.steps.at(moves) : undefined;
}

/** Lets the browser paint a move before it spends time on the request. Unlike a frame, it comes in a hidden tab. */
function afterThisTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(null);
  }).then(() => port1.close());
}
