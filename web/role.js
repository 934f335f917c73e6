/** Who this browser is to the server, so that a guest is not offered what only the host may do. */

import { get } from "./api.js";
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
  const [session] = await Promise.all([get("/session").catch(() => null), loadSettings().catch(() => {})]);
  role = session?.role ?? role;
}
