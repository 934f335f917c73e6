/** The commands that any table may have, in sets, so that a page can add those that suit it. */

import { later } from "../later.js";
import { toast } from "../notify.js";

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
    repeats: true,
    enabled: canUndo,
    run: () =>
      table.stage.session.perform({
        read: (before) => (canUndo(before) ? { action: { type: "undo" }, settled: afterUndo(table, before) } : null),
      }),
  });
  table.addCommand({
    label: "Redo",
    icon: "redo",
    toolbar: "always",
    order: 21,
    keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
    repeats: true,
    enabled: canRedo,
    run: () => table.act({ type: "redo" }, { when: canRedo }),
  });
}

/**
 * An undo past the start of a game changes every card, which must not pass without a word.
 * @param {Table} table
 * @param {TableView} before
 * @returns {(refusal: string | null) => void}
 */
function afterUndo(table, before) {
  return (refusal) => {
    if (refusal) toast(refusal);
    else if (table.view.play !== before.play) toast("Your last game is back. Redo returns to the new one.");
  };
}

/**
 * Finding a card, the rules, the settings and the keys, which every table has.
 * @param {Table} table
 */
export function addHelp(table) {
  const learnByPlaying = () => (table.view.has_guide ? () => table.act({ type: "guided-deal" }) : null);
  table.addCommand({
    label: "Find a card",
    icon: "search",
    order: 40,
    keys: ["/"],
    enabled: ({ board }) => board !== null,
    run: async () => (await later(() => import("./find-dialog.js"))).openFind(table.stage),
  });
  table.addCommand({
    label: "Rules",
    icon: "rules",
    toolbar: "always",
    order: 70,
    run: async () =>
      (await later(() => import("../learn/how-to-play.js"))).openHowToPlay(`${table.path}/rules`, learnByPlaying()),
  });
  table.addCommand({
    label: "Settings",
    icon: "settings",
    toolbar: "wide",
    order: 80,
    run: async () => (await later(() => import("../dialogs/settings.js"))).openSettings(),
  });
  table.addCommand({
    label: "Keys",
    icon: "keyboard",
    order: 90,
    keys: ["?"],
    run: async () => (await later(() => import("./keys-dialog.js"))).openKeys(table.shortcuts),
  });
}
