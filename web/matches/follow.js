/** Keeping up with a match as it goes on. */

import { ApiError, get, HAS_SERVER } from "../api.js";

/** @import { MatchView } from "../types.js" */

/** Often enough that every page hears of a race's start before its countdown is over. */
const POLL_MS = 1000;
/** In a large match each answer is long, and the standings can wait a little. */
const POLL_MS_A_PLAYER = 10;

/**
 * Asks for a match again and again until the page is left.
 * @param {string} path of the match's routes
 * @param {AbortSignal} signal
 * @param {(match: MatchView) => void} show
 * @param {(error: ApiError) => void} lose hears that the match is no longer the player's
 */
export async function follow(path, signal, show, lose) {
  for (let wait = 0; !signal.aborted; ) {
    await new Promise((resume) => setTimeout(resume, wait));
    wait = POLL_MS;
    // On the site, each question takes the stored games from the tab that is being played in.
    if (!HAS_SERVER && document.hidden) continue;
    try {
      /** @type {MatchView} */
      const match = await get(path, { signal });
      show(match);
      if (match.phase === "live") wait += match.players * POLL_MS_A_PLAYER;
      if (match.phase === "countdown") wait = Math.min(wait, match.starts_in_ms ?? 0);
    } catch (error) {
      if (error instanceof ApiError && error.code === "not-found") return lose(error);
      if (!(error instanceof ApiError || signal.aborted)) throw error;
    }
  }
}
