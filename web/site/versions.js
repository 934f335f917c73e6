/** Has the site kept for use with no network, and moves to a new version between games. */

import { actionOf, ask, engineEvents } from "./engine.js";

const HEAD_START_MS = 2000;
const RETRY_MS = 3000;
const OFFER_EVERY_MS = 1500;

/** A reload would lose the games of a tab that cannot store them. */
let canReload = true;
engineEvents.addEventListener("trouble", (event) => {
  if (["refused", "full"].includes(/** @type {CustomEvent} */ (event).detail.trouble)) canReload = false;
});

/** @param {ServiceWorkerRegistration} registration */
function followVersions(registration) {
  const isAtHome = () => /^(#\/?)?$/.test(location.hash) && !document.querySelector("dialog");
  const offerToMove = () => canReload && registration.waiting?.postMessage(null);

  // The first version to take charge is the one that is running.
  const running = registration.active;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (navigator.serviceWorker.controller !== running) location.reload();
  });
  // Not at once on coming home: a browser puts the move off while the old version is still serving files.
  setInterval(() => isAtHome() && offerToMove(), OFFER_EVERY_MS);
  engineEvents.addEventListener("answer", (event) => actionOf(event) === "deal" && offerToMove());
  // An installed site may stay open for weeks. With no network, there is nothing to find.
  document.addEventListener("visibilitychange", () => document.hidden || registration.update().catch(() => {}));
}

/** On a first visit, the rest of the site waits until the player has had time to open a game. */
async function register() {
  await ask({ method: "GET", address: "/session" });
  if (!navigator.serviceWorker.controller) await delay(HEAD_START_MS);
  const claimed = new Promise((resume) => navigator.serviceWorker.addEventListener("controllerchange", resume));
  // The network may drop before all of it has come.
  for (; ; await Promise.race([claimed, delay(RETRY_MS)])) {
    const registration = await navigator.serviceWorker.register("service-worker.js").catch((error) => {
      if (!(error instanceof TypeError)) throw error;
    });
    if (registration?.active) return followVersions(registration);
  }
}

/** @param {number} milliseconds */
function delay(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

// A private window may refuse, and still works online.
register().catch(console.warn);
