/** The Worker that answers the page's requests, as a server would. It replies once a change is stored. */

import load, { Engine } from "patience:table";
import { unpacked } from "./module.js";
import { Storage } from "./storage.js";

/** @import { Answer } from "patience:table" */
/** @import { FromTable, Question, Reply, ToTable } from "../messages.js" */

const NOT_SAVED = 507;
/** SQLite's words for a fault of its storage. */
const STORAGE_FAULT = /disk is full|disk I\/O error|unable to open/;

/** @param {FromTable} message */
const tell = (message) => postMessage(message);

const started = load({ module_or_path: fetch(MODULE).then(unpacked) }).then(() => {
  const engine = new Engine(new URL(".", location.href).href.slice(0, -1));
  return { engine, storage: new Storage(engine, (trouble, cause) => tell({ type: "trouble", trouble, cause })) };
});

/** @type {Map<number, (outcome: string) => void>} by job */
const awaited = new Map();
/** @type {Map<number, AbortController>} by request */
const underWay = new Map();

// The page answers an error by starting another Worker.
self.onmessage = ({ data }) => hear(data).catch(reportError);

/** @param {ToTable} message */
async function hear(message) {
  if (message.type === "outcome") awaited.get(message.job)?.(message.outcome);
  else if (message.type === "abort") underWay.get(message.id)?.abort();
  else if (message.type === "visibility") (await started).storage.setHidden(message.isHidden);
  else {
    const { id } = message;
    const asking = new AbortController();
    underWay.set(id, asking);
    const reply = await answer(message, asking.signal);
    underWay.delete(id);
    if (reply) tell({ type: "reply", id, ...reply });
  }
}

/**
 * What cannot be stored is tried again on files that are opened afresh, and then in memory.
 * @param {Question} question
 * @param {AbortSignal} signal
 */
async function answer({ method, address, body = "" }, signal) {
  const { engine, storage } = await started;
  const isJson = typeof body === "string";
  const bytes = isJson ? new TextEncoder().encode(body) : new Uint8Array(await body.arrayBuffer());
  const ask = () => follow(() => engine.ask(method, address, bytes, isJson), signal);
  let reply = await ask();
  for (const mend of [() => storage.close(), () => storage.use(() => storage.leave())]) {
    if (reply?.status !== NOT_SAVED || !STORAGE_FAULT.test(new TextDecoder().decode(reply.body))) break;
    await mend();
    reply = await ask();
  }
  return reply;
}

/**
 * Takes a step of the application, and those that follow from its jobs.
 * @param {() => Answer} step
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply | null>} null if it was abandoned
 */
async function follow(step, signal) {
  const { engine, storage } = await started;
  const answer = await storage.use(step);
  const { status, kind, file, job, body } = answer;
  answer.free();
  const background = engine.backgroundJob();
  if (background) follow(() => background).catch(reportError);
  if (job === undefined) return { status, kind, file, body };

  const outcome = await outcomeOf(job, body, signal);
  if (outcome !== null) return follow(() => engine.resume(job, outcome), signal);
  engine.forget(job);
  return null;
}

/**
 * @param {number} job
 * @param {Uint8Array} text
 * @param {AbortSignal} [signal]
 * @returns {Promise<string | null>}
 */
async function outcomeOf(job, text, signal) {
  if (signal?.aborted) return null;
  tell({ type: "job", job, text });
  const outcome = await new Promise((resolve) => {
    awaited.set(job, resolve);
    signal?.addEventListener("abort", () => resolve(null));
  });
  awaited.delete(job);
  if (outcome === null) tell({ type: "abandon", job });
  return outcome;
}
