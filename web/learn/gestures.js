/** How a table is worked and what its marks mean, which is the same in every game. */

import { cardBack, cardFace, placeMark } from "../cards/cards.js";
import { h } from "../dom.js";

const GESTURES = {
  Tap: "a card to play its best move, and again to try the next place. Where the choice matters, its targets are ringed.",
  Drag: "a card to choose the place yourself. A move that is not allowed glides back, with the reason.",
  "Tap the stock": "to draw or deal. On a phone, Settings can put it by your thumb.",
  "Press and hold": "a pile, or right-click it, to see every card in it.",
  Undo: "takes back any move, and even a new deal.",
};

/** @param {string} mark a class of board.css */
const marked = (mark) => h("div", { class: `card ${mark}` }, cardFace("7D", "medium"));
/** @param {string} mark */
const empty = (mark) => h("div", { class: "place" }, placeMark(mark));
/**
 * @param {Element} card
 * @param {string} text
 */
const badged = (card, text) => [h("div", { class: "card" }, card), h("span", { class: "pile-badge" }, text)];

/** @returns {Array<[picture: Element | Element[], meaning: string]>} */
const marks = () => [
  [marked("hinted"), "Gold ring: the card of a hint, and where it goes."],
  [marked("selected"), "Blue: the card that you have picked up."],
  [marked("choice"), "Green: a place that will take it."],
  [marked("in-reach"), "Dashes: the piles that are in reach, in a row that folds."],
  [marked("sought"), "Violet: a card that you looked for with Find a card."],
  [marked("shaded"), "Shaded: a card that cannot be played yet."],
  [badged(cardBack(), "24"), "A number: how many cards the pile holds."],
  [badged(cardFace("7D", "medium"), "↑"), "An arrow or a rank: the way that a pile builds, or what goes there."],
  [empty("H"), "A suit or a rank: what an empty place takes."],
  [empty("cell"), "A small ring: a cell, which holds one card."],
  [empty("redeal"), "A round arrow: tap it to go through the cards again."],
  [empty("spent"), "A cross: nothing more comes from here, or goes here."],
];

/** They take their look from an ancestor of the class `lesson`. */
export function gesturesAndMarks() {
  const gestures = Object.entries(GESTURES).map(([gesture, does]) => h("li", {}, h("b", {}, gesture), " ", does));
  const key = marks().map(([picture, meaning]) =>
    h("li", {}, h("div", { class: "felt", "aria-hidden": "true" }, h("div", { class: "board" }, picture)), meaning),
  );
  return [
    h("section", {}, h("h3", {}, "Gestures"), h("ul", {}, gestures)),
    h("section", {}, h("h3", {}, "Marks on the table"), h("ul", { class: "marks" }, key)),
  ];
}
