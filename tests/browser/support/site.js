import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** What `./site --quick` built, or the folder that $PATIENCE_SITE names. */
export const SITE = process.env.PATIENCE_SITE ?? fileURLToPath(new URL("../../../target/site-quick", import.meta.url));

const KINDS = {
  ".bin": "application/octet-stream",
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** By browser context. */
const visited = new WeakMap();

/** A plain host of static files. */
export class Site {
  /** The name of each file that was asked for. */
  asked = [];
  /** A test may put another version here, or hold a file back. */
  read = (name) => readFile(join(SITE, name));
  headers = {};
  #http = createServer((request, response) => this.#answer(request, response));
  #port = 0;

  constructor(path = "/") {
    this.path = path;
  }

  get origin() {
    return `http://127.0.0.1:${this.#port}`;
  }

  get address() {
    return this.origin + this.path;
  }

  /** Starts it: after a `stop`, on the same port. */
  async start() {
    await once(this.#http.listen(this.#port, "127.0.0.1"), "listening");
    this.#port = this.#http.address().port;
    return this;
  }

  stop() {
    this.#http.close().closeAllConnections();
  }

  dispose() {
    this.stop();
  }

  /** Has `Table` ask this site, and not a server, in a context's pages. */
  receive(context) {
    visited.set(context, this);
    return context;
  }

  async #answer({ url }, response) {
    const { pathname } = new URL(url, this.origin);
    const name = pathname.slice(this.path.length) || "index.html";
    this.asked.push(name);
    const contents = pathname.startsWith(this.path) && (await this.read(name).catch(() => null));
    if (contents) response.writeHead(200, { "content-type": KINDS[extname(name)], ...this.headers }).end(contents);
    else response.writeHead(404).end();
  }
}

export function isOnSite(page) {
  return visited.has(page.context());
}

/** Calls a route in the page's own Worker. */
export async function askSite(page, method, path, data) {
  const { address } = visited.get(page.context());
  // Its query makes the test's next address load afresh, as it would from a blank page.
  if (!page.url().startsWith(address)) await page.goto(`${address}?asking#/nowhere`);
  return page.evaluate(
    async ([method, path, data]) => {
      const { request } = await import(document.querySelector("script[type=module]").src);
      return request(method, path, typeof data === "string" ? new Blob([data]) : data);
    },
    [method, path, data],
  );
}
