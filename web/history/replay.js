/** A past game on the table again, with a scrubber. */

import { address, get, query as queryOf } from "../api.js";
import { Display } from "../board/display.js";
import { openShare } from "../dialogs/share.js";
import { fill, h, loadStyles, setAttribute } from "../dom.js";
import { icon } from "../icons.js";
import { announce, reasonFor, toast } from "../notify.js";
import { link, setTitle } from "../router.js";
import { capitalised } from "../text.js";
import { outcomeBadge, particulars } from "./past-games.js";
import { Reel } from "./reel.js";

/** @import { IconName } from "../icons.js" */
/** @import { Visit } from "../router.js" */
/** @import { Frames, PastGame, Replay } from "../types.js" */

const STEP_MS = 650;

await loadStyles(new URL("replay.css", import.meta.url));

/** @param {Visit} visit */
export async function show(visit) {
  await showReplay(visit);
}

/**
 * Gives its parts, for a page that adds to it.
 * @param {Visit} visit
 * @param {(past: PastGame) => number} [firstStep]
 */
export async function showReplay({ root, params, query, signal }, firstStep = () => 0) {
  /** @type {Reel<Replay>} */
  const reel = new Reel((frames) => get(`/plays/${encodeURIComponent(params.play)}${queryOf(frames)}`, { signal }));
  const replay = await reel.stretch(0);
  const player = new Player(reel, replay, signal);
  setTitle(`${replay.past.title} replay`);
  root.className = "replay felt";
  fill(root, header(replay.past, query, player), player.table, player.controls);
  await player.seek(firstStep(replay.past));
  return { past: replay.past, player, reel };
}

/**
 * @param {PastGame} past
 * @param {URLSearchParams} query for a game from a match, its `match` or `challenge` and its player's `name`
 * @param {Player} player
 */
function header(past, query, player) {
  const [kind, name] = [["match", "challenge"].find((kind) => query.has(kind)), query.get("name")];
  const back = {
    class: "button quiet",
    href: kind ? link(kind, query.get(kind) ?? "") : link("history", past.game),
    "aria-label": kind ? `The ${kind}` : `${past.title} history`,
  };
  const review = {
    class: "button quiet review-link",
    href: link("review", past.play) + (query.size ? `?${query}` : ""),
  };
  const record = {
    class: "button quiet",
    href: address(`/plays/${past.play}/record`),
    download: `${past.game}-${past.play}.json`,
    "aria-label": "Save this game as a record",
    title: "Save this game as a record",
  };
  const share = () => openShare(past, player.step).catch((error) => toast(reasonFor(error)));
  return h(
    "header",
    {},
    h("a", back, icon("back")),
    h(
      "hgroup",
      {},
      h("h1", {}, name ? `${name}: ${past.title}` : past.title),
      h("p", {}, outcomeBadge(past), " ", particulars(past)),
    ),
    h("a", review, icon("timeline"), "Review"),
    h(
      "button",
      { type: "button", class: "quiet", "aria-label": "Share", title: "Share", onclick: share },
      icon("share"),
    ),
    h("a", record, icon("download")),
  );
}

/** Sends `step` when another position is on show. */
export class Player extends EventTarget {
  display = new Display();
  #count = h("strong");
  #words = h("span");
  #toggle = h("button", { type: "button", class: "primary", onclick: () => this.#setPlaying(!this.#playing) });
  #scrubber;
  #reel;
  #replay;
  #signal;
  /** The frame last asked for, which may still be on its way. */
  #step = 0;
  #playing = false;
  #timer = 0;

  /**
   * @param {Reel} reel
   * @param {Frames} replay
   * @param {AbortSignal} signal
   */
  constructor(reel, replay, signal) {
    super();
    this.#reel = reel;
    this.#replay = replay;
    this.#signal = signal;
    const last = replay.moves.length;
    const oninput = () => {
      this.#setPlaying(false);
      this.seek(this.#scrubber.valueAsNumber);
    };
    this.#scrubber = h("input", { type: "range", min: 0, max: last, value: 0, "aria-label": "Move", oninput });
    this.track = h("div", { class: "track" }, this.#scrubber);
    this.table = this.display.element;
    this.controls = h(
      "footer",
      {},
      h(
        "div",
        { class: "transport" },
        this.#jumpButton("The deal", "first", () => 0),
        this.#jumpButton("Previous move", "back", () => Math.max(0, this.#step - 1)),
        this.#toggle,
        this.#jumpButton("Next move", "forward", () => Math.min(last, this.#step + 1)),
        this.#jumpButton("The end", "last", () => last),
      ),
      this.track,
      h("p", { class: "step" }, this.#count, this.#words),
    );
    this.#setPlaying(false);
    signal.addEventListener("abort", () => this.#setPlaying(false));
  }

  /** How many moves lead to the position last asked for. */
  get step() {
    return this.#step;
  }

  /**
   * Stops, goes to a position and says what it is.
   * @param {number} step
   */
  async jump(step) {
    this.#setPlaying(false);
    await this.seek(step);
    announce(`${this.#words.textContent}. ${this.#count.textContent}.`);
  }

  /**
   * Shows the table after `step` moves.
   * @param {number} step
   */
  async seek(step) {
    const motion = Math.abs(step - this.#step) === 1 ? "glide" : "none";
    this.#step = step;
    this.#scrubber.valueAsNumber = step;
    try {
      const [{ board, score }, words] = await Promise.all([this.#reel.frame(step), this.#describe(step)]);
      if (step !== this.#step) return;
      this.display.show(this.#replay.layout, board, motion);
      this.#count.textContent = `Move ${step} of ${this.#replay.moves.length} · score ${score}`;
      this.#words.textContent = words;
      setAttribute(this.#scrubber, "aria-valuetext", `${step}: ${words}`);
      this.dispatchEvent(new Event("step"));
    } catch (error) {
      this.#setPlaying(false);
      if (!this.#signal.aborted) toast(reasonFor(error));
    }
  }

  /** @param {number} step */
  async #describe(step) {
    if (step === 0) return "The deal";
    const played = this.#replay.moves[step - 1];
    const { board } = await this.#reel.frame(step - 1);
    return capitalised(board.offers.find(({ move }) => move === played)?.words ?? played);
  }

  /**
   * @param {string} label
   * @param {IconName} name
   * @param {() => number} target
   */
  #jumpButton(label, name, target) {
    const onclick = () => this.jump(target());
    return h("button", { type: "button", class: "quiet", "aria-label": label, title: label, onclick }, icon(name));
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    clearTimeout(this.#timer);
    this.#toggle.ariaLabel = playing ? "Pause" : "Play";
    fill(this.#toggle, icon(playing ? "pause" : "play"));
    if (playing) this.#playFrom((this.#step + 1) % (this.#replay.moves.length + 1));
  }

  /** @param {number} step */
  async #playFrom(step) {
    await this.seek(step);
    if (!this.#playing || step !== this.#step) return;
    if (step === this.#replay.moves.length) this.#setPlaying(false);
    else this.#timer = setTimeout(() => this.#playFrom(step + 1), STEP_MS);
  }
}
