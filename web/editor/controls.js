/** The editor's controls: for each word of a rule file, what to call it and when it matters. */

/** @import { Definition } from "../types.js" */
/**
 * With `choices` it is one of those, with `range` a number, and with neither a switch.
 * @typedef {object} Control
 * @property {string} key in the rule file
 * @property {string} label
 * @property {Array<[value: string | number | undefined, label: string]>} [choices]
 * @property {[least: number, most: number]} [range]
 * @property {string} [unset] what a number means when it is left empty
 * @property {boolean} [steps] it is the list of a deal's steps
 * @property {string} [note]
 * @property {(rules: Definition) => boolean} [when]
 */
/** @typedef {{heading: string, controls: Control[]}} Group */

const MOST_PILES = 256;

/**
 * @param {string} key
 * @param {string} label
 * @param {Record<string, string>} labels by value
 * @param {Control["when"]} [when]
 * @returns {Control}
 */
function oneOf(key, label, labels, when) {
  return { key, label, choices: Object.entries(labels), when };
}

/**
 * @param {number[]} values
 * @returns {Array<[number, string]>}
 */
const numbers = (values) => values.map((value) => [value, String(value)]);

/**
 * @param {string} key
 * @returns {Control}
 */
function passes(key) {
  return { key, label: "Passes through the stock", choices: [...numbers([1, 2, 3, 4, 5]), ["unlimited", "No limit"]] };
}

/** @param {Definition} rules */
const hasWaste = ({ stock }) => stock.deals === "waste";
/** @param {Definition} rules */
const takesCards = ({ foundations }) => foundations.take === "cards";
/** @param {Definition} rules */
const dealsOne = ({ deal }) => deal === "one";

/** @type {Control[]} */
const PACK = [
  { key: "pack.decks", label: "Packs", choices: numbers([1, 2, 3, 4]) },
  { key: "pack.suits", label: "Suits", choices: numbers([1, 2, 4]) },
  {
    key: "pack.ranks",
    label: "Highest rank",
    choices: [[13, "King"], [12, "Queen"], [11, "Jack"], ...numbers([10, 9, 8, 7, 6, 5, 4, 3])],
  },
];

/** @type {Record<string, Control[]>} */
const BUILDING = {
  Piles: [
    { key: "tableau.piles", label: "Columns", range: [1, MOST_PILES] },
    { key: "cells", label: "Cells", range: [0, MOST_PILES], note: "Each holds any one card." },
    oneOf("tableau.shape", "Columns lie in", { row: "A row", cross: "A cross" }, ({ tableau }) => {
      return tableau.piles === 5 || tableau.shape === "cross";
    }),
    oneOf("tableau.centre", "The centre is", { pile: "A pile", reserve: "One spare card" }, ({ tableau }) => {
      return tableau.shape === "cross";
    }),
  ],
  "The deal": [
    { key: "deal", label: "The deal", steps: true },
    oneOf(
      "reserve",
      "In the reserve",
      { open: "Every card plays", stacked: "The top card plays", filling: "The top card fills spaces" },
      ({ deal }) => deal.some((/** @type {Definition} */ { to }) => to === "reserve"),
    ),
  ],
  Building: [
    oneOf("tableau.build", "Build down in", {
      alternate: "Alternate colours",
      colour: "One colour",
      suit: "One suit",
      any: "Any suit",
    }),
    oneOf("tableau.runs", "What may move", {
      single: "One card at a time",
      any: "Any built run",
      whole: "Only a whole run",
      suit: "A run in one suit",
      supermove: "Runs, as room allows",
      heap: "Any card, with all on it",
    }),
    oneOf("tableau.spaces", "Empty columns take", { any: "Any card", kings: "Kings", none: "Nothing" }),
    { key: "tableau.wrap", label: "A King may go on an Ace" },
  ],
  "The stock": [
    oneOf("stock.deals", "The stock", {
      waste: "Turns onto a waste",
      columns: "Deals to the columns",
      none: "There is none",
    }),
    { key: "stock.draw", label: "Cards drawn", range: [1, 10], when: hasWaste },
    { ...passes("stock.passes"), when: hasWaste },
    {
      key: "stock.deal-on-empty",
      label: "Deal while a column is empty",
      when: ({ stock }) => stock.deals === "columns",
    },
  ],
  Foundations: [
    oneOf("foundations.take", "They take", { cards: "Single cards", suits: "Whole suits" }),
    oneOf(
      "foundations.bases",
      "They start",
      {
        found: "Empty",
        dealt: "With the Aces",
        "first-card": "With the first card",
        beak: "With most of its rank",
      },
      takesCards,
    ),
    {
      key: "foundations.piles",
      label: "How many",
      choices: [[undefined, "Four to a pack"], ...numbers([4, 8])],
      note: "Fewer go round from King to Ace again.",
      when: ({ pack }) => pack.decks > 1,
    },
    oneOf("foundations.discard", "A whole suit leaves", { auto: "At once", manual: "When you choose" }, (rules) => {
      return !takesCards(rules);
    }),
    { key: "foundations.worry-back", label: "Cards may come back down", when: takesCards },
  ],
  Score: [
    oneOf("scoring", "Scoring", {
      cards: "Cards on the foundations",
      standard: "Points for progress",
      vegas: "Vegas stakes",
      moves: "500, less 1 a move",
    }),
    { key: "timed", label: "Time counts", when: ({ scoring }) => scoring === "standard" },
  ],
};

/** @type {Record<string, Control[]>} */
const CHAINING = {
  "The deal": [
    oneOf("shape", "The cards lie in", { columns: "Columns", peaks: "Peaks" }),
    { key: "width", label: "How many", range: [1, MOST_PILES] },
    { key: "depth", label: "Rows", range: [1, MOST_PILES] },
    oneOf("covered", "Covered cards lie", { up: "Face up", down: "Face down" }),
    {
      key: "starter",
      label: "The waste starts with",
      choices: [
        [undefined, "A drawn card"],
        ["AS", "The Ace of spades"],
        ["AC", "The Ace of clubs"],
      ],
    },
  ],
  Play: [
    { key: "wrap", label: "Ace and King are neighbours" },
    { key: "queens-on-kings", label: "Play on Kings" },
    oneOf("scoring", "Scoring", { "cards-left": "Cards left", streaks: "Streaks" }),
  ],
};

/** @type {Record<string, Control[]>} */
const PAIRING = {
  "The deal": [
    { key: "pyramids", label: "Pyramids", range: [1, MOST_PILES] },
    { key: "rows", label: "Rows", range: [2, MOST_PILES] },
  ],
  Play: [
    oneOf("win", "To win, clear", { pyramid: "The pyramid", all: "Every card" }),
    { key: "cover-pair", label: "Pair a card with its last cover" },
  ],
  "The stock": [passes("passes"), oneOf("stock-top", "Its top card", { open: "Plays", closed: "Lies face down" })],
};

/** @type {Record<string, Control[]>} */
const FOLDING = {
  "The deal": [
    { key: "pack.cards", label: "Cards in play", range: [2, 208], unset: "All" },
    oneOf("deal", "Deal", { all: "All at once", one: "One by one" }),
  ],
  Play: [
    oneOf("moves", "Folding is", { optional: "A choice", forced: "Forced" }, dealsOne),
    oneOf("ending", "After the last card, move", { "play-on": "Any pile", "last-card": "Only its pile" }),
    { key: "goal", label: "Piles that win", range: [1, 52] },
    oneOf("result", "The result is", { goal: "Won or lost", piles: "The piles left" }),
  ],
};

/** @type {Record<string, Control[]>} */
const STORING = {
  "The deal": [
    { key: "piles", label: "Piles", range: [1, MOST_PILES] },
    oneOf("bases", "Foundations start", { dealt: "With a card", found: "Empty" }),
  ],
};

/** @type {Record<string, Control[]>} */
const GRID = {
  "The deal": [
    { key: "width", label: "Cards in a row", range: [1, MOST_PILES] },
    oneOf("refill", "Refill the first row", { always: "Always", opening: "At the start" }),
  ],
  Play: [
    oneOf("free", "Free cards", { ends: "The ends of a column", edges: "Any next to a gap" }),
    { key: "grace", label: "Graces", range: [0, 3], note: "Cards to play though not free, once the stock is out." },
  ],
};

/** @type {Record<string, Record<string, Control[]>>} */
const FAMILIES = {
  building: BUILDING,
  chaining: CHAINING,
  pairing: PAIRING,
  folding: FOLDING,
  storing: STORING,
  grid: GRID,
};

/**
 * @param {string} family
 * @returns {Group[]}
 */
export function groupsFor(family) {
  return Object.entries({ Cards: PACK, ...FAMILIES[family] }).map(([heading, controls]) => ({ heading, controls }));
}
