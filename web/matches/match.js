/** One match, from its lobby to its results. */

import { ApiError, address, get, post, request } from "../api.js";
import { confirmFirst } from "../dialogs/confirm.js";
import { switchField } from "../dialogs/fields.js";
import { fill, h } from "../dom.js";
import { pageHeader } from "../header.js";
import { icon } from "../icons.js";
import { announce, reasonFor, toast } from "../notify.js";
import { isHost } from "../role.js";
import { link, setTitle } from "../router.js";
import { deviceLink } from "./device-link.js";
import { follow } from "./follow.js";
import { button, Panel } from "./panel.js";
import { Replays } from "./replays.js";
import { askForSeat, ownSeats, playLinks } from "./seats.js";
import { leagueTable, standingsTable } from "./standings.js";
import "./styles.js";
import { describeTerms, matchTitle, timeLeft } from "./words.js";

/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../router.js" */
/** @import { LeagueRow, MatchView, Standing } from "../types.js" */

/** @param {Visit} visit */
export async function show({ root, params, signal }) {
  const path = `/matches/${encodeURIComponent(params.match)}`;
  /** @param {string} title @param {Child[]} contents */
  const draw = (title, contents) => {
    setTitle(title);
    root.classList.add("contest");
    fill(root, pageHeader(title, { href: link("matches"), label: "All matches" }, []), contents);
  };
  /** @param {ApiError} error */
  const lose = (error) => [h("p", { class: "panel", role: "alert" }, reasonFor(error))];
  /** @type {MatchView} */
  let match;
  try {
    match = await get(path, { signal });
  } catch (error) {
    if (error instanceof ApiError && error.code === "not-found") return draw("Match", lose(error));
    throw error;
  }
  if (match.terms.format === "challenge") return location.replace(link("challenge", match.id));
  const page = new MatchPage(path, match, signal);
  draw(matchTitle(match), [h("p", { class: "terms muted" }, describeTerms(match)), ...page.panels]);
  follow(
    path,
    signal,
    (latest) => page.update(latest),
    (error) => draw(matchTitle(match), lose(error)),
  );
}

class MatchPage {
  #headline = h("h2");
  #timer = h("p", { class: "muted", role: "timer" });
  #controls = new Panel();
  #invitation = new Panel();
  #standings = new Panel();
  #league = new Panel();
  #replays;
  #path;
  #match;
  #signal;

  /**
   * @param {string} path
   * @param {MatchView} match
   * @param {AbortSignal} signal
   */
  constructor(path, match, signal) {
    this.#path = path;
    this.#match = match;
    this.#signal = signal;
    this.#replays = new Replays(signal);
    this.#controls.element.className = "row";
    const status = h(
      "section",
      { class: "panel" },
      h("hgroup", {}, this.#headline, this.#timer),
      this.#controls.element,
    );
    const hasBegun = match.standings.some(({ deals }) => deals.length);
    const first = hasBegun ? [this.#standings, this.#invitation] : [this.#invitation, this.#standings];
    const parts = [...first, this.#replays, this.#league];
    const removal =
      isHost() &&
      h(
        "div",
        { class: "row last" },
        button("delete", "Delete the match", () => this.#delete()),
      );
    this.panels = [status, ...parts.map(({ element }) => element), removal];
    this.#draw();
    if (isHost() && !match.closed) this.#attempt(this.#invite());
    this.#attempt(this.#showLeague());
  }

  /** @param {MatchView} match */
  update(match) {
    const before = this.#match;
    this.#match = match;
    this.#draw();
    const hasMovedOn = match.phase !== before.phase;
    if (match.phase === "over" && (hasMovedOn || match.players !== before.players)) this.#attempt(this.#showLeague());
    if (!hasMovedOn) return;
    announce([match.ending, this.#headline.textContent].join(" "));
    const [only, another] = ownSeats(match);
    const isOff = match.phase === "live" && match.terms.format === "race";
    if (isOff && only?.table && !another) location.assign(link("seat", only.table));
  }

  #draw() {
    const match = this.#match;
    const { phase, standings, ends_in_ms, trouble, ending } = match;
    const remove = isHost() ? (/** @type {Standing} */ seat) => this.#remove(seat) : null;
    this.#headline.textContent = headline(match);
    this.#timer.textContent =
      trouble ?? ending ?? (phase === "live" && ends_in_ms !== null ? timeLeft(ends_in_ms) : "");
    this.#controls.show(phase === "over" ? this.#afterControls() : [...playLinks(match), ...this.#openControls()]);
    const heading = h("h2", {}, phase === "live" || phase === "over" ? "Standings" : "Players");
    this.#standings.show(standings.length ? [heading, standingsTable(match, remove)] : []);
    this.#replays.update(match, phase === "over");
    if (match.closed) this.#invitation.show([]);
  }

  /** @returns {Child[]} */
  #openControls() {
    const { phase, closed, standings } = this.#match;
    const seat = () => askForSeat(this.#match, (match) => this.update(match));
    const allFinished = standings.length > 0 && standings.every(({ finished }) => finished);
    const ending = { title: "End the match?", warning: "Every game counts as it stands.", label: "End it" };
    const end = () => (allFinished ? this.#send("end") : confirmFirst(ending, () => this.#send("end")));
    const canSeatAdviser = isHost() && !closed && !standings.some(({ adviser }) => adviser);
    return [
      isHost() && phase === "lobby" && button("start", "Start the race", () => this.#send("start"), true),
      !closed && button("seat", ownSeats(this.#match).length ? "Add a player on this device" : "Take a seat", seat),
      canSeatAdviser && button("adviser", "Add the adviser", () => this.#send("adviser")),
      isHost() && button("end", "End the match", end, allFinished),
    ];
  }

  /** @returns {Child[]} */
  #afterControls() {
    const rematch = async () => location.assign(link("match", (await post(`${this.#path}/rematch`, {})).id));
    const label = this.#match.rematch ? "Go to the rematch" : "Rematch";
    /** @param {string} route @param {string} words */
    const file = (route, words) =>
      h("a", { id: route, class: "button", href: address(`${this.#path}/${route}`), download: true }, [
        icon("download"),
        words,
      ]);
    return [
      button("rematch", label, () => this.#attempt(rematch()), true),
      file("results.csv", "Results as CSV"),
      this.#match.standings.some(({ played }) => played) && file("export", "Export the games"),
    ];
  }

  async #invite() {
    const advice = "Friends scan the code or open the link, and type a name.";
    const invitation = deviceLink(await post(`${this.#path}/invitations`, {}), advice);
    const withdraw = () => {
      const warning = "Every link and code given out so far stops working. Those who have joined keep their seats.";
      const words = { title: "Withdraw the invitation?", warning, label: "Withdraw" };
      confirmFirst(words, () => this.#attempt(this.#withdrawInvitations()));
    };
    const controls = h("div", { class: "row" }, button("withdraw", "Withdraw the invitation", withdraw));
    if (!this.#match.closed) this.#invitation.show([h("h2", {}, "Invite"), invitation, controls]);
  }

  async #withdrawInvitations() {
    await request("DELETE", `${this.#path}/invitations`, undefined);
    await this.#invite();
    toast("Withdrawn. The invitation on show is a new one");
  }

  async #showLeague() {
    /** @type {LeagueRow[]} */
    const league = await get(`${this.#path}/league`, { signal: this.#signal });
    // A league of this match alone would only repeat its standings.
    const addsUp = league.some(({ matches }) => matches > (this.#match.phase === "over" ? 1 : 0));
    const points = h("p", { class: "muted" }, "A point for each match played, and one for each player beaten.");
    this.#league.show(addsUp ? [h("h2", {}, "League"), leagueTable(league), points] : []);
  }

  /** @param {Standing} seat */
  #remove({ seat, name, table, adviser }) {
    let withdraws = false;
    const choose = (/** @type {boolean} */ chosen) => {
      withdraws = chosen;
    };
    const note = "Or they could still use it from another browser";
    const isInvited = !table && !adviser && !this.#match.closed;
    const more = isInvited && switchField("Withdraw the invitation too", withdraws, choose, note);
    const remove = async () => {
      if (withdraws) await this.#withdrawInvitations();
      this.update(await request("DELETE", `${this.#path}/seats/${seat}`, undefined));
    };
    const words = { title: `Remove ${name}?`, warning: "Their games in this match go too.", label: "Remove", more };
    confirmFirst(words, () => this.#attempt(remove()));
  }

  #delete() {
    const warning = "Its games and results go for good, from the league too. Its players are told.";
    const remove = async () => {
      await request("DELETE", this.#path, undefined);
      location.replace(link("matches"));
    };
    confirmFirst({ title: "Delete the match?", warning, label: "Delete" }, () => this.#attempt(remove()));
  }

  /** @param {string} route under the match's */
  #send(route) {
    this.#attempt(post(`${this.#path}/${route}`, {}).then((match) => this.update(match)));
  }

  /** @param {Promise<unknown>} work */
  #attempt(work) {
    work.catch((error) => this.#signal.aborted || toast(reasonFor(error)));
  }
}

/** @param {MatchView} match */
function headline({ phase, starts_in_ms, standings, trouble }) {
  if (phase === "preparing") return "Finding winnable deals…";
  if (phase === "lobby") return isHost() ? "Start when everyone is here" : "Waiting for the host to start";
  if (phase === "countdown") return `Starting in ${Math.ceil((starts_in_ms ?? 0) / 1000)}`;
  if (phase === "live") return `${standings.filter(({ finished }) => finished).length} of ${standings.length} finished`;
  if (trouble) return "Called off";
  const winners = standings.filter(({ rank, played }) => rank === 1 && played).map(({ name }) => name);
  if (!winners.length) return "Nobody played";
  return `${new Intl.ListFormat("en").format(winners)} ${winners.length > 1 ? "tie" : "wins"}`;
}
