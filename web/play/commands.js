/** The commands of a table, in sets, so that a page can add those that suit it. */

import { newDeal } from "../coach/deals.js";
import { link } from "../router.js";

/** @import { TableView } from "../types.js" */
/** @import { Table } from "./table.js" */

/** @param {TableView} view */
export const isInPlay = ({ status }) => status === "playing" || status === "dead-end";

/** @param {Table} table */
export function addUndo(table) {
  /** @param {TableView} view */
  const canUndo = (view) => view.can_undo;
  /** @param {TableView} view */
  const canRedo = (view) => view.can_redo;
  table.addCommand({
    label: "Undo",
    icon: "undo",
    toolbar: "always",
    order: 20,
    keys: ["U", "Ctrl+Z"],
    notices: ["dead-end"],
    enabled: canUndo,
    run: () => table.act({ type: "undo" }, { when: canUndo }),
  });
  table.addCommand({
    label: "Redo",
    icon: "redo",
    toolbar: "always",
    order: 21,
    keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
    enabled: canRedo,
    run: () => table.act({ type: "redo" }, { when: canRedo }),
  });
}

/**
 * The rules, the settings and the keys, which every table has.
 * @param {Table} table
 */
export function addHelp(table) {
  table.addCommand({
    label: "Rules",
    icon: "rules",
    toolbar: "always",
    order: 70,
    run: async () => (await import("../learn/how-to-play.js")).openHowToPlay(table.view.game, table.view.rules),
  });
  table.addCommand({
    label: "Settings",
    icon: "settings",
    toolbar: "wide",
    order: 80,
    run: async () => (await import("../dialogs/settings.js")).openSettings(),
  });
  table.addCommand({
    label: "Keys",
    icon: "keyboard",
    order: 90,
    keys: ["?"],
    run: async () => (await import("../dialogs/keys.js")).openKeys(table.shortcuts),
  });
}

/**
 * What a player on their own may do: deal, start again, change the rules and stop the clock.
 * @param {Table} table
 */
export function addDealing(table) {
  table.addCommand({
    label: "New deal",
    icon: "new-deal",
    toolbar: "always",
    order: 10,
    keys: ["N"],
    notices: ["won", "dead-end", "ended"],
    run: () => newDeal(table),
  });
  table.addCommand({
    label: "Restart",
    icon: "restart",
    toolbar: "wide",
    order: 11,
    notices: ["dead-end", "ended"],
    enabled: ({ moves, status }) => moves > 0 && status !== "paused",
    run: () => table.act({ type: "restart" }),
  });
  table.addCommand({ label: "Deal by number", icon: "search", order: 12, run: () => chooseDeal(table) });
  table.addCommand({
    label: "House rules",
    icon: "edit",
    order: 13,
    run: async () => (await import("../dialogs/house-rules.js")).openHouseRules(table),
  });
  table.addCommand({
    label: "Resume",
    icon: "play",
    order: 0,
    notices: ["paused"],
    enabled: ({ status }) => status === "paused",
    run: () => table.act({ type: "resume" }),
  });
  table.addCommand({
    label: "Pause",
    icon: "pause",
    toolbar: "wide",
    order: 60,
    keys: ["P"],
    enabled: isInPlay,
    run: () => {
      if (table.view.status === "paused") table.act({ type: "resume" });
      else table.act({ type: "pause" }, { when: isInPlay });
    },
  });
  table.addCommand({
    label: "Statistics",
    icon: "statistics",
    order: 75,
    notices: ["won", "ended"],
    run: () => location.assign(link("history", table.view.game)),
  });
}

/** @param {Table} table */
export function addGivingUp(table) {
  table.addCommand({
    label: "End the game here",
    icon: "check",
    order: 61,
    enabled: (view) => isInPlay(view) && view.moves > 0,
    run: () => table.act({ type: "give-up" }, { when: isInPlay }),
  });
}

/** @param {Table} table */
export async function chooseDeal(table) {
  (await import("../dialogs/deal.js")).openDealByNumber(table);
}
