/** Where links for friends lead. */

import { get } from "./api.js";

/** @import { Session } from "./types.js" */

/**
 * The site that this server was told to use in its links, if it was.
 * @returns {Promise<string | null>}
 */
export async function siteAddress() {
  return /** @type {Session} */ (await get("/session")).site;
}

/**
 * The whole address of a page: on the site if there is one, and otherwise here.
 * @param {string} hash as `link` gives it
 */
export async function linkForFriend(hash) {
  return ((await siteAddress()) ?? location.origin + location.pathname) + hash;
}
