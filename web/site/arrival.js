/** Says what a page is waiting for, while the engine is on its way. */

import { warn } from "../notify.js";
import { engineEvents } from "./engine.js";

const NOTICEABLE_MS = 1000;
const WORDS = "The rest of Patience is on its way. After this visit it needs no network.";

const timer = setInterval(() => {
  // A page is empty until it has its answers.
  if (document.querySelector("main > .page:empty")) warn(WORDS);
}, NOTICEABLE_MS);

engineEvents.addEventListener(
  "start",
  () => {
    clearInterval(timer);
    warn(null);
  },
  { once: true },
);
