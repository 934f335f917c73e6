/** Entering a real table by picking its cards. */

import { get, query } from "../api.js";
import { choiceField, numberField } from "../dialogs/fields.js";
import { houseRuleFields } from "../dialogs/house-rule-fields.js";
import { fill, h } from "../dom.js";
import { pageHeader } from "../header.js";
import { reasonFor } from "../notify.js";
import { link, setTitle } from "../router.js";
import { Entry } from "./entry.js";
import { Picker } from "./picker.js";
import { addressOf, readRecord } from "./records.js";

/** @import { Visit } from "../router.js" */
/** @import { Blank, GameEntry } from "../types.js" */
/** @import { Entered } from "./entry.js" */
/** @typedef {{rules: Record<string, string>, redeals: number} & Entered} Work */

/** @param {Visit} visit */
export async function show({ root, params, signal }) {
  /** @type {GameEntry[]} */
  const games = await get("/games", { signal });
  const game = params.game ?? games[0].name;
  // A table is minutes of picking, so it outlives a reload and a look at its solution.
  const shelf = `patience-table ${game}`;
  /** @type {Work} */
  const work = {
    rules: {},
    redeals: 0,
    picks: [],
    beneath: null,
    ...JSON.parse(sessionStorage.getItem(shelf) ?? "{}"),
  };
  const keep = () => sessionStorage.setItem(shelf, JSON.stringify(work));
  const houseRules = await houseRuleFields(game, work.rules, signal);
  const [table, picking, redeals] = [h("div", { class: "so-far" }), h("div"), h("div")];
  const fault = h("p", { class: "fault", role: "alert" });
  let entry = await lay();

  async function lay() {
    const rules = houseRules.choices();
    /** @type {Blank} */
    const blank = await get(`/games/${encodeURIComponent(game)}/blank${query(rules)}`, { signal });
    const laid = new Entry(blank, work);
    Object.assign(work, { rules, redeals: Math.min(work.redeals, blank.redeals ?? 0) });
    keep();
    const picker = new Picker(laid, () => {
      fill(fault);
      keep();
    });
    fill(table, picker.table);
    fill(picking, picker.controls);
    fill(
      redeals,
      blank.redeals ? numberField("Redeals already used", work.redeals, [0, blank.redeals], setRedeals) : null,
    );
    return laid;
  }

  /** @param {number | undefined} used */
  function setRedeals(used) {
    work.redeals = used ?? 0;
    keep();
  }

  async function layAgain() {
    entry = await lay();
  }

  async function finish() {
    const record = JSON.stringify({ piles: entry.written(), redeals: work.redeals });
    location.assign(addressOf(await readRecord(record, { ...work.rules, game }, signal)));
  }

  async function clear() {
    Object.assign(work, { picks: [], beneath: null });
    await layAgain();
  }

  /** @param {() => Promise<void>} task */
  const explained = (task) => () => task().catch((error) => fill(fault, reasonFor(error)));
  const choices = games.map(({ name, title }) => ({ value: name, label: title }));
  const setting = [
    choiceField("Game", choices, game, (chosen) => location.replace(link("enter", chosen))),
    houseRules.any &&
      h("details", { onchange: explained(layAgain) }, h("summary", {}, "House rules"), houseRules.element),
    redeals,
  ];
  const ending = [
    h("button", { type: "button", onclick: explained(clear) }, "Clear the table"),
    h("button", { type: "button", class: "primary", onclick: explained(finish) }, "Play or solve it"),
  ];
  setTitle("Enter a real table");
  root.classList.add("bring", "enter");
  fill(
    root,
    pageHeader("Enter a real table", { href: link("bring"), label: "Bring a deal" }, []),
    h("div", { class: "panel form setting" }, setting),
    table,
    h("div", { class: "panel form picks" }, picking, fault, h("div", { class: "buttons" }, ending)),
  );
}
