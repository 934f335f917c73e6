/**
 * A player's own table for one game. `#/play/klondike?deal=24&draw=1` opens it on that deal and rules,
 * `?deal=` on a new deal, `?draw=1` alone on a game under those rules, `?take-up=7` on a game that was set
 * aside, and `?revisit=7&moves=12` on that point of a past game. None of them costs the game that was on
 * the table.
 */

import { query as queryOf } from "../api.js";
import { newDeal } from "../coach/deals.js";
import { addCoach } from "../coach/panel.js";
import { fill, h } from "../dom.js";
import { later } from "../later.js";
import { reasonFor, toast } from "../notify.js";
import { addHelp, addUndo } from "../play/commands.js";
import { Table } from "../play/table.js";
import { remember } from "../remembered.js";
import { isHost } from "../role.js";
import { link } from "../router.js";
import { settings } from "../settings.js";
import { addBank } from "./bank.js";
import { addDealing, addGivingUp, chooseDeal } from "./commands.js";
import { addDaily } from "./daily.js";
import { addGuidedDeal } from "./guided.js";
import { addSetAside, dealName, isPlainPractice } from "./set-aside.js";
import { addWelcome, startAtLevel } from "./welcome.js";

/** @import { Visit } from "../router.js" */
/** @import { TableView } from "../types.js" */

/**
 * @param {Visit} visit
 * @param {TableView} view
 */
export function show({ root, params, query, signal }, view) {
  const path = `/tables/${encodeURIComponent(params.game)}`;
  const table = new Table({ root, path, view, signal, back: { href: link(), label: "All games" } });
  for (const add of [
    addDealing,
    addUndo,
    addGivingUp,
    addHelp,
    addCoach,
    addSharing,
    addDaily,
    addBank,
    addGuidedDeal,
    addSetAside,
    addDealLabel,
  ])
    add(table);
  remember("table", view.game);
  if (query.size) return dealAsAsked(table, query);
  addWelcome(table);
  // A table's first deal is the server's own, and may be any.
  if (view.seq === 0 && settings.deals !== "any") newDeal(table).catch((error) => toast(reasonFor(error)));
}

/**
 * @param {Table} table
 * @param {URLSearchParams} query
 */
function dealAsAsked(table, query) {
  const { deal, daily, "daily-puzzle": puzzle, revisit, moves, "take-up": aside, ...rules } = Object.fromEntries(query);
  const date = daily || puzzle;
  const isDate = !date || new Date(date).toJSON()?.slice(0, 10) === date;
  const isPastGame = !revisit || [revisit, moves].every((number) => /^\d{1,9}$/.test(number));
  if (!isDate) toast(`“${date}” is not a date. Write one as 2026-01-31.`);
  else if (!isPastGame) toast("This address names no past game.");
  else if (revisit) table.act({ type: "revisit", play: Number(revisit), moves: Number(moves) });
  else if (aside) table.act({ type: "take-up", play: Number(aside) });
  else if (daily) dealDaily(table, daily, query.get("level"));
  else if (puzzle) table.act({ type: "puzzle", date });
  else if (deal !== undefined || Object.entries(rules).some(([rule, value]) => table.view.rules[rule] !== value)) {
    table.act({ type: "deal", deal: deal || null, rules, visit: true });
  }
  if (date) addWelcome(table, { fromNextGame: true });
  // A reload must resume the game, and not deal it again.
  history.replaceState(null, "", link("play", table.view.game));
}

/**
 * @param {Table} table
 * @param {string} date
 * @param {string | null} level
 */
function dealDaily(table, date, level) {
  startAtLevel(
    table,
    table.view.guide?.levels.find(({ name }) => name === level),
  );
  table.act({ type: "daily", date, level });
}

/** @param {Table} table */
function addSharing(table) {
  table.addCommand({
    label: "Share",
    icon: "share",
    order: 72,
    run: async () => (await later(() => import("../dialogs/share.js"))).openShare(table.view),
  });
  table.addCommand({
    label: "Invent a variant",
    icon: "plus",
    order: 14,
    enabled: isHost,
    run: () => location.assign(link("invent", table.view.game) + queryOf(table.view.rules)),
  });
}

/** @param {Table} table */
function addDealLabel(table) {
  const button = h("button", { type: "button", class: "quiet", onclick: () => chooseDeal(table) });
  /** @type {string[]} kept through a pause, when there is no board */
  let houseRules = [];
  const update = () => {
    const { view } = table;
    const { board } = view;
    houseRules = board?.house_rules ?? houseRules;
    fill(
      button,
      [
        ...(isPlainPractice(view) ? ["Practice"] : []),
        view.guided === null ? dealName(view) : "Guided deal",
        ...houseRules,
      ].join(" · "),
    );
  };
  table.subtitle.append(button);
  table.addEventListener("view", update);
  update();
}
