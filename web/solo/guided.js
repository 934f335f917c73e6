/** The guided deal: each step rings a move and says why, and the player makes it. */

import { newDeal } from "../coach/deals.js";
import { describeMove } from "../coach/words.js";
import { fill, h } from "../dom.js";
import { announceAside, reasonFor, toast } from "../notify.js";
import { guidedStep } from "../play/session.js";
import { capitalised } from "../text.js";

/** @import { Table } from "../play/table.js" */

/** A player who is further than this from the guide's moves has gone their own way. */
const FURTHEST_ASTRAY = 3;

/** @param {Table} table */
export function addGuidedDeal(table) {
  const [heading, words, buttons] = [h("strong"), h("span"), h("div", { class: "actions", "data-once": true })];
  const element = h("section", { class: "strip guided", "aria-label": "Guide" }, h("p", {}, heading, words), buttons);
  /** @type {(label: string, onclick: () => unknown, className?: string) => HTMLElement} */
  const button = (label, onclick, className) => h("button", { type: "button", class: className, onclick }, label);
  const dealAfresh = () => newDeal(table).catch((error) => toast(reasonFor(error)));
  const skip = button("Skip", leave, "quiet");
  /** @type {number | null} the last game here that was not the guided deal */
  let interrupted = null;
  /** @type {number | null} the game in which the player has sent the guide away */
  let dismissedIn = null;

  function leave() {
    const waiting = table.view.set_aside.find(({ play }) => play === interrupted);
    if (waiting) table.act({ type: "take-up", play: waiting.play });
    else dealAfresh();
  }

  function ring() {
    const step = element.isConnected && guidedStep(table.view);
    if (step) table.stage.hint(step.move, { showsWay: true });
  }

  function playOn() {
    dismissedIn = table.view.play;
    update();
    table.stage.cursor.moveTo(table.stage.cursor.spot);
  }

  /**
   * @param {string} title
   * @param {string} text
   * @param {HTMLElement[]} actions
   */
  function say(title, text, actions) {
    fill(heading, title);
    fill(words, text);
    fill(buttons, actions);
    if (!element.isConnected) table.aside.append(element);
    announceAside(`${title}. ${text}`);
  }

  function update() {
    const { guide, guided, moves, board, play, status } = table.view;
    const step = guidedStep(table.view);
    const isAway = !guide || guided === null || status !== "playing" || play === dismissedIn;
    const isDone = guided === guide?.steps.length;
    if (guided === null) interrupted = play;
    // Its buttons may go.
    if (element.contains(document.activeElement)) table.stage.cursor.takeFocus();
    if (isAway || moves - guided > (isDone ? 0 : FURTHEST_ASTRAY)) {
      element.remove();
    } else if (step) {
      say(`${moves + 1} of ${guide.steps.length}: ${capitalised(describeMove(board, step.move))}`, step.says, [skip]);
      ring();
    } else if (isDone) {
      say("Over to you", guide.parting, [button("Play on", playOn, "primary"), button("New deal", dealAfresh)]);
    } else {
      const goBack = button("Go back", () => table.act({ type: "rewind", moves: guided }), "primary");
      say("That is allowed too", "The guide had another move in mind. Go back to it, or play on.", [goBack, skip]);
    }
  }

  table.addEventListener("view", update);
  // A move that is refused takes the rings away, and brings no view.
  table.stage.addEventListener("rest", () => table.stage.hinted || ring());
  update();
}
