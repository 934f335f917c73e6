/** What a table offers the first time that it is opened. It covers no card, and goes with the first move. */

import { newDeal } from "../coach/deals.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { reasonFor, toast } from "../notify.js";
import { changeSettings, settings } from "../settings.js";

/** @import { Table } from "../play/table.js" */
/** @import { Level } from "../types.js" */

/** @param {unknown} error */
const explain = (error) => toast(reasonFor(error));

/** @param {Table} table */
export function addWelcome(table) {
  const { game, guide, guided, seq } = table.view;
  // Whoever took the guided deal first has yet to choose.
  const hasYetToChoose = guided !== null && Boolean(guide?.levels.length) && !(game in settings.levels);
  if (!guide || !(seq === 0 || hasYetToChoose)) return;
  const welcoming = new AbortController();

  function close() {
    if (element.contains(document.activeElement)) table.stage.cursor.takeFocus();
    welcoming.abort();
    element.remove();
  }

  /** @param {Level} level */
  function levelButton({ name, label, about, rules }) {
    const onclick = () => {
      close();
      changeSettings({ levels: { ...settings.levels, [game]: name } }).catch(explain);
      newDeal(table, rules).catch(explain);
    };
    return h("button", { type: "button", onclick }, label, h("small", {}, about));
  }

  function chooseDeals() {
    changeSettings({ deals: winnable.checked ? "winnable" : "any" }).catch(explain);
    if (winnable.checked) newDeal(table).catch(explain);
  }

  function follow() {
    const { practice, daily, moves } = table.view;
    const isAway = practice || daily !== null;
    if (isAway && element.contains(document.activeElement)) table.stage.cursor.takeFocus();
    element.hidden = isAway;
    if (moves > 0 && !isAway) close();
  }

  const checked = settings.deals !== "any";
  const winnable = h("input", { type: "checkbox", role: "switch", checked, onchange: chooseDeals });
  const teach = { type: "button", class: "teach", onclick: () => table.act({ type: "guided-deal" }) };
  const element = h(
    "section",
    { class: "strip welcome", "aria-label": "First game", "data-once": true },
    guide.levels.length > 0 && h("div", { class: "levels" }, guide.levels.map(levelButton)),
    h("label", {}, winnable, "Winnable deals only"),
    h("button", teach, icon("help"), "Teach me"),
  );
  table.aside.append(element);
  table.addEventListener("view", follow, { signal: welcoming.signal });
  follow();
}
