/** A match in words. */

import { h } from "../dom.js";
import { counted, duration } from "../text.js";

/** @import { MatchEntry, Terms } from "../types.js" */

export const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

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
export function matchTitle({ title, group_name, terms }) {
  return group_name ? `${group_name}: ${title}` : `${title} ${kindOf(terms)}`;
}

/**
 * Also the name of its page.
 * @param {Terms} terms
 */
export function kindOf({ format }) {
  return format === "challenge" ? "challenge" : "match";
}

/**
 * "Race · 3 winnable deals · no undo · Draw 1".
 * @param {MatchEntry} match
 */
export function describeTerms({ terms, house_rules }) {
  const { format, deals, winnable, undo, minutes } = terms;
  const parts = [
    { race: "Race", deadline: "Play when you like", challenge: "" }[format],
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
