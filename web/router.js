/** Shows the page that the address's `#/...` names. */

/**
 * @typedef {object} Visit
 * @property {HTMLElement} root an empty element, already on screen, for the page to fill
 * @property {Record<string, string>} params the values of the route's `:name` parts
 * @property {URLSearchParams} query what follows `?`
 * @property {AbortSignal} signal aborts when the page is left
 */
/** @typedef {{show: (visit: Visit) => void | Promise<void>}} Page */
/** @typedef {Record<string, (visit: Visit) => Promise<Page>>} Routes by pattern, such as "/play/:game" */

/**
 * @param {HTMLElement} outlet
 * @param {Routes} routes
 * @param {Promise<unknown>} ready no page shows before it, though the first loads meanwhile
 * @param {(root: HTMLElement, error: unknown) => void} showFailure
 */
export function startRouter(outlet, routes, ready, showFailure) {
  let leaving = new AbortController();
  /** The home page is long, and is come back to after every game. */
  let homeScroll = 0;

  async function follow() {
    leaving.abort();
    leaving = new AbortController();
    const { signal } = leaving;
    const root = Object.assign(document.createElement("div"), { className: "page", tabIndex: -1 });
    outlet.replaceChildren(root);
    window.scrollTo(0, 0);
    root.focus({ preventScroll: true });
    try {
      const { pathname, searchParams } = new URL(location.hash.slice(1) || "/", location.origin);
      const { load, params } = findRoute(routes, pathname);
      const visit = { root, params, query: searchParams, signal };
      const [page] = await Promise.all([load(visit), ready]);
      if (!signal.aborted) await page.show(visit);
      if (signal.aborted || pathname !== "/") return;
      window.scrollTo(0, homeScroll);
      signal.addEventListener("abort", () => {
        homeScroll = window.scrollY;
      });
    } catch (error) {
      if (!signal.aborted) showFailure(root, error);
    }
  }

  window.addEventListener("hashchange", follow);
  follow();
}

/**
 * @param {Routes} routes
 * @param {string} path
 */
function findRoute(routes, path) {
  for (const [pattern, load] of Object.entries(routes)) {
    const match = new RegExp(`^${pattern.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`).exec(path);
    if (!match) continue;
    const parts = Object.entries(match.groups ?? {});
    return { load, params: Object.fromEntries(parts.map(([name, part]) => [name, decoded(part)])) };
  }
  throw new Error("There is no page at this address.");
}

/**
 * A part with a stray "%" is left as it is, for its page to refuse in its own words.
 * @param {string} part
 */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/**
 * A link to a page: `link("play", game)` is "#/play/klondike".
 * @param {...(string | number)} parts
 */
export function link(...parts) {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

/** @param {string} [title] of the page; the home page has none */
export function setTitle(title) {
  document.title = title ? `${title} · Patience` : "Patience";
}
