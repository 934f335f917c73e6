import { get, query } from "../api.js";
import { fill, h } from "../dom.js";
import { reasonFor } from "../notify.js";
import { capitalised } from "../text.js";
import { choiceField, switchField } from "./fields.js";

/** @import { GameSheet, HouseRule } from "../types.js" */

/**
 * Controls for a game's house rules, which follow one another as the rules do.
 * @param {string} game
 * @param {Record<string, string>} rules to start from
 * @param {AbortSignal} signal
 */
export async function houseRuleFields(game, rules, signal) {
  /** @type {(choices: Record<string, string>) => Promise<GameSheet>} */
  const sheetFor = (choices) => get(`/games/${encodeURIComponent(game)}${query(choices)}`, { signal });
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

  fill(fields, offered.length ? offered.map(field) : h("p", {}, "This game has no house rules."));
  return { element: h("div", {}, fields, fault), fault, any: offered.length > 0, choices: () => choices };
}
