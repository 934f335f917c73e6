/** A position that the player once got wrong: find a move that keeps the win. */

import { get, post } from "../api.js";
import { Display } from "../board/display.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { reasonFor } from "../notify.js";
import { markHint } from "../play/marks.js";
import { link, setTitle } from "../router.js";
import { capitalised } from "../text.js";
// For its style sheets.
import "./review.js";

/** @import { Visit } from "../router.js" */
/** @import { PuzzleEntry, PuzzleMark, PuzzleView } from "../types.js" */

/** @type {Record<PuzzleMark["verdict"], string>} */
const MARKS = {
  winnable: "keeps the win",
  unwinnable: "loses. Try another",
  unknown: "is too hard for the solver to judge. Try another",
};

/** @param {Visit} visit */
export async function show({ root, params, signal }) {
  const path = `/puzzles/${encodeURIComponent(params.puzzle)}`;
  /** @type {[PuzzleView, PuzzleEntry[]]} */
  const [puzzle, all] = await Promise.all([get(path, { signal }), get("/puzzles", { signal })]);
  const display = new Display();
  const headline = h("h2", {}, "Find a move that keeps the win");
  const account = h("p", {}, "The cards that you had seen are enough.");
  const choices = h("footer", { class: "choices", role: "group", "aria-label": "Moves", tabindex: 0 });
  const next = all.find(({ id, solved }) => !solved && String(id) !== params.puzzle);
  const onward = h("a", { class: "button", href: next ? link("puzzles", next.id) : link("puzzles") });
  onward.textContent = next ? "Next puzzle" : "All puzzles";
  const inTheGame = `In the game, ${puzzle.played_words} lost it.`;

  /**
   * @param {string} move
   * @param {string} words
   */
  async function answer(move, words) {
    markHint(display, move);
    try {
      /** @type {PuzzleMark} */
      const { verdict } = await post(path, { move }, { signal });
      const isSolved = verdict === "winnable";
      fill(headline, isSolved ? "Solved" : "Not that one");
      fill(account, `${capitalised(words)} ${MARKS[verdict]}. ${isSolved ? inTheGame : ""}`);
      onward.classList.toggle("primary", isSolved);
    } catch (error) {
      fill(account, reasonFor(error));
    }
  }

  function giveAway() {
    markHint(display, puzzle.better);
    fill(account, `${capitalised(puzzle.better_words)} keeps the win. ${inTheGame}`);
  }

  // The board lists its moves best first, which would give the answer away.
  const moves = [...new Map(puzzle.board.offers.map(({ words, move }) => [words, move]))];
  for (const [words, move] of moves.sort(([one], [other]) => one.localeCompare(other))) {
    const ring = () => markHint(display, move);
    const attributes = { type: "button", onclick: () => answer(move, words), onfocus: ring, onpointerenter: ring };
    choices.append(h("button", attributes, capitalised(words)));
  }

  const back = h("a", { class: "button quiet", href: link("puzzles"), "aria-label": "Your puzzles" }, icon("back"));
  const review = h("a", { class: "button quiet", href: link("review", puzzle.play) }, icon("timeline"), "Review");
  const actions = h("div", { class: "actions" }, h("button", { type: "button", onclick: giveAway }, "Answer"), onward);
  const finding = h("div", { class: "finding", "aria-live": "polite" }, headline, account);
  setTitle(`${puzzle.title} puzzle`);
  root.className = "replay reviewed felt";
  fill(
    root,
    h("header", {}, back, h("hgroup", {}, h("h1", {}, `${puzzle.title} puzzle`)), review),
    display.element,
    h("section", { class: "review", "aria-label": "Puzzle" }, finding, actions),
    choices,
  );
  display.show(puzzle.layout, puzzle.board, "none");
}
