/** The house rules that a game offers to its players. */

import { choiceField, switchField, textField } from "../dialogs/fields.js";
import { fill, h } from "../dom.js";
import { parseNumbers } from "./numbers.js";
import { spoken, wordingOf } from "./wording.js";

/** @import { Definition } from "../types.js" */
/** @import { Word } from "./schema.js" */
/** @typedef {{sets: string, values: Array<string | number>, label?: string, means?: object}} Offer */

/**
 * @param {Definition} rules changed in place
 * @param {Array<[key: string, word: Word]>} words
 * @param {(key: string) => any} valueAt
 * @param {() => void} onChange
 */
export function houseRuleControls(rules, words, valueAt, onChange) {
  const element = h("div", { class: "offers" });
  const labelOf = (/** @type {string} */ key) => wordingOf(rules.family, key).label;
  /** @returns {Record<string, Offer | undefined>} */
  const offers = () => rules["house-rules"] ?? {};
  /** @type {Record<string, Offer>} those that were switched off too */
  const known = { ...rules["house-rules"] };

  /**
   * @param {string} name
   * @param {Offer | undefined} offer
   */
  function put(name, offer) {
    rules["house-rules"] = { ...offers(), [name]: offer };
    onChange();
  }

  /** @param {[string, Offer]} entry */
  function offerControls([name, offer]) {
    const keep = switchField(offer.label || name, Boolean(offers()[name]), (kept) =>
      put(name, kept ? offer : undefined),
    );
    const word = words.find(([key]) => key === offer.sets)?.[1];
    // Values with meanings of their own are the rule file's to change.
    const isPlain = word && !word.isFlag && !Object.keys(offer.means ?? {}).length;
    return h("div", {}, keep, isPlain && valueControls(offer, word, rules.family, onChange));
  }

  /** @param {string} key */
  function add(key) {
    const word = /** @type {Word} */ (words.find(([each]) => each === key)?.[1]);
    const short = key.split(".").at(-1) ?? key;
    const name = short in known ? key.replaceAll(".", "-") : short;
    known[name] = { sets: key, values: valuesFor(word, valueAt(key) ?? word.usual), label: labelOf(key) };
    put(name, known[name]);
    draw();
    element.querySelector("select")?.focus();
  }

  function draw() {
    const isFree = (/** @type {string} */ key) => Object.values(known).every(({ sets }) => sets !== key);
    const isSimple = (/** @type {Word} */ word) => word.isFlag || word.range || word.choices.length > 1;
    const free = words.filter(
      ([key, word]) => isFree(key) && isSimple(word) && (valueAt(key) ?? word.usual) !== undefined,
    );
    const choices = [
      { value: "", label: "Choose a rule…" },
      ...free.map(([key]) => ({ value: key, label: labelOf(key) })),
    ];
    const note = "What players may change before a deal. Your choices above are the defaults.";
    fill(
      element,
      h("p", { class: "muted" }, note),
      Object.entries(known).map(offerControls),
      free.length > 0 && choiceField("Offer another", choices, "", (key) => key && add(key)),
    );
  }

  draw();
  return element;
}

/**
 * What to offer at first: a word's named values, or the numbers beside its own.
 * @param {Word} word
 * @param {any} value
 * @returns {Array<string | number>}
 */
function valuesFor({ isFlag, range, choices }, value) {
  if (isFlag) return ["no", "yes"];
  const middle = typeof value === "number" ? value : 2;
  const near = [middle - 1, middle, middle + 1].filter((each) => range && each >= range[0] && each <= range[1]);
  return [...near, ...choices];
}

/**
 * @param {Offer} offer changed in place
 * @param {Word} word
 * @param {string} family
 * @param {() => void} onChange
 */
function valueControls(offer, word, family, onChange) {
  const { values: labels = {} } = wordingOf(family, offer.sets);
  const isNamed = (/** @type {string | number} */ value) => word.choices.includes(value);
  /** @param {Offer["values"]} values */
  const set = (values) => {
    offer.values = values;
    onChange();
  };
  const boxes = word.choices.map((value) => {
    const others = () => offer.values.filter((each) => each !== value);
    const onchange = () => set(box.checked ? [...others(), value] : others());
    const box = h("input", { type: "checkbox", checked: offer.values.includes(value), onchange });
    return h("label", {}, box, labels[value] ?? spoken(value));
  });
  const counts = offer.values.filter((value) => !isNamed(value)).join(" ");
  const read = (/** @type {string} */ text) => set([...(parseNumbers(text) ?? []), ...offer.values.filter(isNamed)]);
  const attributes = { class: "offered", role: "group", "aria-label": `Choices of ${offer.label ?? offer.sets}` };
  return h("div", attributes, word.range && textField("Numbers", counts, read), boxes);
}
