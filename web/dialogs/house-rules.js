import { get, query } from "../api.js";
import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { reasonFor } from "../notify.js";
import { capitalised } from "../text.js";
import { choiceField, switchField } from "./fields.js";

/** @import { Table } from "../play/table.js" */
/** @import { GameSheet, HouseRule } from "../types.js" */

/**
 * Offers a new deal, or the same deal again, under other house rules.
 * @param {Table} table
 */
export async function openHouseRules(table) {
  const { game, rules, deal } = table.view;
  /** @type {(choices: Record<string, string>) => Promise<GameSheet>} */
  const sheetFor = (choices) => get(`/games/${encodeURIComponent(game)}${query(choices)}`, { signal: table.signal });
  let { house_rules: offered } = await sheetFor(rules);
  // Only departures are sent, because one rule can change another's default.
  let choices = Object.fromEntries(
    offered.filter((rule) => rule.value !== rule.default).map(({ name, value }) => [name, value]),
  );
  const fields = h("div");
  const fault = h("p", { class: "fault", role: "alert" });

  /** @param {Record<string, string>} next */
  async function choose(next) {
    choices = next;
    try {
      const { house_rules: answer } = await sheetFor(next);
      if (choices !== next) return;
      const before = offered;
      offered = answer;
      fault.textContent = "";
      answer.forEach((rule, index) => {
        const wasImplied = !(rule.name in next) && rule.value !== before[index].value;
        if (wasImplied) fields.children[index].replaceWith(field(rule));
      });
    } catch (error) {
      fault.textContent = reasonFor(error);
    }
  }

  /** @param {HouseRule} rule */
  function field({ name, label, about, values, value }) {
    /** @param {string} chosen */
    const pick = (chosen) => choose({ ...choices, [name]: chosen });
    if (values.length === 2 && values.includes("yes") && values.includes("no")) {
      return switchField(label, value === "yes", (checked) => pick(checked ? "yes" : "no"), about);
    }
    const ordered = values.toSorted((a, b) => (Number(a) || 0) - (Number(b) || 0));
    const options = ordered.map((value) => ({ value, label: capitalised(value.replaceAll("-", " ")) }));
    return choiceField(label, options, value, pick, about);
  }

  /**
   * @param {string} label
   * @param {string} [number]
   */
  function dealButton(label, number) {
    /** @param {string | null} reason */
    const settled = (reason) => (reason ? fill(fault, reason) : dialog.close());
    const onclick = () => table.act({ type: "deal", deal: number, rules: choices }, { settled });
    return h("button", { type: "button", class: !number && "primary", onclick }, label);
  }

  fill(fields, offered.length ? offered.map(field) : h("p", {}, "This game has no house rules."));
  const dialog = openDialog({
    title: "House rules",
    body: [fields, fault],
    actions: offered.length ? [deal && dealButton("Same cards again", deal), dealButton("New deal")] : [],
  });
}
