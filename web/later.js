/** Loads the parts of the page that it does not start with. */

import { get } from "./api.js";
import { preload } from "./preload.js";

/** @import { Part } from "./preload.js" */

/** The tag of the index changes with any of the page's files. It waits for a server that is away. */
async function version() {
  for (;;) {
    const reply = await fetch("/index.html", { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (reply && reply.status < 500) return reply.headers.get("etag");
    // Even a refusal shows that the server is back.
    await get("/session").catch(() => {});
  }
}

const running = version();
/** @type {Set<string>} */
const loaded = new Set();
/** The first page follows the index at once, so it needs no check. */
let isStarting = true;
setTimeout(() => (isStarting = false));

/**
 * A browser never asks again for a module that failed, so the server must be there first. If it has been
 * upgraded its modules may not fit those that are running, so the page starts again.
 * @template Module
 * @param {() => Promise<Module>} load
 * @param {Part} [part] whose files it needs
 * @returns {Promise<Module>}
 */
export async function later(load, part) {
  if (loaded.has(String(load))) return load();
  if (!isStarting && (await version()) !== (await running)) {
    location.reload();
    return new Promise(() => {});
  }
  if (part) preload(part);
  const module = await load().catch((cause) => {
    throw new Error("Part of the page did not load. Reload it: your games are safe.", { cause });
  });
  loaded.add(String(load));
  return module;
}
