/** A match in words. */

import { h } from "../dom.js";
import { counted, duration } from "../text.js";

/** @import { MatchEntry } from "../types.js" */

const MINUTE_MS = 60_000;
const HOUR_MINUTES = 60;
const DAY_MINUTES = 24 * HOUR_MINUTES;

/** @type {Record<MatchEntry["phase"], string>} */
const PHASES = { preparing: "Dealing", lobby: "Not started", countdown: "Starting", live: "Live", over: "Over" };

/** @param {MatchEntry} match */
export function phaseBadge({ phase }) {
  return h("span", { class: phase === "over" ? "badge" : "badge good" }, PHASES[phase]);
}

/** @param {MatchEntry} match */
export function matchTitle({ title, group_name }) {
  return group_name ? `${group_name}: ${title}` : `${title} match`;
}

/**
 * "Race · 3 winnable deals · no undo · Draw 1".
 * @param {MatchEntry} match
 */
export function describeTerms({ terms, house_rules }) {
  const { format, deals, winnable, undo, minutes } = terms;
  const parts = [
    format === "race" ? "Race" : "Play when you like",
    counted(deals, winnable ? "winnable deal" : "deal"),
    minutes && span(minutes),
    undo ? "undo allowed" : "no undo",
    ...house_rules,
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * "10 minutes", "3 hours", "7 days".
 * @param {number} minutes
 */
export function span(minutes) {
  if (minutes >= 2 * DAY_MINUTES) return counted(Math.round(minutes / DAY_MINUTES), "day");
  if (minutes >= HOUR_MINUTES) return counted(Math.round(minutes / HOUR_MINUTES), "hour");
  return counted(minutes, "minute");
}

/**
 * "4:05 left", "3 hours left".
 * @param {number} milliseconds
 */
export function timeLeft(milliseconds) {
  const minutes = milliseconds / MINUTE_MS;
  return `${minutes < HOUR_MINUTES ? duration(milliseconds) : span(minutes)} left`;
}
