/** What the home page adds for the host: ways to invent and edit games, and the rule files that cannot be read. */

import { HAS_SERVER } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { link } from "../router.js";

/** @import { GameEntry, OwnFolder } from "../types.js" */

/** @param {GameEntry} game */
export function editLink({ name, title }) {
  return h("a", { class: "button quiet edit", href: link("edit", name), "aria-label": `Edit ${title}` }, icon("edit"));
}

/** @param {OwnFolder} folder */
export function ownShelfEnd({ path, broken }) {
  const faults = broken.map(({ file, fault }) =>
    h(
      "li",
      {},
      icon("warning"),
      h("span", {}, h("strong", {}, file), /^line \d/.test(fault) ? ", " : ": ", withCode(fault)),
    ),
  );
  return h(
    "div",
    { class: "own-end" },
    faults.length > 0 && h("ul", { class: "broken panel", "aria-label": "Rule files that cannot be used" }, faults),
    h("a", { class: "button", href: link("invent") }, icon("plus"), "Invent a game"),
    HAS_SERVER && h("p", { class: "muted" }, "Rule files in ", h("code", {}, path), " appear here too."),
  );
}

/**
 * A message with what it quotes in backticks set as code.
 * @param {string} message
 */
function withCode(message) {
  return message.split(/`([^`]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
}
