/** The player's matches. */

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { pageHeader } from "../header.js";
import { icon } from "../icons.js";
import { reasonFor, toast } from "../notify.js";
import { isHost } from "../role.js";
import { link, setTitle } from "../router.js";
import { listEntry } from "./list-entry.js";
import { openNewMatch } from "./new-match.js";
import { openPairing } from "./pairing.js";
import "./styles.js";
import { DAY, phaseBadge } from "./words.js";

/** @import { Visit } from "../router.js" */
/** @import { LostMatch, MatchEntry } from "../types.js" */

/** @param {Visit} visit */
export async function show({ root, signal }) {
  /** @type {[MatchEntry[], LostMatch[]]} */
  const [matches, lost] = await Promise.all([get("/matches", { signal }), get("/lost-matches", { signal })]);
  /** @param {Promise<unknown>} opening */
  const report = (opening) => opening.catch((error) => toast(reasonFor(error)));
  const hosting = [
    h("button", { type: "button", onclick: () => report(openPairing()) }, "Pair your phone"),
    h(
      "button",
      { type: "button", class: "primary", onclick: () => report(openNewMatch(matches, signal)) },
      icon("plus"),
      "New match",
    ),
  ];
  setTitle("Matches");
  root.classList.add("contest");
  fill(
    root,
    pageHeader("Matches", { href: link(), label: "All games" }, isHost() ? hosting : []),
    matches.length
      ? h(
          "ul",
          { class: "panel match-list" },
          matches.map((match) => listEntry(match, phaseBadge(match))),
        )
      : introduction(),
    lost.length > 0 && h("section", { class: "panel" }, h("h2", {}, "No longer yours"), lost.map(lostEntry)),
  );
}

/** @param {LostMatch} match */
function lostEntry({ title, cause, at }) {
  return h("p", {}, h("strong", {}, title), h("small", { class: "muted" }, `${DAY.format(at)} · ${cause}`));
}

function introduction() {
  if (!isHost()) return h("p", { class: "panel" }, "You are in no match. The host can send you an invitation.");
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "The same cards for everyone"),
    h(
      "p",
      { class: "muted" },
      "Pick any game, and race your friends or give them a deadline. They join from their own phones with only a name,",
      " or take turns on this device.",
    ),
  );
}
