/** A control for any word of the schema. Lists and tables are changed in place, and handed back whole. */

import { choiceField, numberField, switchField, textField } from "../dialogs/fields.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { parseNumbers } from "./numbers.js";
import { firstValue, formOf, formsIn } from "./schema.js";
import { spoken, wordingOf } from "./wording.js";

/** @import { Form, Word } from "./schema.js" */
/**
 * @typedef {object} Setting
 * @property {string} family
 * @property {string} key
 * @property {Word} word
 * @property {any} value
 * @property {(value: any) => void} set
 */

/** So many numbers are picked from a list, and more are typed. */
const MOST_LISTED = 20;
/** @type {Partial<Record<Form, string>>} */
const OTHER_FORMS = { text: "Other…", list: "Several…", table: "In detail…", entries: "Several…" };

/**
 * @param {Setting} setting
 * @returns {HTMLElement}
 */
export function control(setting) {
  const { family, key, word, set } = setting;
  const { label, values, unset, isEveryday } = wordingOf(family, key);
  // A word that takes any name offers the usual ones.
  if (word.isText && values && !word.choices.length) {
    return control({
      ...setting,
      word: { ...word, choices: Object.keys(values) },
    });
  }
  const [value, note] = [setting.value ?? word.usual, isEveryday ? undefined : word.about];
  const [form, ...others] = formsIn(word);
  const isFew =
    word.range && word.usual !== undefined && word.range[1] - word.range[0] <= 10 && key.startsWith("pack.");
  if (others.length || form === "choice" || isFew) return choice(setting, value, note);
  if (form === "flag") return switchField(label, value === true || value === "yes", set, note);
  if (form === "text") return textField(label, value ?? "", (text) => set(text || undefined), note);
  if (word.range) {
    return numberField(label, value, word.range, set, {
      note,
      unset: word.usual === undefined ? (unset ?? "Any") : "",
    });
  }
  return compound({ ...setting, value: structuredClone(value) }, form, note);
}

/**
 * @param {Setting} setting
 * @param {Form} form
 * @param {string} [note]
 */
function compound(setting, form, note) {
  const { label } = wordingOf(setting.family, setting.key);
  if (form === "list" && String(formsIn(setting.word.items ?? setting.word)) === "number")
    return numbers(setting, note);
  const contents = form === "table" ? tableControls(setting) : list(setting, form === "entries");
  const caption = h("p", { class: "caption" }, label, note && h("small", { class: "muted" }, note));
  return h("div", { class: "compound", role: "group", "aria-label": label }, caption, contents);
}

/**
 * One of the word's named values or numbers, or else another of its forms, whose control then shows below.
 * @param {Setting} setting
 * @param {any} value
 * @param {string} [note]
 */
function choice(setting, value, note) {
  const { word, set } = setting;
  const { label, values = {}, unset = "Not set" } = wordingOf(setting.family, setting.key);
  const [least, most] = word.range ?? [1, 0];
  const first = Math.max(least, -4);
  const counts = Array.from({ length: Math.min(most - first + 1, MOST_LISTED) }, (_, index) => first + index);
  const isPlain = (/** @type {unknown} */ each) => ["choice", "number"].includes(formOf(word, each));
  // A file written by hand may have a number that is not listed.
  const plain = new Set([...counts, ...word.choices, ...[value].filter(isPlain)]);
  if (word.usual === undefined) plain.add(undefined);
  const options = [
    ...[...plain].map((each) => ({
      label: each === undefined ? unset : (values[each] ?? spoken(each)),
      make: () => each,
      isChosen: each === value,
    })),
    ...formsIn(word)
      .filter((form) => form in OTHER_FORMS)
      .map((form) => ({
        label: OTHER_FORMS[form] ?? "",
        make: () => firstValue(word, form),
        isChosen: form === formOf(word, value),
      })),
  ];
  const detail = h("div", { class: "detail" });
  /** @param {any} shown */
  const showDetail = (shown) => {
    const form = formOf(word, shown);
    const text = form === "text" && textField("Write it", shown, set);
    fill(detail, form in OTHER_FORMS && (text || compound({ ...setting, value: structuredClone(shown) }, form)));
  };
  /** @param {string} index */
  const choose = (index) => {
    const chosen = options[Number(index)].make();
    showDetail(chosen);
    set(chosen);
  };
  showDetail(value);
  const choices = options.map(({ label }, index) => ({ value: String(index), label }));
  const chosen = String(options.findIndex(({ isChosen }) => isChosen));
  return h("div", {}, choiceField(label, choices, chosen, choose, note), detail);
}

/**
 * @param {Setting} setting
 * @param {string} [note]
 */
function numbers({ family, key, value, set }, note) {
  const { label, unset } = wordingOf(family, key);
  const hint = h("p", { class: "fault", hidden: true }, "Give numbers, as in 1 3 5-7.");
  /** @param {string} text */
  const read = (text) => {
    const listed = parseNumbers(text);
    hint.hidden = listed !== null;
    if (listed) set(listed.length ? listed : undefined);
  };
  return h("div", {}, textField(label, value?.join(" ") ?? "", read, note, unset), hint);
}

/**
 * The everyday words and those that are set, and the rest on demand.
 * @param {Setting} setting
 */
function tableControls({ family, key, word, value = {}, set }) {
  /** @param {[string, Word]} entry */
  const controlOf = ([name, inner]) => {
    const setInner = (/** @type {unknown} */ next) => set(Object.assign(value, { [name]: next }));
    return control({
      family,
      key: `${key.replace(/\.$/, "")}.${name}`,
      word: inner,
      value: value[name],
      set: setInner,
    });
  };
  /** @param {[string, Word]} entry */
  const isInFront = ([name, inner]) =>
    wordingOf(family, `${key.replace(/\.$/, "")}.${name}`).isEveryday || isUnusual(inner, value[name]);
  const words = Object.entries(word.table ?? {});
  const rest = words.filter((entry) => !isInFront(entry));
  if (rest.length === words.length && rest.length <= 4) return rest.map(controlOf);
  return [...words.filter(isInFront).map(controlOf), rest.length > 0 && more(() => rest.map(controlOf))];
}

/**
 * @param {Word} word
 * @param {unknown} value
 */
export function isUnusual(word, value) {
  return value !== undefined && JSON.stringify(value) !== JSON.stringify(word.usual);
}

/**
 * Controls that are made when they are first asked for.
 * @param {() => HTMLElement[]} make
 */
export function more(make) {
  const details = h("details", { class: "more" }, h("summary", {}, "More"));
  details.addEventListener("toggle", () => details.append(...make()), { once: true });
  return details;
}

/**
 * @param {Setting} setting
 * @param {boolean} isNamed its value is a table of names
 */
function list({ family, key, word, value, set }, isNamed) {
  const itemWord = /** @type {Word} */ (isNamed ? word.entries : word.items);
  const noun = wordingOf(family, `${key}.`).label;
  /** @type {Array<[name: string, item: unknown]>} */
  const items = Object.entries(value ?? {});
  const changed = () => set(isNamed ? Object.fromEntries(items) : items.map(([, item]) => item));
  const element = h("ol", { class: "items" });

  /** @param {() => unknown} change */
  const edit = (change) => () => {
    change();
    fill(element, items.map(row));
    add.focus();
    changed();
  };
  /**
   * @param {[string, unknown]} entry
   * @param {number} index
   */
  function row(entry, index) {
    const name = `${noun} ${index + 1}`;
    const setPart = (/** @type {0 | 1} */ part) => (/** @type {any} */ next) => {
      entry[part] = next;
      changed();
    };
    const setting = { family, key: `${key}.`, word: itemWord, value: entry[1], set: setPart(1) };
    const controls = String(formsIn(itemWord)) === "table" ? tableControls(setting) : control(setting);
    const onclick = edit(() => items.splice(index, 1));
    const remover = h("button", { type: "button", class: "quiet", "aria-label": `Remove ${name}`, onclick });
    remover.append(icon("close"));
    const naming = isNamed && textField("Called", entry[0], setPart(0));
    return h("li", {}, h("div", { role: "group", "aria-label": name }, naming, controls), remover);
  }

  const append = edit(() => items.push([`${noun.toLowerCase()}-${items.length + 1}`, firstValue(itemWord)]));
  const add = h("button", { type: "button", onclick: append }, icon("plus"), `Add ${noun.toLowerCase()}`);
  fill(element, items.map(row));
  return [element, add];
}
