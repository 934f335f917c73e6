import { newDeal } from "../coach/deals.js";
import { openDialog } from "../dialog.js";
import { houseRuleFields } from "../dialogs/house-rule-fields.js";
import { fill, h } from "../dom.js";
import { reasonFor } from "../notify.js";

/** @import { Table } from "../play/table.js" */

/**
 * Offers a new deal, or the same deal again, under other house rules.
 * @param {Table} table
 */
export async function openHouseRules(table) {
  const { game, rules, deal } = table.view;
  const { element, fault, any, choices } = await houseRuleFields(game, rules, table.signal);
  const asOpened = JSON.stringify(choices());
  const isUnchanged = () => JSON.stringify(choices()) === asOpened;

  /**
   * @param {string} label
   * @param {string} [number]
   */
  function dealButton(label, number) {
    /** @param {string | null} reason */
    const settled = (reason) => (reason ? fill(fault, reason) : dialog.close());
    const onclick = () =>
      number
        ? table.act({ type: "deal", deal: number, rules: choices(), visit: isUnchanged() }, { settled })
        : newDeal(table, choices(), settled).catch((error) => settled(reasonFor(error)));
    return h("button", { type: "button", class: !number && "primary", onclick }, label);
  }

  const dialog = openDialog({
    title: "House rules",
    body: element,
    actions: any ? [deal && dealButton("Same cards", deal), dealButton("New deal")] : [],
  });
}
