/** A game's replay, with what the solver makes of it. */

import { get } from "../api.js";
import { fill, h, loadStyles } from "../dom.js";
import { wayBack } from "../history/past-games.js";
import { showReplay } from "../history/replay.js";
import { icon } from "../icons.js";
import { reasonFor } from "../notify.js";
import { markHint } from "../play/marks.js";
import { link, setTitle } from "../router.js";
import { capitalised, counted } from "../text.js";
import { Comparer } from "./comparison.js";
import { describeAgainstPar, fetchPar } from "./par.js";

/** @import { Player } from "../history/replay.js" */
/** @import { Visit } from "../router.js" */
/** @import { Blame, CostlyMove, GameReview, PastGame, Slip } from "../types.js" */

/** @type {Record<Blame, string>} */
const BLAMES = {
  "could-have-known": "Could have known: the cards seen were enough.",
  unlucky: "Unlucky: fair advice would have lost from here too.",
  undecided: "Whether fair advice would have done better is undecided.",
};

await loadStyles(new URL("review.css", import.meta.url));

/** @param {Visit} visit */
export async function show(visit) {
  const { past, player } = await showReplay(visit, (past) => (past.outcome === "open" ? past.moves : 0));
  const headline = h("h2", {}, "Reviewing…");
  const account = h("p");
  const undone = h("ul", { class: "taken-back", "aria-label": "Slips that were taken back", hidden: true });
  const { element: actions, follow } = waysOn(past);
  const costs = h("ul", { class: "taken-back", "aria-label": "Moves that cost score", hidden: true, tabindex: 0 });
  const costCount = h("span");
  const par = h("p", { class: "par" });
  const comparer = new Comparer(past, player, visit.signal);
  const parts = [headline, account, par, comparer.element, undone, costs];
  const finding = h("div", { class: "finding", "aria-live": "polite" }, parts);
  actions.prepend(comparer.button);
  player.controls.before(h("section", { class: "review", "aria-label": "Review" }, finding, actions));
  visit.root.classList.add("reviewed");
  setTitle(`${past.title} review`);
  const back = visit.root.querySelector("header > a");
  if (back && past.on_table) Object.assign(back, { href: link("play", past.game), ariaLabel: "The table" });

  /** @type {Array<Slip | CostlyMove>} those that start from a position of the replay */
  let slips = [];
  const update = () => {
    follow(player.step);
    markHint(player.display, comparer.better ?? slips.find(({ number }) => number === player.step + 1)?.better ?? null);
  };
  comparer.addEventListener("change", update);
  player.addEventListener("step", update);
  update();

  /**
   * These take a search for nearly every position, so the review does not wait for them.
   * @param {HTMLElement} band
   */
  async function showCosts(band) {
    /** @type {CostlyMove[]} */
    const costly = await get(`/plays/${past.play}/costs`, { signal: visit.signal });
    if (!costly.length) return;
    fill(costCount, ` ${counted(costly.length, "move")} cost score.`);
    costs.append(...costly.map((move) => costlyMove(move, comparer)));
    costs.hidden = false;
    for (const { number } of costly) {
      band.appendChild(h("span", { class: "costly" })).style.setProperty("--at", along(number - 1, past.moves));
    }
    slips.push(...costly);
    update();
  }

  try {
    /** @type {GameReview} */
    const review = await get(`/plays/${past.play}/review`, { signal: visit.signal });
    const { slip, taken_back, last_winnable: turn } = review;
    slips = [...(slip ? [slip] : []), ...taken_back.filter(({ in_replay }) => in_replay)];
    fetchPar(past.play, visit.signal).then(
      (reply) => fill(par, `${describeAgainstPar(reply)}.`),
      () => {},
    );
    const [title, words] = slip
      ? [`Lost at move ${slip.number}: ${slip.played_words}`, lesson(slip)]
      : ofCourse(review, past);
    fill(headline, title);
    const isAPuzzle =
      !visit.query.has("name") && [slip, ...taken_back].some((each) => each?.blame === "could-have-known");
    fill(account, words, costCount, isAPuzzle && [" ", h("a", { href: link("puzzles") }, "Practise it")]);
    fill(
      undone,
      taken_back.map((slip) => takenBack(slip, player)),
    );
    undone.hidden = !taken_back.length;
    // It may scroll.
    undone.tabIndex = 0;
    const band = timeline(review, past.moves);
    player.track.prepend(band);
    showCosts(band).catch((error) => fill(costCount, ` The score was not reviewed. ${reasonFor(error)}`));
    update();
    if (turn === null || turn === past.moves) return;
    const label = slip ? "Show it" : "Last winnable";
    const onclick = () => (slip ? comparer.compare(slip.number) : player.jump(turn));
    actions.prepend(h("button", { type: "button", onclick }, label));
    if (player.step === 0) await player.seek(turn);
  } catch (error) {
    fill(headline, "No review");
    fill(account, reasonFor(error));
  }
}

/**
 * The links to the table. The main one never takes back a move of a game in play.
 * @param {PastGame} past
 */
function waysOn(past) {
  const isInPlay = past.outcome === "open";
  const href = wayBack(past);
  const fromHere = h("a", { class: isInPlay ? "button" : "button primary" }, "Play from here");
  const back = href && h("a", { class: isInPlay ? "button primary" : "button", href }, "Back to the game");
  /** @param {number} step */
  const follow = (step) => {
    fromHere.href = `${link("play", past.game)}?revisit=${past.play}&moves=${step}`;
    fromHere.hidden = step === past.moves && (href !== null || past.outcome === "won");
  };
  return { element: h("div", { class: "actions" }, fromHere, back), follow };
}

/** @param {Slip} slip */
function lesson({ better_words, blame }) {
  return `${capitalised(better_words)} would have kept the win. ${BLAMES[blame]}`;
}

/**
 * @param {Slip} slip
 * @param {Player} player
 */
function takenBack(slip, player) {
  const { number, played_words, in_replay } = slip;
  const show = { type: "button", "aria-label": `Show move ${number}`, onclick: () => player.jump(number - 1) };
  const words = h("p", {}, h("strong", {}, `Move ${number}, taken back: ${played_words}.`), ` ${lesson(slip)}`);
  return h("li", {}, words, in_replay && h("button", show, "Show"));
}

/**
 * @param {CostlyMove} move
 * @param {Comparer} comparer
 */
function costlyMove({ number, played_words, played_outlook, better_words, better_outlook }, comparer) {
  const show = { type: "button", "aria-label": `Show move ${number}`, onclick: () => comparer.compare(number) };
  const account = ` Best play then ${played_outlook}; after ${better_words} it ${better_outlook}.`;
  const words = h("p", {}, h("strong", {}, `Move ${number}: ${played_words}.`), account);
  return h("li", {}, words, h("button", show, "Show"));
}

/**
 * @param {GameReview} review
 * @param {PastGame} past
 */
function ofCourse(review, { outcome }) {
  const { prospect, last_winnable: winnable, first_lost: lost } = review;
  if (outcome === "won") return ["Won", ofUndone(review) || "Every move kept the win."];
  if (prospect === "winnable")
    return ["Still winnable", `${ofUndone(review) || "No move has lost it."} It can be won from where it stands.`];
  if (prospect === "never-winnable") return ["Never winnable", "No way of playing wins this deal."];
  const known = [
    winnable !== null && `It was winnable ${winnable ? `after move ${winnable}` : "at the start"}.`,
    lost !== null && `It was lost by move ${lost}.`,
  ].filter(Boolean);
  return ["Undecided", [...known, `The solver could not decide ${known.length ? "the rest" : "this game"}.`].join(" ")];
}

/**
 * Empty if every move that was taken back is proven to have kept the win.
 * @param {GameReview} review
 */
function ofUndone({ taken_back, undecided_lines }) {
  const parts = [
    taken_back.length > 0 && `You took back ${counted(taken_back.length, "losing move")}.`,
    undecided_lines > 0 && `The solver did not decide ${counted(undecided_lines, "line")} that you took back.`,
  ];
  return parts.filter(Boolean).join(" ");
}

/**
 * The scrubber's track: winnable, then undecided, then lost, with a mark at the losing move.
 * @param {GameReview} review
 * @param {number} moves
 */
function timeline({ last_winnable, first_lost, slip }, moves) {
  const band = h("div", { class: "timeline", "aria-hidden": "true" }, slip && icon("close"));
  band.style.setProperty("--winnable", along(last_winnable ?? 0, moves));
  band.style.setProperty("--lost", along(slip ? slip.number - 1 : (first_lost ?? moves), moves));
  return band;
}

/**
 * @param {number} step
 * @param {number} moves
 */
function along(step, moves) {
  return `${(100 * step) / Math.max(moves, 1)}%`;
}
