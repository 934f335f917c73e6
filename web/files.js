import { h } from "./dom.js";

/** A browser needs a moment to begin a download from an object's address. */
const DOWNLOAD_MS = 10_000;

/**
 * Has the browser save some text as a file.
 * @param {string} name
 * @param {string} text
 */
export function saveFile(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
