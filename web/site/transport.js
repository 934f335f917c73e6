/** Takes the place of web/transport.js on the site, where a Worker answers. */

import { ask, engineEvents } from "./engine.js";

/** @import * as Transport from "../transport.js" */

export const HAS_SERVER = false;

/** Marks a link whose file must be had from the Worker. */
export const DOWNLOAD = "#download";

/** Until the engine has run here once nothing can be stored, so the home page need not wait for it. */
const VISITED = `patience-visited ${new URL(".", location.href).pathname}`;
let isFirstVisit = !attempt(() => localStorage.getItem(VISITED));

engineEvents.addEventListener(
  "answer",
  () => {
    isFirstVisit = false;
    attempt(() => localStorage.setItem(VISITED, "yes"));
  },
  { once: true },
);

/** @type {typeof Transport.address} */
export function address(path) {
  return DOWNLOAD + path;
}

/** @type {typeof Transport.send} */
export async function send(method, path, body, { signal }) {
  const isJson = !(body instanceof Blob);
  if (method !== "GET") isFirstVisit = false;
  if (isFirstVisit && path in BUILT.firstAnswers) {
    return { status: 200, isJson, text: await (await fetch(BUILT.firstAnswers[path], { signal })).text() };
  }
  const reply = await ask({ method, address: path, body: isJson ? JSON.stringify(body) : body }, signal);
  return { status: reply.status, isJson: reply.kind.endsWith("/json"), text: new TextDecoder().decode(reply.body) };
}

/**
 * A browser that refuses storage throws.
 * @template T
 * @param {() => T} useStorage
 */
function attempt(useStorage) {
  try {
    return useStorage();
  } catch {
    return null;
  }
}
