/** A game beside its deal's par. */

import { get } from "../api.js";
import { h } from "../dom.js";
import { announceAside } from "../notify.js";
import { capitalised } from "../text.js";

/** @import { Table } from "../play/table.js" */
/** @import { DealPar, ParReply } from "../types.js" */

/**
 * The first asking takes the solver a moment.
 * @param {number} play
 * @param {AbortSignal} signal
 * @returns {Promise<ParReply>}
 */
export function fetchPar(play, signal) {
  return get(`/plays/${play}/par`, { signal });
}

/**
 * ", proven best", where it is.
 * @param {DealPar} par
 */
export function standingOf({ proven }) {
  return proven ? ", proven best" : "";
}

/**
 * "112 moves; par 98, proven best".
 * @param {ParReply} reply
 */
export function describeAgainstPar({ against, par }) {
  return capitalised(against) + standingOf(par);
}

/**
 * Adds par to the notice of a game's end, and has the table send `par` once it is known.
 * @param {Table} table
 */
export function addPar(table) {
  const line = h("p", { class: "par" });
  let asked = "";
  async function update() {
    const { status, play, moves, has_choices } = table.view;
    const isOver = has_choices && ["won", "ended", "dead-end"].includes(status);
    const occasion = isOver ? [play, status, moves].join() : "";
    if (occasion === asked) return;
    asked = occasion;
    line.remove();
    if (!isOver) return;
    // It holds its place, so that no button moves when the answer comes.
    line.textContent = "Working out par…";
    table.remarks.prepend(line);
    const reply = await fetchPar(play, table.signal).catch(() => null);
    if (occasion !== asked) return;
    line.textContent = reply ? describeAgainstPar(reply) : "Par is not known.";
    if (!reply) return;
    announceAside(`${line.textContent}.`);
    table.dispatchEvent(new Event("par"));
  }
  table.addEventListener("view", update);
  update();
}
