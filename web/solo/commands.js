/** The commands that a player has on their own, and not in a match. */

import { newDeal } from "../coach/deals.js";
import { later } from "../later.js";
import { isInPlay } from "../play/commands.js";
import { undealtWarning } from "../play/ending.js";
import { link } from "../router.js";

/** @import { Table } from "../play/table.js" */

/**
 * Dealing, starting again, changing the rules and stopping the clock.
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
    // A day that is over is played again as a fresh attempt.
    suitsNotice: ({ daily, status }) => !daily || status !== "ended",
    enabled: ({ moves, status }) => moves > 0 && status !== "paused",
    run: () => table.act({ type: "restart" }),
  });
  table.addCommand({ label: "Deal by number", icon: "search", order: 12, run: () => chooseDeal(table) });
  table.addCommand({
    label: "House rules",
    icon: "edit",
    order: 13,
    run: async () => (await later(() => import("./house-rules-dialog.js"))).openHouseRules(table),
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
    // Which of the two it is can be told only when its turn comes.
    run: () =>
      table.stage.session.perform({
        read: (view) => {
          if (view.status === "paused") return { action: { type: "resume" } };
          return isInPlay(view) ? { action: { type: "pause" } } : null;
        },
      }),
  });
  table.addCommand({
    label: "Statistics",
    icon: "statistics",
    order: 75,
    notices: ["won", "ended"],
    suitsNotice: ({ daily }) => !daily,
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
    run: async () => {
      const end = () => table.act({ type: "give-up" }, { when: isInPlay });
      const warning = undealtWarning(table.view);
      if (!warning) return end();
      const { confirmFirst } = await later(() => import("../dialogs/confirm.js"));
      confirmFirst({ title: "End the game here?", warning, label: "End it" }, end);
    },
  });
}

/** @param {Table} table */
export async function chooseDeal(table) {
  (await later(() => import("./deal-dialog.js"))).openDealByNumber(table);
}
