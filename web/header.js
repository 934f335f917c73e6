import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */

/**
 * The top of a page that is reached from another.
 * @param {string} title
 * @param {{href: string, label: string}} back
 * @param {Child[]} actions
 */
export function pageHeader(title, { href, label }, actions) {
  return h(
    "header",
    { class: "page-header" },
    h("a", { class: "button quiet", href, "aria-label": label }, icon("back")),
    h("h1", {}, title),
    h("div", { class: "actions" }, actions),
  );
}
