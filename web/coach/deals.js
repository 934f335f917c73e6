/** New deals of the kind that the player has chosen: any, or proven winnable. */

import { post, request } from "../api.js";
import { dismissToast, toast } from "../notify.js";
import { settings, settingsEvents } from "../settings.js";

/** @import { Table } from "../play/table.js" */
/** @import { DealOrder, WinnableDeal } from "../types.js" */
/** @import { Step } from "../play/session.js" */

/** A deal that comes sooner needs no word about the wait. */
const PATIENCE_MS = 300;

/**
 * @param {Table} table
 * @param {DealOrder["rules"]} [rules] by default the player's own
 * @param {Step["settled"]} [settled]
 */
export async function newDeal(table, rules, settled) {
  if (settings.deals === "any") table.act({ type: "deal", rules }, { settled });
  else await winnableDeal(table, rules, settled);
}

/** @type {typeof newDeal} */
export async function winnableDeal(table, rules, settled) {
  const timer = setTimeout(() => toast("Looking for a winnable deal"), PATIENCE_MS);
  try {
    /** @type {WinnableDeal} */
    const { deal } = await post(route(table), order(rules ?? nextRules(table)), { signal: table.signal });
    dismissToast();
    table.act({ type: "deal", deal, rules }, { settled });
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Has the server find the next winnable deals before they are asked for.
 * @param {Table} table
 */
export function keepDealsInStock(table) {
  let ordered = "";
  const prepare = () => {
    const wanted = order(nextRules(table));
    if (settings.deals === "any" || JSON.stringify(wanted) === ordered) return;
    ordered = JSON.stringify(wanted);
    // Any trouble is told when a deal is asked for.
    request("PUT", route(table), wanted).catch(() => {});
  };
  table.addEventListener("view", prepare);
  settingsEvents.addEventListener("change", prepare, { signal: table.signal });
  prepare();
}

/** @param {Table} table */
function route(table) {
  return `/games/${encodeURIComponent(table.view.game)}/winnable`;
}

/**
 * @param {DealOrder["rules"]} rules
 * @returns {DealOrder}
 */
function order(rules) {
  const grade = /** @type {const} */ (["easy", "medium", "hard"]).find((grade) => grade === settings.deals);
  return { rules, grade: grade ?? null };
}

/** @param {Table} table */
function nextRules({ view }) {
  return view.next_rules ?? view.rules;
}
