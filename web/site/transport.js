/** Takes the place of web/transport.js on the site, where a Worker answers. */

import { ask, engineEvents } from "./engine.js";
import { isAnythingStored } from "./place.js";

/** @import * as Transport from "../transport.js" */

export const HAS_SERVER = false;

/** Marks a link whose file must be had from the Worker. */
export const DOWNLOAD = "#download";

/** Until the engine has run here once nothing can be stored, so the home page need not wait for it. */
let isFirstVisit = true;
const looked = isAnythingStored().then((isStored) => (isFirstVisit &&= !isStored));
engineEvents.addEventListener("answer", () => (isFirstVisit = false), { once: true });

/** @type {typeof Transport.address} */
export function address(path) {
  return DOWNLOAD + path;
}

/** @type {typeof Transport.send} */
export async function send(method, path, body, { signal }) {
  const isJson = !(body instanceof Blob);
  if (method !== "GET") isFirstVisit = false;
  if (path in BUILT.firstAnswers && (await looked) && isFirstVisit) {
    return { status: 200, isJson, text: await (await fetch(BUILT.firstAnswers[path], { signal })).text() };
  }
  const reply = await ask({ method, address: path, body: isJson ? JSON.stringify(body) : body }, signal);
  return { status: reply.status, isJson: reply.kind.endsWith("/json"), text: new TextDecoder().decode(reply.body) };
}
