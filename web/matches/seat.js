/** A seat's table in a match, with the standings in a strip beside it. */

import { get } from "../api.js";
import { confirmFirst } from "../dialogs/confirm.js";
import { fill, h } from "../dom.js";
import { toast } from "../notify.js";
import { addHelp, addUndo } from "../play/commands.js";
import { undealtWarning } from "../play/ending.js";
import { Table } from "../play/table.js";
import { link } from "../router.js";
import { follow } from "./follow.js";
import "./styles.js";
import { kindOf, timeLeft } from "./words.js";

/** @import { Visit } from "../router.js" */
/** @import { MatchView, SeatView, TableView } from "../types.js" */

const LEADERS_SHOWN = 5;

/** @param {TableView} view */
const seatOf = (view) => /** @type {SeatView} */ (view.seat);

/** @param {Visit} visit */
export async function show({ root, params, signal }) {
  const path = `/tables/${encodeURIComponent(params.table)}`;
  /** @type {TableView} */
  const view = await get(path, { signal });
  if (!view.seat) return location.replace(link("play", view.game));
  /** @type {MatchView} */
  const match = await get(`/matches/${view.seat.match}`, { signal });
  const kind = kindOf(match.terms);
  const back = { href: link(kind, match.id), label: `The ${kind}` };
  const table = new Table({ root, path, view, signal, back });
  if (view.seat.undo) addUndo(table);
  addMatchCommands(table, back.href);
  for (const add of [addHelp, addSeatLabel]) add(table);

  const strip = h("div", { class: "leaders" });
  table.aside.append(strip);
  /** @param {MatchView} match */
  function update(match) {
    fill(strip, leaders(match, params.table));
    if (match.phase !== "over" || seatOf(table.view).match_over) return;
    if (match.ending) toast(match.ending);
    table.stage.session.refresh().catch(() => {});
  }
  if (kind === "match") return void follow(`/matches/${match.id}`, signal, update, () => location.replace(back.href));
  // A challenge has nothing live to follow, but there are friends' totals to beat.
  const rivals = match.standings.filter(({ finished, table }) => finished && table !== params.table);
  if (rivals.length) update({ ...match, standings: rivals });
  else strip.remove();
}

/**
 * @param {Table} table
 * @param {string} standings the address of their page
 */
function addMatchCommands(table, standings) {
  /** @param {TableView} view */
  const isOpen = (view) => !seatOf(view).closed;
  /** @param {TableView} view */
  const hasNext = (view) => {
    const { closed, round, rounds, match_over } = seatOf(view);
    return closed && round < rounds && !match_over;
  };
  const stop = () => table.act({ type: "give-up" }, { when: isOpen });
  const warning = "This deal will count as it stands, and you cannot come back to it.";
  table.addCommand({
    label: "Next deal",
    icon: "forward",
    order: 1,
    notices: ["won", "dead-end", "ended"],
    enabled: hasNext,
    run: () => table.act({ type: "next" }, { when: hasNext }),
  });
  table.addCommand({
    label: "Stop here",
    icon: "check",
    toolbar: "always",
    order: 2,
    notices: ["won", "dead-end", "ended"],
    enabled: isOpen,
    run: () => {
      if (table.view.status !== "playing") stop();
      else
        confirmFirst({ title: "Stop here?", warning: `${undealtWarning(table.view)} ${warning}`, label: "Stop" }, stop);
    },
  });
  table.addCommand({
    label: "Standings",
    icon: "trophy",
    toolbar: "always",
    order: 30,
    notices: ["won", "dead-end", "ended"],
    run: () => location.assign(standings),
  });
}

/** @param {Table} table */
function addSeatLabel(table) {
  const label = h("div", { class: "seat-label" });
  const update = () => {
    const { name, round, rounds } = seatOf(table.view);
    fill(label, rounds > 1 && `Deal ${round} of ${rounds} · `, h("bdi", {}, name));
  };
  table.subtitle.append(label);
  table.addEventListener("view", update);
  update();
}

/**
 * The time left, the player's own place, and those of the leaders.
 * @param {MatchView} match
 * @param {string} own the table being played
 */
function leaders({ standings, ends_in_ms, ending }, own) {
  const playing = standings.filter(({ played }) => played);
  const others = playing.filter(({ table }) => table !== own).slice(0, LEADERS_SHOWN);
  const places = [...playing.filter(({ table }) => table === own), ...others].map(({ rank, name, result, table }) =>
    h("span", { class: table === own && "own" }, `${rank}.`, h("bdi", {}, table === own ? "You" : name), result),
  );
  const time = ending ?? (ends_in_ms !== null && timeLeft(ends_in_ms));
  return [time && h("span", { role: "timer" }, time), ...places];
}
