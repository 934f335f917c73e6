/** A player's own table for one game. `#/play/klondike?deal=24&draw=1` opens it on that deal and rules. */

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { link } from "../router.js";
import { addDealing, addGivingUp, addHelp, addUndo, chooseDeal } from "./commands.js";
import { Table } from "./table.js";

/** @import { Visit } from "../router.js" */
/** @import { TableView } from "../types.js" */

/** @param {Visit} visit */
export async function show({ root, params, query, signal }) {
  const path = `/tables/${encodeURIComponent(params.game)}`;
  /** @type {TableView} */
  const view = await get(path, { signal });
  const table = new Table({ root, path, view, signal, back: { href: link(), label: "All games" } });
  for (const add of [addDealing, addUndo, addGivingUp, addHelp, addDealLabel]) add(table);
  if (query.size) dealAsAsked(table, query);
}

/**
 * @param {Table} table
 * @param {URLSearchParams} query
 */
function dealAsAsked(table, query) {
  const { deal, ...rules } = Object.fromEntries(query);
  table.act({ type: "deal", deal, rules });
  // A reload must resume the game, and not deal it again.
  history.replaceState(null, "", link("play", table.view.game));
}

/** @param {Table} table */
function addDealLabel(table) {
  const button = h("button", { type: "button", class: "quiet", onclick: () => chooseDeal(table) });
  const update = () => {
    const { deal, board } = table.view;
    if (board) fill(button, [deal ? `Deal ${deal}` : "Set position", ...board.house_rules].join(" · "));
  };
  table.subtitle.append(button);
  table.addEventListener("view", update);
  update();
}
