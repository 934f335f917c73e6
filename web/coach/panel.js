/** The coach at a player's own table: its strip under the cards, and its commands. */

import { h } from "../dom.js";
import { later } from "../later.js";
import { isInPlay } from "../play/commands.js";
import { link } from "../router.js";
import { settings } from "../settings.js";
import { keepDealsInStock } from "./deals.js";
import { Hints } from "./hints.js";
import { addPar } from "./par.js";
import { Status } from "./status.js";

/** @import { Table } from "../play/table.js" */

/** @param {Table} table */
export function addCoach(table) {
  const hints = new Hints(table);
  const status = new Status(table, () => hints.showLine());
  table.aside.append(h("section", { class: "coach", "aria-label": "Coach" }, status.element, hints.element));
  keepDealsInStock(table);
  addPar(table);

  table.addCommand({
    label: "Hint",
    icon: "hint",
    toolbar: "always",
    order: 30,
    keys: ["H"],
    enabled: isInPlay,
    run: () => hints.give(settings.hints === "fair"),
  });
  table.addCommand({
    label: "Fair advice",
    icon: "help",
    order: 31,
    keys: ["A"],
    enabled: isInPlay,
    run: () => hints.give(true),
  });
  table.addCommand({ label: "Show me", icon: "play", order: 32, enabled: isInPlay, run: () => hints.showLine() });
  table.addCommand({
    label: "Review",
    icon: "timeline",
    order: 33,
    notices: ["won", "dead-end", "ended"],
    enabled: ({ moves, status }) => moves > 0 && status !== "paused",
    run: () => location.assign(link("review", table.view.play)),
  });
  table.addCommand({
    label: "Winnable deals",
    icon: "trophy",
    order: 12,
    run: async () => (await later(() => import("./deals-dialog.js"))).openWinnableDeals(table),
  });
  table.shortcuts.push(
    { keys: ["G"], does: "Play the hint", run: () => hints.step() },
    { keys: ["W"], does: "Say whether the game is winnable", run: () => status.say() },
  );
}
