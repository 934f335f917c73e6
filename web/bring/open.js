/** A shared or brought deal, to look through, solve or play. Opening it stores nothing. */

import { ApiError, post, query } from "../api.js";
import { fill, h, setAttribute } from "../dom.js";
import { siteAddress } from "../friends.js";
import { Reel } from "../history/reel.js";
import { Player } from "../history/replay.js";
import { icon } from "../icons.js";
import { reasonFor } from "../notify.js";
import { link, setTitle } from "../router.js";
import { counted } from "../text.js";
import { addressOf, particulars, readRecord } from "./records.js";

/** @import { Visit } from "../router.js" */
/** @import { Brought, Solved } from "../types.js" */

/** Where a copy is served unless it is told otherwise. */
const USUAL_ADDRESS = "http://127.0.0.1:7452";

/** @param {Visit} visit */
export async function show({ root, params, query: asked, signal }) {
  try {
    const record = { ...(await readRecord(params.link, {}, signal)), read: asked.get("read") };
    if (record.unknown) return location.replace(addressOf(record));
    setTitle(record.title);
    await new Viewer(root, record, signal).load(record.link, record.over ? 0 : record.played);
  } catch (error) {
    if (!(error instanceof ApiError && ["stranger", "forbidden"].includes(error.code))) throw error;
    const site = await siteAddress();
    if (site) location.replace(site + link("open", params.link));
    else showWayHome(root, params.link);
  }
}

/**
 * For someone who followed a link to its sender's server.
 * @param {HTMLElement} root
 * @param {string} token
 */
function showWayHome(root, token) {
  const isUsual = location.origin === USUAL_ADDRESS;
  const own = h(
    "a",
    { class: "button primary", href: `${USUAL_ADDRESS}/${link("open", token)}` },
    "Open it on this computer",
  );
  const steps = [
    "Start yours with ",
    h("code", {}, "patience serve"),
    ", choose “Bring a deal”, and paste this page’s address.",
  ];
  setTitle("A shared game");
  root.classList.add("bring");
  fill(
    root,
    h("h1", {}, "A shared game"),
    h("p", {}, "This link holds a whole game, and opens on your own copy of Patience. ", steps),
    !isUsual && h("p", {}, own),
  );
}

class Viewer {
  #news = h("p", { role: "status" });
  #solve = h(
    "button",
    { type: "button", onclick: () => this.#attempt(() => this.#solveFromHere()) },
    icon("hint"),
    "Solve",
  );
  #play = h("button", { type: "button", class: "primary", onclick: () => this.#attempt(() => this.#playFromHere()) });
  #stage = h("div", { class: "stage" });
  #controls = h("footer");
  /** The record on show, and how far into it. */
  #held = { link: "", step: 0 };
  #showing = new AbortController();
  #busy = false;
  #signal;

  /**
   * @param {HTMLElement} root
   * @param {Brought} record
   * @param {AbortSignal} signal
   */
  constructor(root, record, signal) {
    this.#signal = signal;
    const back = h(
      "a",
      { class: "button quiet", href: link("bring"), "aria-label": "Bring another deal" },
      icon("back"),
    );
    const names = h("hgroup", {}, h("h1", {}, record.title), h("p", {}, particulars(record)));
    if (record.adds) this.#news.append(`These rules are new here. Playing adds ${record.adds} to your games.`);
    root.className = "replay felt brought";
    fill(root, h("header", {}, back, names, this.#solve, this.#play, this.#news), this.#stage, this.#controls);
  }

  /**
   * @param {string} token
   * @param {number} step
   */
  async load(token, step) {
    this.#showing.abort();
    this.#showing = new AbortController();
    const signal = AbortSignal.any([this.#signal, this.#showing.signal]);
    const reel = new Reel((frames) =>
      post(`/records/frames${query(frames)}`, { link: token }, { signal, repeatable: true }),
    );
    const film = await reel.stretch(step);
    const player = new Player(reel, film, signal);
    player.addEventListener("step", () => {
      this.#held = { link: token, step: player.step };
      fill(this.#play, icon("play"), player.step ? "Play on" : "Play it");
    });
    fill(this.#stage, player.table);
    this.#controls.replaceWith(player.controls);
    this.#controls = player.controls;
    this.#controls.hidden = film.moves.length === 0;
    await player.seek(step);
    return film.moves.length;
  }

  /** @param {() => Promise<void>} task */
  async #attempt(task) {
    if (this.#busy) return;
    this.#setBusy(true);
    await task().catch((error) => fill(this.#news, reasonFor(error)));
    this.#setBusy(false);
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.#busy = busy;
    for (const button of [this.#solve, this.#play]) setAttribute(button, "aria-disabled", busy && "true");
  }

  async #playFromHere() {
    const { game } = await post("/records/play", this.#held, { signal: this.#signal });
    location.assign(link("play", game));
  }

  async #solveFromHere() {
    const { step } = this.#held;
    fill(this.#news, "Solving…");
    /** @type {Solved} */
    const solved = await post("/records/solve", this.#held, { signal: this.#signal });
    const moves = solved.link ? (await this.load(solved.link, step)) - step : 0;
    fill(this.#news, step > 0 && `From move ${step}: `, verdictInWords(solved, moves));
  }
}

/**
 * @param {Solved} solved
 * @param {number} moves in the line that was found
 */
function verdictInWords({ verdict, best }, moves) {
  const below = moves ? ` Step through the ${counted(moves, "move")} below.` : "";
  if (best) return `${best.proven ? "The best possible is" : "The best that was found is"} ${best.result}.${below}`;
  if (verdict === "winnable") return moves ? `It can be won.${below}` : "It is won.";
  if (verdict === "unwinnable") return "It cannot be won, even with every card known.";
  return "The solver could not tell in time. The command, patience solve, can search for longer.";
}
