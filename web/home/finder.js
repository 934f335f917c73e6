/** Finding a game among hundreds: by any of its names, by its kind, its packs and its odds, or by chance. */

import { h, loadStyles } from "../dom.js";
import { icon } from "../icons.js";
import { reasonFor, toast } from "../notify.js";
import { link } from "../router.js";
import { changeSettings, settings } from "../settings.js";
import { counted } from "../text.js";
import { hasOdds, ODDS_CHOICES, ORDERS, sorted } from "./odds.js";

/** @import { GameEntry, GameStyle } from "../types.js" */
/**
 * A game, under the name that it was found by.
 * @typedef {{game: GameEntry, name: string, rules?: Record<string, string>}} Find
 */

await loadStyles(new URL("finder.css", import.meta.url));

/** @type {Record<GameStyle, string>} */
const STYLES = {
  stock: "Stock and waste",
  open: "All cards in view",
  rounds: "Dealt in rounds",
  heaps: "Moving any card",
  runs: "Building whole runs",
  fans: "Fans",
  placing: "No building",
  pairs: "Pairs",
  chains: "Up or down",
  gaps: "Gaps",
  other: "Others",
};

/** It outlasts the page, so that Back from a game finds the list as it was. */
const wanted = { text: "", style: "", packs: "", odds: "" };

export function isSearching() {
  return Object.values(wanted).some((part) => part.trim());
}

/** @type {Record<string, string>} words that people write in more ways than one */
const SPELLINGS = { one: "1", two: "2", three: "3", four: "4", ten: "10", forty: "40", sixty: "60", saint: "st" };
/** A shorter name is too like too many others to guess at. */
const LEAST_TO_GUESS = 5;

/**
 * Without case, accents, spaces or punctuation.
 * @param {string} name
 */
function plain(name) {
  return name
    .normalize("NFD")
    .toLowerCase()
    .replaceAll("&", "and")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * Plain, in one spelling, and with numbers in figures.
 * @param {string} name
 */
function respelt(name) {
  const usual = (/** @type {string} */ word) => (Object.hasOwn(SPELLINGS, word) ? SPELLINGS[word] : word);
  return plain(name.toLowerCase().replace(/\p{L}+/gu, usual));
}

/**
 * Whether one slip of the finger parts two texts: a letter added, dropped, changed or swapped with the next.
 * @param {string} typed
 * @param {string} known
 */
function isSlip(typed, known) {
  const at = [...typed].findIndex((letter, index) => letter !== known[index]);
  const [rest, other] = [typed.slice(at), known.slice(at)];
  const mended = [rest.slice(1), other[0] + rest, other[0] + rest.slice(1), rest[1] + rest[0] + rest.slice(2)];
  return typed.length >= LEAST_TO_GUESS && mended.some((each) => other.startsWith(each));
}

/**
 * The games that are wanted.
 * @param {GameEntry[]} games
 */
export function found(games) {
  /** @param {GameEntry} game */
  const fits = ({ style, packs, odds }) =>
    [style, ""].includes(wanted.style) && [`${packs}`, ""].includes(wanted.packs) && hasOdds(odds, wanted.odds);
  return named(sorted(games, settings.order).filter(fits), wanted.text);
}

/**
 * The games that go by a name, those that fit it best first.
 * @param {GameEntry[]} games
 * @param {string} text
 * @returns {Find[]}
 */
export function named(games, text) {
  const typed = text.replace(/(?<=\S)\s+(solitaire|patience)\s*$/i, "");
  const [whole, parts] = [plain(typed), typed.split(/\s+/)];
  /** @param {Find} find */
  const distance = ({ name }) => {
    const known = plain(name);
    const hasAll = parts.every((part) => known.includes(plain(part)) || respelt(name).includes(respelt(part)));
    return [
      known === whole || respelt(name) === respelt(typed),
      known.startsWith(whole),
      hasAll,
      isSlip(whole, known),
      true,
    ].indexOf(true);
  };
  const finds = games.flatMap((game) => {
    const own = [game.title, ...game.aliases].map((name) => ({ game, name }));
    const [best] = own.toSorted((a, b) => distance(a) - distance(b));
    const forms = game.forms.map(({ title, rules }) => ({ game, name: title, rules }));
    return whole ? [best, ...forms] : [own[0]];
  });
  const sure = finds.filter((find) => distance(find) < 3).sort((a, b) => distance(a) - distance(b));
  return sure.length ? sure : finds.filter((find) => distance(find) === 3);
}

/**
 * @param {GameEntry[]} games
 * @param {() => void} onChange
 * @param {(find: Find) => void} open
 */
export function finder(games, onChange, open) {
  /** @param {Partial<typeof wanted>} changes */
  const want = (changes) => {
    Object.assign(wanted, changes);
    onChange();
  };
  /** @param {(finds: Find[]) => Find | undefined} choose */
  const openOne = (choose) => (/** @type {Event} */ event) => {
    event.preventDefault();
    const find = choose(found(games));
    if (find) open(find);
  };
  const anyOne = openOne((finds) => finds[Math.floor(Math.random() * finds.length)]);
  const packs = [...new Set(games.map((game) => game.packs))].sort().map((count) => [count, counted(count, "pack")]);
  const orders = Object.entries(ORDERS).map(([value, { label }]) => [value, label]);
  /** @param {string} order */
  const sort = (order) => {
    changeSettings({ order }).catch((error) => toast(reasonFor(error)));
    onChange();
  };
  return h(
    "form",
    { class: "finder", role: "search", onsubmit: openOne((finds) => (wanted.text.trim() ? finds[0] : undefined)) },
    searchBox(games.length, wanted.text, (text) => want({ text })),
    h("button", { type: "button", "aria-label": "Random game", onclick: anyOne }, icon("dice"), "Random"),
    menu("Kind", [["", "Kind"], ...Object.entries(STYLES)], wanted.style, (style) => want({ style })),
    menu("Packs", [["", "Packs"], ...packs], wanted.packs, (count) => want({ packs: count })),
    menu("Odds", [["", "Odds"], ...ODDS_CHOICES], wanted.odds, (odds) => want({ odds })),
    menu("Sort by", orders, settings.order, sort),
    h("a", { class: "button", href: link("atlas") }, icon("atlas"), "Atlas"),
  );
}

/**
 * @param {number} games how many there are to search
 * @param {string} value
 * @param {(text: string) => void} onInput
 */
export function searchBox(games, value, onInput) {
  const input = h("input", {
    type: "search",
    "aria-label": "Find a game",
    placeholder: `Search ${games} games`,
    value,
    autocomplete: "off",
    oninput: () => onInput(input.value),
  });
  return h("div", { class: "search" }, icon("search"), input);
}

/**
 * @param {string} label
 * @param {Array<Array<string | number>>} choices each a value and its words
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
export function menu(label, choices, chosen, onChange) {
  const options = choices.map(([value, words]) => h("option", { value, selected: `${value}` === chosen }, `${words}`));
  const onchange = () => {
    select.classList.toggle("chosen", select.selectedIndex > 0);
    onChange(select.value);
  };
  const select = h("select", { "aria-label": label, onchange }, options);
  select.classList.toggle("chosen", select.selectedIndex > 0);
  return select;
}
