/** The list of past games, each a link to its replay, or to its table if it is unfinished. */

import { get, query } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { reasonFor, toast } from "../notify.js";
import { link } from "../router.js";
import { counted, duration } from "../text.js";

/** @import { PastGame } from "../types.js" */

const GAMES_AT_A_TIME = 20;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {Record<PastGame["outcome"], string>} */
const OUTCOMES = { won: "Won", lost: "Not won", ended: "Finished", open: "In play", untouched: "Not started" };

/**
 * "Won", "Won with 2 undos and 1 hint", "Not won".
 * @param {PastGame} past
 */
export function outcomeBadge({ outcome, undos, hints, practice }) {
  const help = [undos && counted(undos, "undo"), hints && counted(hints, "hint")].filter(Boolean).join(" and ");
  const won = outcome === "won";
  const words = won && help ? `Won with ${help}` : OUTCOMES[outcome];
  return h("span", { class: won && !practice ? "badge good" : "badge" }, practice ? `Practice · ${words}` : words);
}

/**
 * "Deal 24 · 3 piles · 61 moves · 4:05".
 * @param {PastGame} past
 */
export function particulars({ deal, daily, result, moves, elapsed_ms }) {
  // A record from elsewhere may have no time.
  const parts = [
    daily ? `Daily ${deal ? "deal" : "puzzle"} ${daily}` : deal && `Deal ${deal}`,
    result,
    counted(moves, "move"),
    elapsed_ms > 0 && duration(elapsed_ms),
  ];
  return parts.filter(Boolean).join(" · ");
}

/**
 * Where the player can go on with a game as it stands, if they can.
 * @param {PastGame} past
 */
export function wayBack({ game, play, on_table, outcome }) {
  return on_table || outcome === "open" ? `${link("play", game)}?take-up=${play}` : null;
}

/**
 * @param {PastGame} past
 * @param {string} heading
 */
function entry(past, heading) {
  const onward = past.outcome === "open" && wayBack(past);
  const replay = h(
    "a",
    { href: onward || link("replay", past.play) },
    h("span", { class: "visually-hidden" }, onward ? "Go on with " : "Replay "),
    h("span", { class: "what" }, h("strong", {}, heading), " ", outcomeBadge(past)),
    h("span", { class: "particulars" }, particulars(past)),
    h("span", { class: "when" }, WHEN.format(past.started_at)),
    icon("play"),
  );
  return h("li", {}, replay);
}

/**
 * @param {string | undefined} game all of them if not given
 * @param {(past: PastGame) => string} headingOf
 * @param {AbortSignal} signal
 * @returns {Promise<HTMLElement | null>} null if there are none
 */
export async function pastGames(game, headingOf, signal) {
  const list = h("ol", { class: "past-games" });
  const more = h("button", { type: "button", onclick: showEarlier }, "Show earlier games");
  /** @type {PastGame["play"] | undefined} */
  let before;

  async function extend() {
    // The one over tells whether there are more.
    /** @type {PastGame[]} */
    const found = await get(`/plays${query({ game, before, limit: GAMES_AT_A_TIME + 1 })}`, { signal });
    const shown = found.slice(0, GAMES_AT_A_TIME);
    const entries = shown.map((past) => entry(past, headingOf(past)));
    list.append(...entries);
    before = shown.at(-1)?.play;
    more.hidden = found.length === shown.length;
    return entries;
  }

  async function showEarlier() {
    more.disabled = true;
    try {
      (await extend()).at(0)?.querySelector("a")?.focus();
    } catch (error) {
      if (!signal.aborted) toast(reasonFor(error));
    }
    more.disabled = false;
  }

  const entries = await extend();
  return entries.length ? h("section", { class: "panel" }, h("h2", {}, "Past games"), list, more) : null;
}
