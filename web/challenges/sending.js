/** A challenge's link, to send on. */

import { get, HAS_SERVER } from "../api.js";
import { copyButton } from "../copy.js";
import { choiceField } from "../dialogs/fields.js";
import { fill, h } from "../dom.js";
import { siteAddress } from "../friends.js";
import { icon } from "../icons.js";
import { ownSeats } from "../matches/seats.js";
import { matchTitle } from "../matches/words.js";
import { link } from "../router.js";

/** @import { Child } from "../dom.js" */
/** @import { ChallengeLinks, MatchView } from "../types.js" */

/** Mail and chat programs cut longer addresses short. */
const SAFE_LINK_LETTERS = 2000;

const ONLY_HERE =
  "Only this computer can open it as it is. A friend pastes it under “Challenges” in their own copy of Patience.";

/**
 * @param {MatchView} challenge
 * @param {AbortSignal} signal
 * @returns {Promise<Child[]>}
 */
export async function sendingParts(challenge, signal) {
  /** @type {[ChallengeLinks, string | null]} */
  const [links, site] = await Promise.all([get(`/challenges/${challenge.id}/links`, { signal }), siteAddress()]);
  const page = site ?? (links.address ? new URL(`${links.address}/`).href : location.origin + location.pathname);
  const field = h("input", { readonly: true, "aria-label": "Link", onfocus: () => field.select() });
  const warning = h("p", { class: "muted", "aria-live": "polite" });

  /** @param {string} whose */
  function choose(whose) {
    const token = whose === "own" ? links.own : links.everyone;
    field.value = token ? page + link("take", token) : "";
    const isLong = field.value.length > SAFE_LINK_LETTERS;
    const length = token
      ? isLong && "This link is long, and some apps may cut it off."
      : "That is too much for one link.";
    fill(warning, length, " ", HAS_SERVER && !site && !links.address && ONLY_HERE);
    warning.hidden = !warning.textContent?.trim();
  }
  choose("everyone");

  const results = challenge.standings.filter(({ finished }) => finished).length;
  const own = ownSeats(challenge).filter(({ finished }) => finished).length;
  const choices = [
    { value: "everyone", label: "Everyone’s" },
    { value: "own", label: own ? "Only mine" : "None" },
  ];
  const carries = own
    ? "The link carries your result now. Send it to your friends, even those who have had it before."
    : "Friends can begin at once. When you have played, the link will carry your result too.";
  // The only way that it fails is by being dismissed.
  const share = () => navigator.share({ title: matchTitle(challenge), url: field.value }).catch(() => {});
  const sharer = "share" in navigator && h("button", { type: "button", onclick: share }, icon("share"), "Send");
  return [
    h("h2", {}, "Send the link"),
    h("p", {}, carries),
    results > own && choiceField("Results", choices, "everyone", choose),
    h("div", { class: "row link-row" }, field, copyButton("Copy", field), sharer),
    warning,
  ];
}
