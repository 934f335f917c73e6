/** The Worker's WebAssembly. It is published compressed, since not every host would compress it. */
export async function fetchModule() {
  const { ok, body, status } = await fetch(MODULE);
  if (!ok || !body) throw new Error(`${MODULE} gave status ${status}`);
  const headers = { "content-type": "application/wasm" };
  return new Response(body.pipeThrough(new DecompressionStream("gzip")), { headers });
}
