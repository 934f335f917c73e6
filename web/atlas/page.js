/** Every game's odds, as a table with a chart in it, to sort and to search. */

import { get } from "../api.js";
import { fill, h, loadStyles, setAttribute } from "../dom.js";
import { pageHeader } from "../header.js";
import { menu, named, searchBox } from "../home/finder.js";
import { hasOdds, ODDS_CHOICES, oddsKey } from "../home/odds.js";
import { setTitle } from "../router.js";
import { counted } from "../text.js";
import { COLUMNS, GameRows, groupHeading } from "./rows.js";

/** @import { Visit } from "../router.js" */
/** @import { AtlasRow, GameEntry } from "../types.js" */

await loadStyles(new URL("atlas.css", import.meta.url));

const PUBLISHED = "published";
const SHELVES = { front: "The sixteen", more: "More games" };

/** These outlast the page, so that Back from a game finds it as it was. */
const wanted = { text: "", odds: "", column: "", isDescending: false };
/** @type {Set<string>} */
const opened = new Set();
/** @type {{game: string, scroll: number} | null} */
let leftFor = null;

/** @param {Visit} visit */
export async function show({ root, params, signal }) {
  /** @type {[GameEntry[], AtlasRow[]]} */
  const [games, atlas] = await Promise.all([get("/games", { signal }), get("/atlas", { signal })]);
  const back = leftFor;
  leftFor = null;
  if (params.game && !back) {
    Object.assign(wanted, { text: "", odds: "" });
    opened.add(params.game);
  }
  const all = new Map(
    games.flatMap((game) => {
      const surveys = atlas.filter((row) => row.game === game.name);
      return game.odds ? [[game.name, new GameRows(game, surveys, opened)]] : [];
    }),
  );

  const count = h("p", { class: "count muted", role: "status" });
  const headings = Object.entries(COLUMNS).map(([name, column]) => heading(name, column.label, sortBy));
  const head = h("thead", { role: "rowgroup" }, h("tr", { role: "row" }, headings));
  // A phone lays the rows out as grids, which lose their meaning in some browsers unless it is spelt out.
  const table = h("table", { role: "table", "aria-label": "How often each game is won" });
  table.addEventListener("click", ({ target }) => {
    const game = target instanceof Element && target.closest("a")?.closest("tr")?.dataset.game;
    if (game) leftFor = { game, scroll: window.scrollY };
  });

  /** @param {string} column */
  function sortBy(column) {
    const isDescending = column === wanted.column ? !wanted.isDescending : column !== "game";
    want({ column, isDescending });
    // From far down the table, the new order would begin out of sight.
    if (table.getBoundingClientRect().top < 0) table.scrollIntoView();
  }

  /** @param {Partial<typeof wanted>} changes */
  function want(changes) {
    Object.assign(wanted, changes);
    const shown = chosen(all);
    const order = wanted.isDescending ? "descending" : "ascending";
    for (const cell of headings) setAttribute(cell, "aria-sort", cell.className === wanted.column && order);
    count.textContent = shown.length ? counted(shown.length, "game") : "No game fits";
    // The head stays where it is, and so keeps the focus.
    for (const body of [...table.tBodies]) body.remove();
    table.append(...bodies(shown));
    table.hidden = shown.length === 0;
  }

  const filters = [["", "Odds"], ...ODDS_CHOICES, [PUBLISHED, "With a published figure"]];
  const finder = h(
    "form",
    { class: "finder", role: "search", onsubmit: (/** @type {Event} */ event) => event.preventDefault() },
    searchBox(all.size, wanted.text, (text) => want({ text })),
    menu("Odds", filters, wanted.odds, (odds) => want({ odds })),
  );
  table.append(head);
  want({});
  setTitle("The atlas");
  root.classList.add("atlas");
  const header = pageHeader("The atlas", { href: "#/", label: "All games" }, []);
  fill(root, header, introduction(), finder, h("div", { class: "legend" }, count, oddsKey()), table);

  all.get(back?.game ?? params.game)?.focus();
  if (back) window.scrollTo(0, back.scroll);
}

/**
 * @param {Map<string, GameRows>} all
 * @returns {GameRows[]}
 */
function chosen(all) {
  const fitting = [...all.values()].filter((each) =>
    wanted.odds === PUBLISHED ? each.isPublished : hasOdds(each.usual.odds, wanted.odds),
  );
  const finds = named(
    fitting.map(({ game }) => game),
    wanted.text,
  );
  const shown = [...new Set(finds.flatMap(({ game }) => all.get(game.name) ?? []))];
  // A row has the usual rules' figures. Those of a form that was asked for by name are in its details.
  if (finds[0]?.rules) shown[0]?.showDetails();
  const [standing, sign] = [COLUMNS[wanted.column]?.standing, wanted.isDescending ? -1 : 1];
  return !standing
    ? shown
    : shown.sort((a, b) => {
        const [first, second] = [standing(a), standing(b)];
        // A game that lacks the figure comes last, whichever way the rest go.
        if (first === null || second === null) return Number(first === null) - Number(second === null);
        return sign * (typeof first === "string" ? first.localeCompare(`${second}`) : first - Number(second));
      });
}

/**
 * The sixteen stand in front, except among the answers to a search.
 * @param {GameRows[]} shown
 */
function bodies(shown) {
  /** @param {GameRows[]} some @param {string} [title] */
  const body = (some, title) =>
    h("tbody", { role: "rowgroup" }, title && groupHeading(title), ...some.map(({ elements }) => elements));
  if (wanted.text.trim()) return [body(shown)];
  return Object.entries(SHELVES).flatMap(([shelf, title]) => {
    const some = shown.filter(({ game }) => game.shelf === shelf);
    return some.length ? [body(some, title)] : [];
  });
}

/**
 * @param {string} name
 * @param {string} label
 * @param {(name: string) => void} sortBy
 */
function heading(name, label, sortBy) {
  const words = COLUMNS[name].standing
    ? h("button", { type: "button", class: "quiet", onclick: () => sortBy(name) }, label)
    : h("span", { class: name === "more" ? "visually-hidden" : null }, label);
  return h("th", { role: "columnheader", scope: "col", class: name }, words);
}

function introduction() {
  const terms = {
    Winnable: "The deals that the solver wins with every card known. Where it leaves some undecided, this is a floor.",
    Adviser:
      "Those that the adviser wins, which never peeks and never undoes. With no card hidden it follows the solver.",
    Random: "Those won by choosing moves at random.",
    Greedy: "In a game’s details: those won within 500 moves by taking whatever scores most at once.",
    Skill: "What good play wins beyond random play. A better player than ours may win more, so it is “at least”.",
    "A puzzle":
      "Nothing is hidden, or good play wins nine in ten of the winnable deals; random play wins under half of them.",
    "Skill and luck": "Any other game where skill is shown to be worth 10 deals in 100 or more.",
    "Mostly luck": "Even with every card known, fewer than 10 more deals in 100 can be won than random play wins.",
    "Not yet known": "Skill may be worth 10 deals in 100, but none of our players has shown it.",
  };
  const entries = Object.entries(terms).flatMap(([term, meaning]) => [h("dt", {}, term), h("dd", {}, meaning)]);
  const sampling =
    "All the players take the same deals, from the first on. A share of 100 deals may be out by 10 " +
    "points either way; a game’s details give its own margin.";
  return h(
    "div",
    { class: "introduction" },
    h("p", {}, "How often each game can be won, and how much of that is up to you."),
    h("details", {}, h("summary", {}, "How to read it"), h("dl", {}, entries), h("p", { class: "muted" }, sampling)),
  );
}
