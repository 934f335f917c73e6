import { openDialog } from "../dialog.js";
import { dealsField } from "../dialogs/settings.js";
import { fill, h } from "../dom.js";
import { reasonFor } from "../notify.js";
import { changeSettings, settings } from "../settings.js";
import { newDeal } from "./deals.js";

/** @import { Table } from "../play/table.js" */

const ABOUT =
  "A winnable deal is one that the solver has won, with every card known. Its grade is the third of the game's " +
  "winnable deals that it falls in, by how far simple players get without peeking. A game of pure luck has no grades.";

/** @param {Table} table */
export function openWinnableDeals(table) {
  const fault = h("p", { class: "fault", role: "alert" });
  let chosen = settings.deals === "any" ? "winnable" : settings.deals;
  /** @param {unknown} error */
  const explain = (error) => fill(fault, reasonFor(error));

  /** @param {string} deals */
  function choose(deals) {
    chosen = deals;
    fill(fault);
    changeSettings({ deals }).catch(explain);
  }

  function deal() {
    choose(chosen);
    newDeal(table, undefined, (reason) => (reason ? fill(fault, reason) : dialog.close())).catch(explain);
  }

  const dialog = openDialog({
    title: "Winnable deals",
    body: [dealsField(chosen, choose), h("p", { class: "muted" }, ABOUT), fault],
    actions: [h("button", { type: "button", class: "primary", onclick: deal }, "New deal")],
    className: "narrow",
  });
}
