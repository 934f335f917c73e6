/** Makes the links that `address` gave save their files. */

import { saveFile } from "../files.js";
import { reasonFor, toast } from "../notify.js";
import { ask } from "./engine.js";
import { DOWNLOAD } from "./transport.js";

/** @param {string} address */
async function download(address) {
  const { file, body } = await ask({ method: "GET", address });
  const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(body);
  if (!file) throw new Error(JSON.parse(text).error);
  saveFile(file, text);
}

document.addEventListener("click", (event) => {
  const href = /** @type {Element} */ (event.target).closest("a")?.getAttribute("href");
  if (!href?.startsWith(DOWNLOAD)) return;
  event.preventDefault();
  download(href.slice(DOWNLOAD.length)).catch((error) => toast(reasonFor(error)));
});
