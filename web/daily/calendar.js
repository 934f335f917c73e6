/** A month of daily deals, each day a link to its own. */

import { query } from "../api.js";
import { fill, h, setAttribute } from "../dom.js";
import { icon } from "../icons.js";
import { link } from "../router.js";

/** @import { CalendarDay } from "../types.js" */

const MONTH = new Intl.DateTimeFormat(undefined, { month: "long", year: "numeric" });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
const WEEKDAY = new Intl.DateTimeFormat(undefined, { weekday: "short" });
/** 1 January 2024 was a Monday. */
const WEEKDAYS = [1, 2, 3, 4, 5, 6, 7].map((day) => WEEKDAY.format(new Date(2024, 0, day)));

/**
 * "2026-03-14", by the player's own clock.
 * @param {Date} date
 */
export function dateKey(date) {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/**
 * @param {string} game
 * @param {string} daily a date
 */
export function dealLink(game, daily) {
  return link("play", game) + query({ daily });
}

/**
 * @param {string} game
 * @param {CalendarDay[]} tried
 */
export function calendar(game, tried) {
  const now = new Date();
  const title = h("h2", { "aria-live": "polite" });
  const grid = h("div", { class: "days" });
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
    const attributes = {
      href: dealLink(game, key),
      class: day && (day.done ? "done" : "tried"),
      "aria-current": key === dateKey(now) && "date",
      "aria-label": DATE.format(date) + (day ? `: ${day.done ? "done" : "tried"}, ${day.result}` : ""),
    };
    return h("a", attributes, number, day?.done && icon("check"));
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
  }

  turn(0);
  const header = h("header", {}, turner("Previous month", "back", -1), title, later);
  return h("section", { class: "panel calendar" }, header, grid);
}
