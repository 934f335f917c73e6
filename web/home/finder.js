/** Finding a game among hundreds: by any of its names, by its kind and its packs, or by chance. */

import { h } from "../dom.js";
import { icon } from "../icons.js";
import { reasonFor, toast } from "../notify.js";
import { changeSettings, settings } from "../settings.js";
import { counted } from "../text.js";
import { ORDERS, sorted } from "./odds.js";

/** @import { GameEntry, GameStyle } from "../types.js" */
/**
 * A game, under the name that it was found by.
 * @typedef {{game: GameEntry, name: string, rules?: Record<string, string>}} Find
 */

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
const wanted = { text: "", style: "", packs: "" };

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
 * The games that are wanted, those whose names fit best first.
 * @param {GameEntry[]} games
 * @returns {Find[]}
 */
export function found(games) {
  const typed = wanted.text.replace(/(?<=\S)\s+(solitaire|patience)\s*$/i, "");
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
  /** @param {GameEntry} game */
  const fits = ({ style, packs }) => [style, ""].includes(wanted.style) && [`${packs}`, ""].includes(wanted.packs);
  const finds = sorted(games, settings.order)
    .filter(fits)
    .flatMap((game) => {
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
  const search = h("input", {
    type: "search",
    "aria-label": "Find a game",
    placeholder: `Search ${games.length} games`,
    value: wanted.text,
    autocomplete: "off",
    oninput: () => want({ text: search.value }),
  });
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
    h("div", { class: "search" }, icon("search"), search),
    h("button", { type: "button", "aria-label": "Random game", onclick: anyOne }, icon("dice"), "Random"),
    menu("Kind", [["", "Any kind"], ...Object.entries(STYLES)], wanted.style, (style) => want({ style })),
    menu("Packs", [["", "Packs"], ...packs], wanted.packs, (count) => want({ packs: count })),
    menu("Sort by", orders, settings.order, sort),
  );
}

/**
 * @param {string} label
 * @param {Array<Array<string | number>>} choices each a value and its words
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 */
function menu(label, choices, chosen, onChange) {
  const options = choices.map(([value, words]) => h("option", { value, selected: `${value}` === chosen }, `${words}`));
  const select = h("select", { "aria-label": label, onchange: () => onChange(select.value) }, options);
  return select;
}
