/** The player's matches. */

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { pageHeader } from "../header.js";
import { icon } from "../icons.js";
import { reasonFor, toast } from "../notify.js";
import { link, setTitle } from "../router.js";
import { counted } from "../text.js";
import { openNewMatch } from "./new-match.js";
import { openPairing } from "./pairing.js";
import "./styles.js";
import { describeTerms, matchTitle, phaseBadge } from "./words.js";

/** @import { Visit } from "../router.js" */
/** @import { MatchEntry, Session } from "../types.js" */

const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {Visit} visit */
export async function show({ root, signal }) {
  /** @type {[Session, MatchEntry[]]} */
  const [{ role }, matches] = await Promise.all([get("/session", { signal }), get("/matches", { signal })]);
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
    pageHeader("Matches", { href: link(), label: "All games" }, role === "host" ? hosting : []),
    matches.length ? h("ul", { class: "panel match-list" }, matches.map(entry)) : introduction(),
  );
}

/** @param {MatchEntry} match */
function entry(match) {
  const particulars = [describeTerms(match), counted(match.players, "player"), DAY.format(match.created_at)];
  const words = h(
    "span",
    {},
    h("strong", {}, matchTitle(match)),
    phaseBadge(match),
    h("small", { class: "muted" }, particulars.join(" · ")),
  );
  return h("li", {}, h("a", { href: link("match", match.id) }, words, icon("forward")));
}

function introduction() {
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
