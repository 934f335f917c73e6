/** Asks the browser to keep the player's games, and tells the player when it does not. */

import { warn } from "../notify.js";
import { actionOf, engineEvents } from "./engine.js";

/** @import { Trouble } from "./messages.js" */

const PLAY_ON = "You can play, but nothing is kept if this tab closes or reloads. History can export your games.";

/** @type {Record<Trouble, string>} */
const TROUBLES = {
  refused: `This browser gives Patience no storage here. ${PLAY_ON}`,
  full: `This browser’s storage is full. ${PLAY_ON}`,
  unreadable: `Your stored games could not be opened, and were left untouched. ${PLAY_ON}`,
  "other-tab": "Waiting for another tab of Patience. If this lasts, close that one.",
};

engineEvents.addEventListener("trouble", (event) => {
  const { trouble, cause } = /** @type {CustomEvent<{trouble: Trouble | null, cause?: string}>} */ (event).detail;
  if (cause) console.warn(cause);
  warn(trouble && TROUBLES[trouble], { canDismiss: true });
});

// Firefox puts the question to the player, who is better asked once there is a move to keep.
engineEvents.addEventListener("answer", function askToPersist(event) {
  if (actionOf(event) === "move") {
    engineEvents.removeEventListener("answer", askToPersist);
    navigator.storage?.persist?.().catch(() => {});
  }
});
