/** What a table adds for a daily deal or puzzle. */

import { query } from "../api.js";
import { fill, h } from "../dom.js";
import { later } from "../later.js";
import { announceAside } from "../notify.js";
import { link } from "../router.js";
import { changeSettings, settings } from "../settings.js";

/** @import { Table } from "../play/table.js" */
/** @import { TableView } from "../types.js" */

const DAILIES_REMEMBERED = 3;
const PUZZLE = "Only one move here wins. Find it, then finish the game.";

/** @param {Table} table */
export function addDaily(table) {
  const task = h("section", { class: "strip puzzle", "aria-label": "Puzzle" }, h("p", {}, PUZZLE));
  const award = h("p", { class: "award" });
  let hasEnded = false;

  function follow() {
    const { daily, deal, moves, status } = table.view;
    if (daily && deal) remember(table.view);
    if (!daily || deal || moves > 0) task.remove();
    else if (!task.isConnected) {
      table.aside.append(task);
      announceAside(PUZZLE);
    }
    const isDone = daily !== null && (status === "won" || status === "ended");
    if (!isDone) award.remove();
    // The result stands without its medal.
    else if (!hasEnded) showMedal().catch(() => {});
    hasEnded = isDone;
  }

  async function showMedal() {
    const { view, signal } = table;
    fill(award);
    table.remarks.append(award);
    const words = await (await later(() => import("../daily/award.js"))).awardFor(view, signal);
    if (view.play !== table.view.play) return;
    fill(award, words);
    announceAside(award.textContent);
  }

  table.addCommand({
    label: "Daily calendar",
    icon: "calendar",
    order: 5,
    notices: ["won", "ended"],
    enabled: ({ daily }) => daily !== null,
    run: () => {
      const { game, deal, daily: date, level } = table.view;
      location.assign(deal ? link("daily", game) + query({ date, level }) : link("daily-puzzle") + query({ date }));
    },
  });
  // A restart counts as an undo, so it cannot earn a better medal.
  table.addCommand({
    label: "Play again",
    icon: "restart",
    order: 6,
    notices: ["won", "ended"],
    enabled: ({ daily, status }) => daily !== null && (status === "won" || status === "ended"),
    run: () => {
      const { daily: date, deal, level } = table.view;
      if (date) table.act(deal ? { type: "daily", date, level } : { type: "puzzle", date });
    },
  });
  table.addEventListener("view", follow);
  follow();
}

/**
 * The home page offers tomorrow's deal of the same game and level.
 * @param {TableView} view
 */
function remember({ game, level }) {
  if (settings.dailies.includes(game) && (level === null || settings.levels[game] === level)) return;
  const dailies = [...new Set([game, ...settings.dailies])].slice(0, DAILIES_REMEMBERED);
  changeSettings({ dailies, levels: { ...settings.levels, ...(level && { [game]: level }) } }).catch(() => {});
}
