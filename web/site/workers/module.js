/** WebAssembly is published in xz, which is a fifth smaller than gzip. The service worker keeps it unpacked. */

import { XzReadableStream } from "xz-decompress";

const WASM = "application/wasm";

/** @param {Response} response */
export function unpacked(response) {
  const { ok, body, status, url, headers } = response;
  if (!ok || !body) throw new Error(`${url} gave status ${status}`);
  if (headers.get("content-type") === WASM) return response;
  return new Response(new XzReadableStream(body), { headers: { "content-type": WASM } });
}
