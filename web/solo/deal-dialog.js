import { openDialog } from "../dialog.js";
import { h } from "../dom.js";

/** @import { Table } from "../play/table.js" */

/** @param {Table} table */
export function openDealByNumber(table) {
  const input = h("input", {
    name: "deal",
    value: table.view.deal,
    required: true,
    autofocus: true,
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    "aria-describedby": "deal-note deal-fault",
  });
  const fault = h("p", { id: "deal-fault", class: "fault", role: "alert" });

  /** @param {SubmitEvent} event */
  function deal(event) {
    event.preventDefault();
    const number = input.value.trim();
    table.act({ type: "deal", deal: number, visit: number === table.view.deal }, { settled });
  }

  /** @param {string | null} reason */
  function settled(reason) {
    if (!reason) return dialog.close();
    input.ariaInvalid = "true";
    fault.textContent = reason;
  }

  const note = "1 to 32000 are the Windows FreeCell shuffles, and ms1000000 goes on from there. Others match PySolFC.";
  const form = h(
    "form",
    { id: "deal-form", onsubmit: deal },
    h("label", { class: "field" }, "Deal number", input),
    h("p", { id: "deal-note", class: "muted" }, note),
    fault,
  );
  const actions = [h("button", { type: "submit", form: form.id, class: "primary" }, "Deal")];
  const dialog = openDialog({ title: "Deal by number", body: form, actions, className: "narrow" });
  input.select();
}
