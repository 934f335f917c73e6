/** Fetches all of a page's files at once, from index.html's lists. It runs first, so it imports nothing. */

/** @typedef {"home" | "table"} Part */

/** @param {Part} part */
export function preload(part) {
  const list = /** @type {HTMLTemplateElement} */ (document.getElementById(`${part}-files`));
  document.head.append(list.content);
}

if (location.hash.startsWith("#/play/")) preload("table");
else if (location.hash.length <= "#/".length) preload("home");
