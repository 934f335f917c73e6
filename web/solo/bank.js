/** The running bank of a game that is played for stakes. */

import { get } from "../api.js";

/** @import { Table } from "../play/table.js" */
/** @import { Bank } from "../types.js" */

/** @param {Table} table */
export function addBank(table) {
  /** @type {number | null} */
  let askedFor = null;
  /** @type {Bank | null} */
  let bank = null;

  function show() {
    const { for_stakes, practice, score } = table.view;
    if (!for_stakes) table.gauges.extras.delete("Bank");
    else table.gauges.extras.set("Bank", bank ? String(bank.others + (practice ? 0 : score)) : "…");
    table.gauges.update();
  }

  async function follow() {
    const { play, for_stakes } = table.view;
    const isNew = play !== askedFor;
    if (isNew) [askedFor, bank] = [play, null];
    if (isNew || for_stakes) show();
    if (!isNew || !for_stakes) return;
    const answer = await get(`/plays/${play}/bank`, { signal: table.signal }).catch(() => null);
    if (play !== askedFor) return;
    bank = answer;
    show();
  }

  table.addEventListener("view", follow);
  follow();
}
