/** Keeps the Worker that answers requests, and passes its jobs to the solver's. */

import { Solver } from "./solver.js";

/** @import { FromTable, Question, Reply, ToTable } from "./messages.js" */

/**
 * Sends `start` when the Worker has loaded or failed to, `trouble` with the Worker's message as its `detail`, and
 * `answer` with what was asked.
 */
export const engineEvents = new EventTarget();

class Engine {
  #worker = new Worker(BUILT.tableWorker);
  #solver = new Solver((outcome) => this.#tell(outcome));
  /** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #asked = 0;
  hasAnswered = false;
  hasFailed = false;

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#fail();
    this.noteVisibility();
  }

  /**
   * @param {Question} question
   * @param {AbortSignal} [signal]
   * @returns {Promise<Reply>}
   */
  ask(question, signal) {
    const id = ++this.#asked;
    const abort = () => {
      this.#tell({ type: "abort", id });
      this.#waiting.get(id)?.reject(signal?.reason);
    };
    signal?.addEventListener("abort", abort);
    this.#tell({ type: "ask", id, ...question });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject })).finally(() => {
      signal?.removeEventListener("abort", abort);
      this.#waiting.delete(id);
    });
  }

  noteVisibility() {
    this.#tell({ type: "visibility", isHidden: document.hidden });
  }

  /** @param {ToTable} message */
  #tell(message) {
    this.#worker.postMessage(message);
  }

  /** @param {FromTable} message */
  #hear(message) {
    if (!this.hasAnswered) engineEvents.dispatchEvent(new Event("start"));
    this.hasAnswered = true;
    if (message.type === "reply") this.#waiting.get(message.id)?.resolve(message);
    else if (message.type === "trouble") engineEvents.dispatchEvent(new CustomEvent("trouble", { detail: message }));
    else this.#solver.tell(message);
  }

  #fail() {
    if (!this.hasAnswered) engineEvents.dispatchEvent(new Event("start"));
    this.hasFailed = true;
    this.#worker.terminate();
    this.#solver.stop();
    const reason = this.hasAnswered
      ? "Something went wrong inside Patience. What was saved is safe."
      : "Patience could not be loaded. Check your connection, and reload the page.";
    for (const { reject } of this.#waiting.values()) reject(new Error(reason));
  }
}

let engine = new Engine();
document.addEventListener("visibilitychange", () => engine.noteVisibility());

/**
 * @param {Question} question
 * @param {AbortSignal} [signal]
 */
export async function ask(question, signal) {
  signal?.throwIfAborted();
  if (engine.hasFailed) engine = new Engine();
  const reply = await engine.ask(question, signal);
  engineEvents.dispatchEvent(new CustomEvent("answer", { detail: question }));
  return reply;
}

/**
 * The type of the action at a table that an `answer` event is for, if it is for one.
 * @param {Event} event
 * @returns {string | undefined}
 */
export function actionOf(event) {
  const { address, body } = /** @type {CustomEvent<Question>} */ (event).detail;
  return address.startsWith("/tables/") && typeof body === "string" ? JSON.parse(body).action?.type : undefined;
}
