/** A month of days, each a link to its game, with the medals that they earned. */

import { fill, h, setAttribute } from "../dom.js";
import { icon } from "../icons.js";
import { MEDALS, medalName, medalOf, medalPicture } from "./medals.js";
import { dateKey } from "./series.js";

/** @import { CalendarDay } from "../types.js" */
/** @import { Medal } from "./medals.js" */
/** @import { Series } from "./series.js" */

const MONTH = new Intl.DateTimeFormat(undefined, { month: "long", year: "numeric" });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
const WEEKDAY = new Intl.DateTimeFormat(undefined, { weekday: "short" });
/** 1 January 2024 was a Monday. */
const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7].map((day) => WEEKDAY.format(new Date(2024, 0, day)));

/**
 * @param {Series} series
 * @param {CalendarDay[]} tried
 * @param {string | null} shown a date in the month to open at
 */
export function calendar(series, tried, shown) {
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
    const medal = medalOf(day);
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
    title.textContent = MONTH.format(on(1));
    setAttribute(later, "aria-disabled", monthsAgo === 0 && "true");
    const weekdays = WEEKDAYS.map((name) => h("small", { class: "muted", "aria-hidden": "true" }, name));
    fill(grid, weekdays, cells);
    fill(haul, tally(tried.filter(({ date }) => date.startsWith(dateKey(on(1)).slice(0, -2)))));
  }

  const [year, month] = (tried.find(({ date }) => date === shown)?.date ?? dateKey(now)).split("-").map(Number);
  turn(12 * (year - now.getFullYear()) + month - 1 - now.getMonth());
  const header = h("header", {}, turner("Previous month", "back", -1), title, later);
  return h("section", { class: "panel calendar" }, header, grid, haul);
}

/** @param {CalendarDay[]} days */
function tally(days) {
  return /** @type {Medal[]} */ (Object.keys(MEDALS)).map((medal) => {
    const count = days.filter((day) => medalOf(day) === medal).length;
    const words = [
      h("strong", {}, `${count} ${medal}`),
      h("small", { class: "muted" }, ` for ${MEDALS[medal].earnedBy}`),
    ];
    return h("li", {}, medalPicture(medal), words);
  });
}
