/** Controls over a game's definition, which they change in place. */

import { textField } from "../dialogs/fields.js";
import { h, setAttribute } from "../dom.js";
import { sentence } from "../text.js";
import { control, isUnusual, more } from "./controls.js";
import { houseRuleControls } from "./offers.js";
import { leavesOf, wordsOf } from "./schema.js";
import { HEADINGS, spoken, wordingOf } from "./wording.js";

/** @import { Child } from "../dom.js" */
/** @import { Definition } from "../types.js" */
/** @import { Schema, Word } from "./schema.js" */
/** @typedef {{key: string, label: string, when?: (rules: Definition) => boolean}} Control */
/** @typedef {{key: string, cause: string}} Mistake */

const TITLE_LETTERS = 60;

export class RuleForm {
  element = h("div", { class: "rule-form form" });
  /** @type {Array<{control: Control, box: HTMLElement, fault: HTMLElement}>} */
  #rows = [];
  #rules;
  #changed;

  /**
   * @param {Definition} rules
   * @param {Schema} schema
   * @param {Child} lead to stand above the name
   * @param {() => void} onChange
   */
  constructor(rules, schema, lead, onChange) {
    this.#rules = rules;
    this.#changed = onChange;
    const naming = [lead, this.#text("title", "Name", TITLE_LETTERS), this.#text("about", "Description")];
    const words = leavesOf(wordsOf(schema, rules.family));
    const tables = new Set(["pack", "", ...words.map(([key]) => tableOf(key))]);
    const panels = [...tables].map((table) =>
      this.#panel(
        table,
        words.filter(([key]) => tableOf(key) === table),
      ),
    );
    const offers = houseRuleControls(rules, words, (key) => this.#get(key), onChange);
    const houseRules = panel("House rules", [this.#row({ key: "house-rules", label: "House rules" }, offers)]);
    this.element.append(panel("Your game", naming), ...panels, houseRules);
    this.explain(null);
  }

  /**
   * Shows the controls that matter now, and a mistake under the one that it concerns.
   * @param {Mistake | null} mistake
   */
  explain(mistake) {
    const key = mistake?.key === "name" ? "title" : mistake?.key;
    for (const { control, box, fault } of this.#rows) {
      const isAtFault = key === control.key || Boolean(key?.startsWith(`${control.key}.`));
      // One that was shown for its mistake stays while it has the focus.
      box.hidden = !isAtFault && !(control.when?.(this.#rules) ?? true) && !box.contains(document.activeElement);
      fault.textContent = mistake && isAtFault ? this.inWords(mistake) : "";
    }
  }

  /**
   * The engine's reason, with the keys that it names called as they are here.
   * @param {Mistake} mistake
   */
  inWords({ key, cause }) {
    if (key === "name") return "The game needs a name with a letter or a digit in it.";
    /** @param {string} named */
    const labelOf = (named) => this.#rows.find(({ control }) => control.key === named)?.control.label ?? named;
    const step = /^deal\.(\d+)/.exec(key)?.[1];
    const words = cause.replace(/`([^`]+)`/g, (_, named) => `“${labelOf(named)}”`);
    return sentence(step ? `In step ${Number(step) + 1}, ${words}` : words);
  }

  /** @param {string} key */
  focus(key) {
    const row = this.#rows.find(({ control }) => `${key}.`.startsWith(`${control.key}.`)) ?? this.#rows[0];
    row.box.scrollIntoView({ block: "start" });
    /** @type {HTMLElement | null} */ (row.box.querySelector("input, select"))?.focus({ preventScroll: true });
  }

  /**
   * @param {Control} control
   * @param {HTMLElement} field
   */
  #row(control, field) {
    const fault = h("p", { class: "fault" });
    const box = h("div", { "data-key": control.key }, field, fault);
    this.#rows.push({ control, box, fault });
    return box;
  }

  /**
   * @param {string} key
   * @param {string} label
   * @param {number} [maxlength]
   */
  #text(key, label, maxlength) {
    const field = textField(label, this.#rules[key] ?? "", (text) => this.#set(key, text));
    setAttribute(/** @type {Element} */ (field.querySelector("input")), "maxlength", maxlength);
    return this.#row({ key, label }, field);
  }

  /**
   * The everyday words and those that are set, and the rest on demand.
   * @param {string} table
   * @param {Array<[string, Word]>} words
   */
  #panel(table, words) {
    const { family } = this.#rules;
    /** @param {[string, Word]} entry */
    const isInFront = ([key, word]) => wordingOf(family, key).isEveryday || isUnusual(word, this.#get(key));
    /** @param {[string, Word]} entry */
    const rowOf = ([key, word]) => {
      const field = control({ family, key, word, value: this.#get(key), set: (value) => this.#set(key, value) });
      return this.#row({ key, ...wordingOf(family, key) }, field);
    };
    const rest = words.filter((entry) => !isInFront(entry));
    const rows = [...words.filter(isInFront).map(rowOf), rest.length > 0 && more(() => rest.map(rowOf))];
    return panel(HEADINGS[table] ?? spoken(table), rows);
  }

  /**
   * @param {string} key
   * @returns {any}
   */
  #get(key) {
    return key.split(".").reduce((table, part) => table?.[part], this.#rules);
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  #set(key, value) {
    const parts = key.split(".");
    let table = this.#rules;
    for (const part of parts.slice(0, -1)) {
      table[part] ??= {};
      table = table[part];
    }
    table[parts[parts.length - 1]] = value;
    this.#changed();
  }
}

/** @param {string} key */
function tableOf(key) {
  return key.includes(".") ? key.split(".")[0] : "";
}

/**
 * @param {string} heading
 * @param {Child[]} children
 */
function panel(heading, children) {
  return h("fieldset", { class: "panel" }, h("legend", {}, h("h2", {}, heading)), children);
}
