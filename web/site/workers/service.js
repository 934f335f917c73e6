/** The service worker. It keeps one whole version of the site, and gives the page nothing from any other. */

import { unpacked } from "./module.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE_PREFIX = `patience ${scope} `;
const CACHE = CACHE_PREFIX + RELEASE.version;

/** A file that is not the one that was built fails the installation, which the browser tries again later. */
async function keepFiles() {
  const cache = await caches.open(CACHE);
  const requests = Object.entries(RELEASE.files).map(([name, integrity]) => new Request(name, { integrity }));
  const isModule = (/** @type {Request} */ { url }) => url.endsWith(".bin");
  await cache.addAll(requests.filter((request) => !isModule(request)));
  for (const request of requests.filter(isModule)) await cache.put(request, unpacked(await fetch(request)));
}

async function dropOlderVersions() {
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/** Another tab may be in the middle of a game, and would lose the files of its version. */
async function takeOverIfAlone() {
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => isIndex(url)).length <= 1) await worker.skipWaiting();
}

/** @param {string} url */
function isIndex(url) {
  return [scope, `${scope}index.html`].includes(url.replace(/[?#].*/, ""));
}

/** @param {Request} request */
async function respond(request) {
  if (isIndex(request.url)) return new Response(RELEASE.index, { headers: { "content-type": "text/html" } });
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.oninstall = (event) => event.waitUntil(keepFiles());
worker.onactivate = (event) => event.waitUntil(dropOlderVersions().then(() => worker.clients.claim()));
worker.onmessage = (event) => event.waitUntil(takeOverIfAlone());
worker.onfetch = (event) => event.respondWith(respond(event.request));
