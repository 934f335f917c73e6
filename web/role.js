/** Who this browser is to the server, so that a guest is not offered what only the host may do. */

import { ApiError, get } from "./api.js";
import { become, person } from "./remembered.js";
import { loadSettings } from "./settings.js";

/** @import { Session } from "./types.js" */

/** @type {Session["role"]} */
let role = "stranger";

export function isHost() {
  return role === "host";
}

/** Call as the page starts, and when the browser has become a guest or the host. */
export async function loadPlayer() {
  // A stranger has no settings, and the page that they asked for says what to do about it.
  const [session] = await Promise.all([get("/session").catch(dropLostPerson), loadSettings().catch(() => {})]);
  role = session?.role ?? role;
}

/**
 * The person may have been removed, or the browser may be the host no longer.
 * @param {unknown} error
 */
function dropLostPerson(error) {
  const codes = ["not-found", "forbidden", "stranger", "bad-request"];
  if (!person || !(error instanceof ApiError && codes.includes(error.code))) return null;
  become(null);
  return new Promise(() => {});
}
