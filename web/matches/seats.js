/** The seats that are played on this device. */

import { post } from "../api.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { link } from "../router.js";
import { form, nameField, ownNameField } from "./forms.js";

/** @import { MatchView } from "../types.js" */

/** @param {MatchView} match */
export function ownSeats({ standings }) {
  return standings.filter(({ table }) => table).sort((a, b) => a.seat - b.seat);
}

/** @param {MatchView} match */
export function playLinks(match) {
  const seats = ownSeats(match);
  const waiting = match.phase === "live" ? seats.filter(({ finished }) => !finished) : [];
  return waiting.map(({ seat, table, name, deals }) => {
    const label = [deals.length ? "Go on" : "Play", seats.length > 1 ? ` as ${name}` : ""].join("");
    const href = link("seat", table ?? "");
    return h("a", { id: `play-${seat}`, class: "button primary", href }, icon("play"), label);
  });
}

/**
 * @param {MatchView} match
 * @param {(match: MatchView) => void} show
 */
export function askForSeat(match, show) {
  const required = { required: true };
  const { input, field } = ownSeats(match).length ? nameField("Name", required) : ownNameField(required);
  const sit = async () => {
    show(await post(`/matches/${match.id}/seats`, { name: input.value }));
    dialog.close();
  };
  const dialog = openDialog({ title: "Take a seat", body: form([field], "Join", sit), className: "narrow" });
  input.focus();
}
