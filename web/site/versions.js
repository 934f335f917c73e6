/** Has the site kept for use with no network, and moves to a new version between games. */

import { actionOf, ask, engineEvents } from "./engine.js";

const HEAD_START_MS = 2000;
const OFFER_EVERY_MS = 1500;

/** @param {ServiceWorkerRegistration} registration */
function followVersions(registration) {
  const isAtHome = () => /^(#\/?)?$/.test(location.hash) && !document.querySelector("dialog");
  const offerToMove = () => registration.waiting?.postMessage(null);

  // The first version to take charge is the one that is running.
  let hadVersion = registration.active !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    if (hadVersion) location.reload();
    hadVersion = true;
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
  if (!navigator.serviceWorker.controller) await new Promise((resume) => setTimeout(resume, HEAD_START_MS));
  followVersions(await navigator.serviceWorker.register("service-worker.js"));
}

// A private window may refuse, and still works online.
register().catch(console.warn);
