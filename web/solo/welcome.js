/** What a table offers until the player has begun a game of their own on it. It covers no card. */

import { newDeal } from "../coach/deals.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { reasonFor, toast } from "../notify.js";
import { isChoosing, setChoosing } from "../remembered.js";
import { changeSettings, settings } from "../settings.js";

/** @import { Table } from "../play/table.js" */
/** @import { Level, TableView } from "../types.js" */

/** @param {unknown} error */
const explain = (error) => toast(reasonFor(error));

/** @param {TableView} view */
const isWelcomed = ({ game, has_guide, seq }) => has_guide && (seq === 0 || isChoosing(game));

/**
 * Whoever comes to a new table for a daily or a guided deal gets its level in their own deals too.
 * @param {Table} table
 * @param {Level | undefined} level
 */
export function startAtLevel(table, level) {
  const { view } = table;
  const isOwn = !view.practice && view.daily === null;
  if (level && isOwn && isWelcomed(view) && view.level !== level.name) table.act({ type: "deal", rules: level.rules });
}

/**
 * @param {Table} table
 * @param {{fromNextGame?: boolean}} [options] for a table whose game is about to be replaced
 */
export function addWelcome(table, { fromNextGame = false } = {}) {
  if (!isWelcomed(table.view)) return;
  const { game } = table.view;
  const welcoming = new AbortController();
  /** @type {HTMLElement | null} */
  let strip = null;

  function withdraw() {
    if (strip?.contains(document.activeElement)) table.stage.cursor.takeFocus();
    strip?.remove();
  }

  /** @param {string | null} level */
  function close(level) {
    withdraw();
    welcoming.abort();
    setChoosing(game, false);
    if (level) changeSettings({ levels: { ...settings.levels, [game]: level } }).catch(explain);
  }

  /** @param {Level} level */
  function choose({ name, rules }) {
    close(name);
    if (name !== table.view.level) newDeal(table, rules).catch(explain);
  }

  function follow() {
    const { practice, daily, moves, guide, level } = table.view;
    if (practice || daily !== null) withdraw();
    else if (moves > 0 || !guide) close(level);
    else if (!strip?.isConnected) {
      strip = choices(table, guide.levels, choose);
      table.aside.append(strip);
    }
  }

  setChoosing(game, true);
  table.addEventListener("view", follow, { signal: welcoming.signal });
  if (!fromNextGame) follow();
}

/**
 * @param {Table} table
 * @param {Level[]} levels easiest first
 * @param {(level: Level) => void} choose
 */
function choices(table, levels, choose) {
  function chooseDeals() {
    changeSettings({ deals: winnable.checked ? "winnable" : "any" }).catch(explain);
    if (winnable.checked) newDeal(table).catch(explain);
  }

  function teach() {
    startAtLevel(table, levels.at(0));
    table.act({ type: "guided-deal" });
  }

  const checked = settings.deals !== "any";
  const winnable = h("input", { type: "checkbox", role: "switch", checked, onchange: chooseDeals });
  const buttons = levels.map((level) =>
    h("button", { type: "button", onclick: () => choose(level) }, level.label, h("small", {}, level.about)),
  );
  return h(
    "section",
    { class: "strip welcome", "aria-label": "First game", "data-once": true },
    buttons.length > 0 && h("div", { class: "levels" }, buttons),
    h("label", {}, winnable, "Winnable deals only"),
    h("button", { type: "button", class: "teach", onclick: teach }, icon("help"), "Teach me"),
  );
}
