/** A challenge in words. */

import { ownSeats } from "../matches/seats.js";
import { counted } from "../text.js";

/** @import { MatchView } from "../types.js" */

export const ON_TRUST =
  "Each result is checked by replaying its moves. Time and fair play are on trust: nobody can tell who has tried " +
  "the deals before, or had help.";

/** @param {MatchView} challenge */
export function headline(challenge) {
  const { phase, trouble, standings } = challenge;
  if (trouble) return "Called off";
  if (phase === "preparing") return "Finding winnable deals…";
  const finished = standings.filter((seat) => seat.finished);
  const own = ownSeats(challenge);
  if (!own.length || own.some((seat) => !seat.finished)) {
    return finished.length ? `${counted(finished.length, "result")} to beat` : "Nobody has finished yet";
  }
  if (finished.length === 1) return "Now send it to your friends";
  const leaders = finished.filter(({ rank }) => rank === finished[0].rank).map(({ name }) => name);
  return `${new Intl.ListFormat("en").format(leaders)} ${leaders.length > 1 ? "share the lead" : "leads"}`;
}
