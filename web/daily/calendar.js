/** A month of days, each a link to its game, with the medals that they earned. */

import { get } from "../api.js";
import { fetchPar } from "../coach/par.js";
import { fill, h, setAttribute } from "../dom.js";
import { icon } from "../icons.js";
import { medalName, medalPicture } from "./medals.js";
import { dateKey } from "./series.js";

/** @import { Calendar, CalendarDay, Medal, MedalTerms } from "../types.js" */
/** @import { Series } from "./series.js" */

const MONTH = new Intl.DateTimeFormat(undefined, { month: "long", year: "numeric" });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
const WEEKDAY = new Intl.DateTimeFormat(undefined, { weekday: "short" });
/** 1 January 2024 was a Monday. */
const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7].map((day) => WEEKDAY.format(new Date(2024, 0, day)));

/**
 * @param {Series} series
 * @param {Calendar} record
 * @param {string | null} shown a date in the month to open at
 * @param {AbortSignal} signal
 */
export function calendar(series, { days: tried, medals }, shown, signal) {
  const now = new Date();
  const title = h("h2", { "aria-live": "polite" });
  const grid = h("div", { class: "days" });
  const haul = h("ul", { class: "haul", "aria-label": "Medals this month" });
  /** @type {(label: string, name: "back" | "forward", step: number) => HTMLElement} */
  const turner = (label, name, step) =>
    h("button", { type: "button", class: "quiet", "aria-label": label, onclick: () => turn(step) }, icon(name));
  const later = turner("Next month", "forward", 1);
  let monthsAgo = 0;

  /** @param {Date} date */
  function cell(date) {
    const [key, number] = [dateKey(date), String(date.getDate())];
    if (date > now) return h("span", { class: "muted" }, number);
    const day = tried.find(({ date }) => date === key);
    const medal = day?.medal;
    const attributes = {
      href: series.play(key),
      class: day && (day.done ? "done" : "tried"),
      "aria-current": key === dateKey(now) && "date",
      "aria-label":
        DATE.format(date) +
        (day ? `: ${day.done ? "done" : "tried"}, ${day.result}` : "") +
        (medal ? `, ${medalName(medal)}` : ""),
    };
    return h("a", attributes, number, medal && medalPicture(medal));
  }

  /** @param {number} step in months */
  function turn(step) {
    monthsAgo = Math.max(0, monthsAgo - step);
    /** @param {number} day */
    const on = (day) => new Date(now.getFullYear(), now.getMonth() - monthsAgo, day);
    const dates = Array.from({ length: 31 }, (_, index) => on(index + 1));
    const cells = dates.filter((date) => date.getMonth() === on(1).getMonth()).map(cell);
    cells[0].style.gridColumnStart = String(on(1).getDay() || 7);
    if (title.textContent !== MONTH.format(on(1))) title.textContent = MONTH.format(on(1));
    setAttribute(later, "aria-disabled", monthsAgo === 0 && "true");
    const weekdays = WEEKDAYS.map((name) => h("small", { class: "muted", "aria-hidden": "true" }, name));
    fill(grid, weekdays, cells);
    const days = tried.filter(({ date }) => date.startsWith(dateKey(on(1)).slice(0, -2)));
    fill(haul, tally(days, medals));
    findPars(days).catch(() => {});
  }

  /**
   * A day that was imported, or left at once, has no par yet, and its medal may be gold.
   * @param {CalendarDay[]} days of the month on show
   */
  async function findPars(days) {
    const [month, unjudged] = [monthsAgo, days.find(({ medal, par }) => medal === "silver" && !par)];
    if (!unjudged) return;
    const { par } = await fetchPar(unjudged.play, signal);
    /** @type {Calendar} */
    const judged = await get(series.route(dateKey(now)), { signal });
    Object.assign(
      unjudged,
      judged.days.find(({ date }) => date === unjudged.date),
      { par },
    );
    if (month !== monthsAgo) return;
    const focused = [...grid.children].indexOf(/** @type {Element} */ (document.activeElement));
    turn(0);
    /** @type {HTMLElement | undefined} */ (grid.children[focused])?.focus();
  }

  const [year, month] = (tried.find(({ date }) => date === shown)?.date ?? dateKey(now)).split("-").map(Number);
  turn(12 * (year - now.getFullYear()) + month - 1 - now.getMonth());
  const header = h("header", {}, turner("Previous month", "back", -1), title, later);
  return h("section", { class: "panel calendar" }, header, grid, haul);
}

/**
 * @param {CalendarDay[]} days
 * @param {MedalTerms} terms
 */
function tally(days, terms) {
  return /** @type {Medal[]} */ (Object.keys(terms)).map((medal) => {
    const count = days.filter((day) => day.medal === medal).length;
    const words = [h("strong", {}, `${count} ${medal}`), h("small", { class: "muted" }, ` for ${terms[medal]}`)];
    return h("li", {}, medalPicture(medal), words);
  });
}
