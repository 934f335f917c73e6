/** The atlas's columns, and each game's rows under them. */

import { fill, h } from "../dom.js";
import { kindOf, oddsBar } from "../home/odds.js";
import { icon } from "../icons.js";
import { link } from "../router.js";
import { leastShare, winnableShare } from "../shares.js";
import { percentage } from "../text.js";
import { detailsOf } from "./details.js";

/** @import { Child } from "../dom.js" */
/** @import { AtlasRow, GameEntry } from "../types.js" */
/**
 * @typedef {object} Column
 * @property {string} label
 * @property {(rows: GameRows) => Child | Child[]} cell
 * @property {(rows: GameRows) => number | string | null} [standing] what it is sorted by
 */

/** @param {AtlasRow} row */
function adviserShare({ open, adviser, odds }) {
  return open ? odds.winnable : adviser && adviser.won / adviser.deals;
}

/**
 * The words before the number are set smaller.
 * @param {string} phrase such as "at least 12%"
 */
function figure(phrase) {
  const cut = phrase.lastIndexOf(" ") + 1;
  return [cut > 0 && h("small", {}, phrase.slice(0, cut)), phrase.slice(cut)];
}

/** @param {AtlasRow} row */
function winnableCell({ odds }) {
  const share = winnableShare(odds);
  return share ? figure(share) : h("small", {}, "not known");
}

/** @param {AtlasRow} row */
function adviserCell({ open, adviser }) {
  if (adviser) return figure(percentage(adviser.won / adviser.deals));
  return h("small", {}, open ? "as the solver" : "not surveyed");
}

/** @param {AtlasRow} row */
function skillCell({ odds, most_skill }) {
  if (odds.kind === "luck") return figure(`at most ${Math.max(1, Math.ceil(100 * most_skill))}%`);
  return knownSkill(odds) === null ? h("small", {}, "not known") : figure(`at least ${leastShare(odds.skill)}`);
}

/** @param {AtlasRow["odds"]} odds */
function knownSkill({ kind, skill }) {
  return kind === "luck" || skill >= 0.01 ? skill : null;
}

/** @type {Record<string, Column>} */
export const COLUMNS = {
  game: { label: "Game", cell: (rows) => rows.link, standing: ({ game }) => game.title },
  bars: { label: "Deals won, from none to all", cell: ({ usual }) => oddsBar(usual.odds) },
  winnable: {
    label: "Winnable",
    cell: ({ usual }) => winnableCell(usual),
    standing: ({ usual }) => (winnableShare(usual.odds) ? usual.odds.winnable : null),
  },
  adviser: { label: "Adviser", cell: ({ usual }) => adviserCell(usual), standing: ({ usual }) => adviserShare(usual) },
  random: {
    label: "Random",
    cell: ({ usual }) => figure(percentage(usual.odds.random)),
    standing: ({ usual }) => usual.odds.random,
  },
  skill: { label: "Skill", cell: ({ usual }) => skillCell(usual), standing: ({ usual }) => knownSkill(usual.odds) },
  kind: { label: "Kind", cell: ({ usual }) => kindOf(usual.odds) ?? h("small", {}, "not yet known") },
  more: { label: "Details", cell: (rows) => rows.toggle },
};

const WIDTH = Object.keys(COLUMNS).length;

/** @param {string} title */
export function groupHeading(title) {
  const cell = h("th", { role: "rowheader", scope: "rowgroup", colspan: WIDTH }, h("h2", {}, title));
  return h("tr", { role: "row", class: "group" }, cell);
}

/** A game's figures, and under them its details, which are made when they are first opened. */
export class GameRows {
  #details = h("td", { role: "cell", colspan: WIDTH });
  #surveys;
  #opened;

  /**
   * @param {GameEntry} game
   * @param {AtlasRow[]} surveys one of them under its usual rules
   * @param {Set<string>} opened the games whose details are open
   */
  constructor(game, surveys, opened) {
    this.game = game;
    this.#surveys = surveys;
    this.#opened = opened;
    this.usual = surveys.find(({ rules_in_words }) => rules_in_words.length === 0) ?? surveys[0];
    this.isPublished = surveys.some(({ published }) => published.length > 0);
    this.link = h("a", { href: link("play", game.name) }, game.title);
    const onclick = () => this.#open(!opened.has(game.name));
    const label = `Details of ${game.title}`;
    this.toggle = h("button", { type: "button", class: "quiet", "aria-label": label, onclick }, icon("forward"));
    const cells = Object.entries(COLUMNS).map(([name, { cell }]) =>
      name === "game"
        ? h("th", { role: "rowheader", scope: "row", class: name }, cell(this))
        : h("td", { role: "cell", class: name }, cell(this)),
    );
    /** @type {HTMLElement[]} */
    this.elements = [
      h("tr", { role: "row", class: "entry", "data-game": game.name }, cells),
      h("tr", { role: "row", class: "details", "data-game": game.name }, this.#details),
    ];
    this.#open(opened.has(game.name));
  }

  showDetails() {
    this.#open(true);
  }

  /** Brings it to the top of the screen. */
  focus() {
    this.link.focus({ preventScroll: true });
    this.elements[0].scrollIntoView();
  }

  /** @param {boolean} isOpen */
  #open(isOpen) {
    this.#opened[isOpen ? "add" : "delete"](this.game.name);
    this.toggle.setAttribute("aria-expanded", `${isOpen}`);
    this.elements[1].hidden = !isOpen;
    if (isOpen && !this.#details.firstChild) fill(this.#details, detailsOf(this.game, this.#surveys));
  }
}
