/** All of the page's traffic. docs/contributors/api.md lists the routes. */

import { person } from "./remembered.js";
import { address as addressOf, send } from "./transport.js";

export { HAS_SERVER } from "./transport.js";

/** @import { Reply } from "./transport.js" */
/** @import { Failure } from "./types.js" */

const FIRST_RETRY_MS = 250;
const SLOWEST_RETRY_MS = 2000;

/** The server's refusal of a request. Its message is a sentence for the player. */
export class ApiError extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.error);
    this.code = failure.code;
    this.table = failure.table;
  }
}

/** Whether the server answered when last asked. Sends `change` when that changes. */
export const connection = Object.assign(new EventTarget(), { online: true });

/** @param {boolean} online */
function setOnline(online) {
  if (connection.online === online) return;
  connection.online = online;
  connection.dispatchEvent(new Event("change"));
  // The request that failed may never be repeated, so something else must notice the server's return.
  if (!online) get("/session").catch(() => {});
}

/**
 * @typedef {object} Options
 * @property {AbortSignal} [signal] abandons the request
 * @property {boolean} [repeatable] it is safe to send twice, so it waits for a server that is away
 * @property {boolean} [keepalive] it must outlive the page
 */

/**
 * @param {string} path under /api/v1
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export function get(path, options) {
  return request("GET", path, undefined, { repeatable: true, ...options });
}

/**
 * @param {string} path under /api/v1
 * @param {unknown} body
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export function post(path, body, options) {
  return request("POST", path, body, options);
}

/**
 * @param {string} method
 * @param {string} path under /api/v1
 * @param {unknown} body a `Blob` goes as it is, anything else as JSON
 * @param {Options} [options]
 * @returns {Promise<any>} the reply's JSON
 */
export async function request(method, path, body, options = {}) {
  for (let wait = FIRST_RETRY_MS; ; wait = Math.min(wait * 2, SLOWEST_RETRY_MS)) {
    const reply = await send(method, asPerson(path), body, options);
    options.signal?.throwIfAborted();
    setOnline(reply !== null);
    if (reply) return read(reply);
    if (!options.repeatable) throw new Error("The server is not answering.");
    await new Promise((resume) => setTimeout(resume, wait));
  }
}

/**
 * The address of a route, for a link that downloads it.
 * @param {string} path under /api/v1
 */
export function address(path) {
  return addressOf(asPerson(path));
}

/** @param {string} path */
function asPerson(path) {
  return person ? `${path}${path.includes("?") ? "&" : "?"}as_person=${encodeURIComponent(person)}` : path;
}

/**
 * "?draw=1&passes=3", or nothing. Null values are left out.
 * @param {Record<string, unknown>} values
 */
export function query(values) {
  const given = Object.entries(values).filter(([, value]) => value !== null && value !== undefined);
  const text = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return text && `?${text}`;
}

/** @param {Reply} reply */
function read({ status, isJson, text }) {
  const value = isJson ? JSON.parse(text) : text;
  if (status < 300) return value;
  throw isJson ? new ApiError(value) : new Error(`The server answered with status ${status}.`);
}
