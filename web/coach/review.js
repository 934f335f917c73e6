/** A game's replay, with what the solver makes of it. */

import { get } from "../api.js";
import { fill, h, loadStyles } from "../dom.js";
import { showReplay } from "../history/replay.js";
import { icon } from "../icons.js";
import { reasonFor } from "../notify.js";
import { markHint } from "../play/marks.js";
import { link, setTitle } from "../router.js";
import { capitalised } from "../text.js";
import { describeMove, describePar } from "./words.js";

/** @import { Visit } from "../router.js" */
/** @import { Blame, Board, GameReview, PastGame, Slip } from "../types.js" */

/** @type {Record<Blame, string>} */
const BLAMES = {
  "could-have-known": "Could have known: the cards seen were enough.",
  unlucky: "Unlucky: fair advice would have lost here too.",
  undecided: "The solver could not tell whether fair advice would have done better.",
};

await loadStyles(new URL("review.css", import.meta.url));

/** @param {Visit} visit */
export async function show(visit) {
  const { past, player, reel } = await showReplay(visit);
  const headline = h("h2", {}, "Reviewing…");
  const account = h("p");
  const resume = h("a", { class: "button primary" }, "Play from here");
  const actions = h("div", { class: "actions" }, resume);
  const finding = h("div", { class: "finding", "aria-live": "polite" }, headline, account);
  player.controls.before(h("section", { class: "review", "aria-label": "Review" }, finding, actions));
  visit.root.classList.add("reviewed");
  setTitle(`${past.title} review`);

  /** @type {Slip | null} */
  let slip = null;
  const update = () => {
    resume.href = `${link("play", past.game)}?revisit=${past.play}&moves=${player.step}`;
    markHint(player.display, slip && slip.number === player.step + 1 ? slip.better : null);
  };
  player.addEventListener("step", update);
  update();

  try {
    /** @type {GameReview} */
    const review = await get(`/plays/${past.play}/review`, { signal: visit.signal });
    slip = review.slip;
    const [title, words] = slip ? ofSlip(slip, (await reel.frame(slip.number - 1)).board) : ofCourse(review, past);
    fill(headline, title);
    fill(account, words, review.par && ` Par was ${describePar(review.par)}.`);
    player.track.prepend(timeline(review, past.moves));
    const turn = review.last_winnable;
    if (turn === null || turn === past.moves) return;
    const label = slip ? "Show it" : "Last winnable";
    actions.prepend(h("button", { type: "button", onclick: () => player.jump(turn) }, label));
    if (player.step === 0) await player.seek(turn);
  } catch (error) {
    fill(headline, "No review");
    fill(account, reasonFor(error));
  }
}

/**
 * @param {Slip} slip
 * @param {Board} before
 */
function ofSlip({ number, played, better, blame }, before) {
  const instead = `${capitalised(describeMove(before, better))} would have kept the win.`;
  return [`Lost at move ${number}: ${describeMove(before, played)}`, `${instead} ${BLAMES[blame]}`];
}

/**
 * @param {GameReview} review
 * @param {PastGame} past
 */
function ofCourse({ prospect, last_winnable: winnable, first_lost: lost }, { outcome }) {
  if (outcome === "won") return ["Won", "Every move kept the win."];
  if (prospect === "winnable") return ["Still winnable", "No move has lost it: it can be won from where it stands."];
  if (prospect === "never-winnable") return ["Never winnable", "No way of playing wins this deal."];
  const known = [
    winnable !== null && `It was winnable ${winnable ? `after move ${winnable}` : "at the start"}.`,
    lost !== null && `It was lost by move ${lost}.`,
  ].filter(Boolean);
  return ["Undecided", [...known, `The solver could not decide ${known.length ? "the rest" : "this game"}.`].join(" ")];
}

/**
 * The scrubber's track: winnable, then undecided, then lost, with a mark at the losing move.
 * @param {GameReview} review
 * @param {number} moves
 */
function timeline({ last_winnable, first_lost, slip }, moves) {
  const band = h("div", { class: "timeline", "aria-hidden": "true" }, slip && icon("close"));
  /** @param {number} step */
  const at = (step) => `${(100 * step) / Math.max(moves, 1)}%`;
  band.style.setProperty("--winnable", at(last_winnable ?? 0));
  band.style.setProperty("--lost", at(slip ? slip.number - 1 : (first_lost ?? moves)));
  return band;
}
