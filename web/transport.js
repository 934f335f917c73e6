/** Carries one request to the server. The site is built with site/transport.js in its place. */

export const HAS_SERVER = true;

/** How long a request may go unanswered before the server counts as away. */
const SILENCE_MS = 30_000;
/** A file gets longer, at the slowest pace that the server puts up with. */
const MS_A_BYTE = 1;
/** What a proxy answers while the server behind it is down. */
const GATEWAY_STATUSES = [502, 503, 504];

/** @typedef {{status: number, isJson: boolean, text: string}} Reply */

/**
 * The address of a route, for a link that downloads it.
 * @param {string} path under /api/v1
 */
export function address(path) {
  return `/api/v1${path}`;
}

/**
 * @param {string} method
 * @param {string} path under /api/v1
 * @param {unknown} body a `Blob` goes as it is, anything else as JSON
 * @param {{signal?: AbortSignal, keepalive?: boolean}} options
 * @returns {Promise<Reply | null>} null if the server is away
 */
export async function send(method, path, body, { signal, keepalive }) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const silence = AbortSignal.timeout(SILENCE_MS + (body instanceof Blob ? body.size * MS_A_BYTE : 0));
  try {
    const response = await fetch(address(path), {
      method,
      headers: isJson ? { "content-type": "application/json" } : {},
      body: isJson ? JSON.stringify(body) : /** @type {Blob | undefined} */ (body),
      signal: signal ? AbortSignal.any([signal, silence]) : silence,
      keepalive,
    });
    const { status, headers } = response;
    if (GATEWAY_STATUSES.includes(status)) return null;
    return { status, isJson: /json/.test(headers.get("content-type") ?? ""), text: await response.text() };
  } catch {
    return null;
  }
}
