/** The player's challenges. */

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { pageHeader } from "../header.js";
import { icon } from "../icons.js";
import { listEntry } from "../matches/list-entry.js";
import "../matches/styles.js";
import { reasonFor, toast } from "../notify.js";
import { isHost } from "../role.js";
import { link, setTitle } from "../router.js";
import { openNewChallenge } from "./new-challenge.js";
import { pasteForm } from "./opening.js";

/** @import { Visit } from "../router.js" */
/** @import { ChallengeEntry } from "../types.js" */

/** @param {Visit} visit */
export async function show({ root, signal }) {
  /** @type {ChallengeEntry[]} */
  const challenges = await get("/challenges", { signal });
  const onclick = () => openNewChallenge(challenges[0]?.game, signal).catch((error) => toast(reasonFor(error)));
  const setter = h("button", { type: "button", class: "primary", onclick }, icon("plus"), "New challenge");
  const entries = challenges.map((challenge) => listEntry(challenge, badge(challenge)));
  setTitle("Challenges");
  root.classList.add("contest");
  fill(
    root,
    pageHeader("Challenges", { href: link(), label: "All games" }, isHost() ? [setter] : []),
    entries.length ? h("ul", { class: "panel match-list" }, entries) : introduction(),
    h("section", { class: "panel" }, h("h2", {}, "From a friend"), pasteForm("Open")),
  );
}

/** @param {ChallengeEntry} challenge */
function badge({ finished, trouble }) {
  if (trouble) return h("span", { class: "badge" }, "Called off");
  return h("span", { class: finished ? "badge" : "badge good" }, finished ? "Played" : "To play");
}

function introduction() {
  const words =
    "Pick any game and send its link to friends. Each plays the same cards when they like, and sends back a link " +
    "with their result. Open those, and they add up to one ranking.";
  return h("section", { class: "panel" }, h("h2", {}, "The same cards, in a link"), h("p", { class: "muted" }, words));
}
