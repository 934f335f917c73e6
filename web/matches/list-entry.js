import { h } from "../dom.js";
import { icon } from "../icons.js";
import { link } from "../router.js";
import { counted } from "../text.js";
import { DAY, describeTerms, kindOf, matchTitle } from "./words.js";

/** @import { MatchEntry } from "../types.js" */

/**
 * A line in a list of matches or of challenges.
 * @param {MatchEntry} match
 * @param {HTMLElement} badge
 */
export function listEntry(match, badge) {
  const particulars = [describeTerms(match), counted(match.players, "player"), DAY.format(match.created_at)];
  const words = h(
    "span",
    {},
    h("strong", {}, matchTitle(match)),
    badge,
    h("small", { class: "muted" }, particulars.join(" · ")),
  );
  return h("li", {}, h("a", { href: link(kindOf(match.terms), match.id) }, words, icon("forward")));
}
