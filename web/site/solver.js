/** Keeps a Worker for searches, from the first job on. */

/** @import { FromSolver, Outcome, ToSolver } from "./messages.js" */

/** A busy Worker hears nothing. If it spends this long on a job that nobody wants, another takes its place. */
const WASTE_MS = 300;

export class Solver {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Map<number, ToSolver>} those that are wanted, to give again to a new Worker */
  #jobs = new Map();
  /** @type {number | undefined} */
  #inHand;
  /** @type {WebAssembly.Module | null} it gets faster as it runs, so each Worker passes it on */
  #compiled = null;
  #replacing = 0;
  #deliver;

  /** @param {(outcome: Outcome) => void} deliver */
  constructor(deliver) {
    this.#deliver = deliver;
  }

  /** @param {ToSolver} message */
  tell(message) {
    if (message.type === "job") this.#jobs.set(message.job, message);
    else this.#jobs.delete(message.job);
    if (this.#worker) this.#worker.postMessage(message);
    else this.#restart();
    if (message.job === this.#inHand) this.#watchForWaste();
  }

  stop() {
    clearTimeout(this.#replacing);
    this.#worker?.terminate();
    this.#worker = null;
    this.#inHand = undefined;
  }

  #restart() {
    this.stop();
    if (!this.#jobs.size) return;
    this.#worker = new Worker(BUILT.solverWorker);
    this.#worker.onmessage = ({ data }) => this.#hear(data);
    this.#worker.onerror = () => this.#recover();
    this.#worker.postMessage(this.#compiled);
    for (const job of this.#jobs.values()) this.#worker.postMessage(job);
  }

  /** @param {FromSolver} message */
  #hear(message) {
    if (message.type === "outcome") this.#end(message);
    else if (message.type === "compiled") this.#compiled = message.module;
    else {
      this.#inHand = message.job;
      this.#watchForWaste();
    }
  }

  /** @param {Outcome} outcome */
  #end(outcome) {
    if (this.#jobs.delete(outcome.job)) this.#deliver(outcome);
  }

  #watchForWaste() {
    clearTimeout(this.#replacing);
    if (this.#inHand === undefined || this.#jobs.has(this.#inHand)) return;
    this.#replacing = setTimeout(() => this.#restart(), WASTE_MS);
  }

  /** The job in hand fails alone. If there was none the Worker did not load, and all fail. */
  #recover() {
    const isLoaded = this.#inHand !== undefined;
    const error = isLoaded ? "The solver failed." : "The solver could not be loaded. Try again when you are online.";
    const outcome = JSON.stringify({ Err: { code: "internal", error } });
    const failed = [...this.#jobs.keys()].filter((job) => !isLoaded || job === this.#inHand);
    for (const job of failed) this.#end({ type: "outcome", job, outcome });
    this.#restart();
  }
}
