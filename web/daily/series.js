/** A run of days: one game's daily deals at one level, or the daily puzzles. */

import { query } from "../api.js";
import { isChoosing } from "../remembered.js";
import { link } from "../router.js";
import { settings } from "../settings.js";

/** @import { GameEntry } from "../types.js" */
/**
 * @typedef {object} Series
 * @property {(today: string) => string} route of its calendar
 * @property {string} page the address of its calendar
 * @property {(date: string) => string} play the address of one day's game
 */

/** @type {Series} */
export const PUZZLES = {
  route: (today) => `/daily-puzzle/calendar${query({ today })}`,
  page: link("daily-puzzle"),
  play: (date) => link("daily-puzzle", date),
};

/**
 * @param {string} game
 * @param {string | null} [level]
 * @returns {Series}
 */
export function dealsOf(game, level) {
  return {
    route: (today) => `/daily/${encodeURIComponent(game)}${query({ today, level })}`,
    page: link("daily", game) + query({ level }),
    play: (daily) => link("play", game) + query({ daily, level }),
  };
}

/**
 * The level that was asked for or last chosen. Failing those, a newcomer gets the easiest and anyone else the usual.
 * @param {GameEntry} game
 * @param {string | null} [asked]
 */
export function levelOf({ name, levels = [], dealt_at }, asked) {
  const chosen = levels.find((level) => level.name === (asked ?? settings.levels[name]));
  return chosen ?? levels.find(({ rules }) => !dealt_at || isChoosing(name) || !Object.keys(rules).length);
}

/**
 * "2026-03-14", by the player's own clock.
 * @param {Date} date
 */
export function dateKey(date) {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

/**
 * Looks every second, since a long timer stands still while a device sleeps.
 * @param {string} shown the date that the page takes for today
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} showAgain
 */
export function followTheDate(shown, signal, showAgain) {
  const look = () => {
    if (signal.aborted) return;
    if (dateKey(new Date()) === shown) setTimeout(look, 1000);
    else showAgain().catch(() => setTimeout(look, 1000));
  };
  setTimeout(look, 1000);
}
