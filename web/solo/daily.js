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
  /** Each showing waits for the one before, so that the newest stands. */
  let showing = Promise.resolve();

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
    else if (!award.parentNode) {
      fill(award);
      table.remarks.append(award);
      showMedal();
    }
  }

  function showMedal() {
    // The result stands without its medal.
    if (award.parentNode) showing = showing.then(fillMedal).catch(() => {});
  }

  async function fillMedal() {
    const { view, signal } = table;
    const before = award.textContent;
    const words = await (await later(() => import("../daily/award.js"))).awardFor(view, signal);
    if (view.play !== table.view.play) return;
    fill(award, words);
    if (award.textContent !== before) announceAside(award.textContent);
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
  // Par takes some seconds, and may turn silver to gold.
  table.addEventListener("par", showMedal);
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
