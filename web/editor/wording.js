/**
 * What the editor calls the everyday words, and when they matter. Any other word of the schema goes under "More".
 */

import { capitalised } from "../text.js";
import { RARE_WORDING } from "./rare-wording.js";

/** @import { Definition } from "../types.js" */
/**
 * @typedef {object} Wording
 * @property {string} label
 * @property {Record<string, string>} [values]
 * @property {string} [unset] what leaving it out means
 * @property {(rules: Definition) => boolean} [when]
 */

/** @param {Definition} rules */
const hasWaste = ({ stock }) => stock.deals === "waste";
/** @param {Definition} rules */
const takesCards = ({ foundations }) => foundations.take === "cards";
const PASSES = { label: "Passes through the stock", values: { unlimited: "No limit" } };

/** @type {Record<string, string>} by the table that a panel holds */
export const HEADINGS = { pack: "Cards", "": "The game", tableau: "Columns", stock: "The stock" };

/** @type {Record<string, Record<string, Wording>>} by family, and then by key. A list's own words follow its key. */
export const WORDING = {
  "": {
    "pack.decks": { label: "Packs" },
    "pack.suits": { label: "Suits" },
    "pack.ranks": { label: "Highest rank", values: { 13: "King", 12: "Queen", 11: "Jack" } },
  },
  building: {
    deal: { label: "The deal" },
    "deal.": { label: "Step" },
    "deal.cards": { label: "Deal", values: { stairs: "0, 1, 2… cards", rest: "All the rest" } },
    "deal.to": { label: "To", values: { tableau: "Columns", cells: "Cells", reserve: "A reserve" } },
    "deal.piles": { label: "Which", unset: "All" },
    "deal.from": { label: "From" },
    "deal.face": { label: "Face" },
    cells: { label: "Cells" },
    reserve: {
      label: "In the reserve",
      values: { open: "Every card plays", stacked: "The top card plays", filling: "The top card fills spaces" },
      when: ({ deal }) => deal.some((/** @type {Definition} */ { to }) => to === "reserve"),
    },
    scoring: {
      label: "Scoring",
      values: { cards: "Cards on the foundations", standard: "Points for progress", moves: "500, less 1 a move" },
    },
    timed: { label: "Time counts", when: ({ scoring }) => scoring === "standard" },
    "tableau.piles": { label: "Columns" },
    "tableau.build": {
      label: "Build in",
      values: { alternate: "Alternate colours", colour: "One colour", suit: "One suit", any: "Any suit" },
    },
    "tableau.runs": {
      label: "What may move",
      values: {
        single: "One card at a time",
        any: "Any built run",
        whole: "Only a whole run",
        suit: "A run in one suit",
        supermove: "Runs, as room allows",
        heap: "Any card, with all on it",
      },
    },
    "tableau.spaces": { label: "Empty columns take", values: { any: "Any card", none: "Nothing" } },
    "tableau.wrap": { label: "A King may go on an Ace" },
    "stock.deals": {
      label: "The stock",
      values: { waste: "Turns onto a waste", columns: "Deals to the columns", none: "There is none" },
    },
    "stock.draw": { label: "Cards drawn", when: hasWaste },
    "stock.passes": PASSES,
    "stock.deal-on-empty": { label: "Deal while a column is empty", when: ({ stock }) => stock.deals === "columns" },
    "foundations.take": { label: "Foundations take", values: { cards: "Single cards", suits: "Whole suits" } },
    "foundations.bases": {
      label: "Foundations start",
      values: { found: "Empty", dealt: "With the Aces", "first-card": "With the first card" },
      when: takesCards,
    },
    "foundations.worry-back": { label: "Cards may come back down", when: takesCards },
  },
  chaining: {
    shape: { label: "The cards lie in" },
    width: { label: "How many" },
    depth: { label: "Rows" },
    covered: { label: "Covered cards lie", values: { up: "Face up", down: "Face down" } },
    wrap: { label: "Ace and King are neighbours" },
    "queens-on-kings": { label: "Play on Kings" },
    scoring: { label: "Scoring" },
  },
  pairing: {
    pyramids: { label: "Pyramids" },
    rows: { label: "Rows" },
    win: { label: "To win, clear", values: { all: "Every card" } },
    "cover-pair": { label: "Pair a card with its last cover" },
    passes: PASSES,
    "stock-top": { label: "The stock’s top card", values: { open: "Plays", closed: "Lies face down" } },
  },
  folding: {
    "pack.cards": { label: "Cards in play", unset: "All" },
    deal: { label: "Deal", values: { all: "All at once", one: "One by one" } },
    moves: { label: "Folding is", values: { optional: "A choice" }, when: ({ deal }) => deal === "one" },
    ending: { label: "After the last card, move", values: { "play-on": "Any pile", "last-card": "Only its pile" } },
    goal: { label: "Piles that win" },
    result: { label: "The result is", values: { goal: "Won or lost", piles: "The piles left" } },
  },
  storing: {
    piles: { label: "Piles" },
    bases: { label: "Foundations start", values: { dealt: "With a card", found: "Empty" } },
  },
  grid: {
    width: { label: "Cards in a row" },
    refill: { label: "Refill the first row", values: { opening: "At the start" } },
    free: { label: "Free cards", values: { ends: "The ends of a column", edges: "Any next to a gap" } },
    grace: { label: "Graces" },
  },
};

/**
 * "worry-back" as "Worry back".
 * @param {string | number} name
 */
export function spoken(name) {
  return typeof name === "number" ? String(name) : capitalised(name.replaceAll("-", " "));
}

/**
 * @param {string} family
 * @param {string} key
 * @returns {Wording & {isEveryday: boolean}}
 */
export function wordingOf(family, key) {
  const known = WORDING[family]?.[key] ?? WORDING[""][key];
  const name = key.split(".").findLast(Boolean) ?? key;
  const isEveryday = Boolean(known) || (!(family in WORDING) && !key.includes(".") && key !== "thoughtful");
  // Further groups, foundations and deals have the words of the first.
  const first = key.replace(/^groups\./, "tableau.").replace(/^more-(?=foundations\.)|^redeal\.(?=deal\.)/, "");
  const rare = RARE_WORDING[family]?.[first];
  const own = known ?? rare ?? { label: spoken(key.endsWith(".") ? name.replace(/s$/, "") : name) };
  return { ...own, isEveryday };
}
