/** Finds the face-up cards that the player names. */

import { topOf } from "../board/scene.js";
import { cardName } from "../board/words.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { toast } from "../notify.js";
import { lastPress } from "../presses.js";
import { capitalised, counted } from "../text.js";

/** @import { Spot } from "../board/scene.js" */
/** @import { CardSpot } from "./hand.js" */
/** @import { Stage } from "./stage.js" */

const RANKS = [..."A23456789TJQK"];
const RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split(" ");
const SUIT_WORDS = { C: "c club ♣", S: "s spade ♠", H: "h heart ♥", D: "d diamond ♦", HD: "red", CS: "black" };
/** More places than this are counted, and not listed. */
const MOST_LISTED = 8;

/** @param {string} rank */
const shortName = (rank) => (rank === "T" ? "10" : rank);

/**
 * The faces that "7d", "queen of spades" or "red kings" stand for, or null if it names none.
 * @param {string} typed
 */
function facesNamed(typed) {
  const spaced = typed.toLowerCase().replace(/^\s*(10|[2-9atjqk])([cshd])\s*$/, "$1 $2");
  const words = (spaced.match(/\d+s?\b|[a-z]+|[♣♠♥♦]/g) ?? []).filter((word) => !["of", "the"].includes(word));
  let [ranks, suits] = [RANKS, [..."CSHD"]];
  for (const word of words) {
    /** @param {string[]} names */
    const isOneOf = (names) => names.some((name) => [name, `${name}s`, `${name}es`].includes(word));
    const rank = RANKS.find((rank, index) => isOneOf([rank.toLowerCase(), shortName(rank), RANK_WORDS[index]]));
    const suit = Object.entries(SUIT_WORDS).find(([, names]) => isOneOf(names.split(" ")));
    if (rank) ranks = [rank];
    else if (suit) suits = [...suit[0]];
    else return null;
  }
  return words.length ? ranks.flatMap((rank) => suits.map((suit) => rank + suit)) : null;
}

/** @param {CardSpot} spot */
function whereabouts({ pile, card }) {
  const above = pile.grip === "alone" ? 0 : pile.cards.length - 1 - pile.cards.indexOf(card);
  return `${capitalised(cardName(card))}: ${pile.name}${above ? `, under ${counted(above, "card")}` : ""}.`;
}

/** @param {Stage} stage */
export function openFind(stage) {
  const input = h("input", {
    autocomplete: "off",
    autocapitalize: "none",
    spellcheck: "false",
    placeholder: "7d, red kings",
    "aria-describedby": "find-fault",
    // A phone's keyboard would cover the buttons.
    autofocus: lastPress() === null,
  });
  const fault = h("p", { id: "find-fault", class: "fault", role: "alert" });

  /** @param {string} name */
  function find(name) {
    const [faces, { scene }] = [facesNamed(name), stage.display];
    const found = [...(scene?.cards.values() ?? [])].filter(({ card }) => faces?.includes(card.face ?? ""));
    if (!scene || !found.length) {
      fault.textContent = faces ? "No such card is in view." : "Name a card, such as 7d or queen of spades.";
      return;
    }
    /** @type {Spot[]} a card that is covered is stood for by the top of its pile */
    const spots = found.map(({ pile, card }) => scene.stops(pile).find((stop) => stop.card === card) ?? topOf(pile));
    dialog.close();
    stage.ringFound(spots);
    stage.cursor.moveTo(spots[0]);
    toast(found.length > MOST_LISTED ? `${found.length} cards are ringed.` : found.map(whereabouts).join(" "));
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    find(input.value);
  }

  const ranks = RANKS.map((rank, index) =>
    h("button", { type: "button", onclick: () => find(RANK_WORDS[index]) }, shortName(rank)),
  );
  const dialog = openDialog({
    title: "Find a card",
    body: [
      h("div", { class: "ranks", role: "group", "aria-label": "By rank" }, ranks),
      h("form", { id: "find-form", onsubmit }, h("label", { class: "field" }, "By name", input), fault),
    ],
    actions: [h("button", { type: "submit", form: "find-form", class: "primary" }, "Find")],
    className: "narrow",
  });
}
