/** Controls over a game's definition, which they change in place. */

import { choiceField, numberField, switchField } from "../dialogs/fields.js";
import { h } from "../dom.js";
import { sentence } from "../text.js";
import { groupsFor } from "./controls.js";
import { dealSteps } from "./deal-steps.js";

/** @import { Child } from "../dom.js" */
/** @import { Definition } from "../types.js" */
/** @import { Control } from "./controls.js" */
/** @typedef {{key: string, cause: string}} Mistake */

const TITLE_LETTERS = 60;

export class RuleForm {
  element = h("div", { class: "rule-form form" });
  /** @type {Array<{control: Pick<Control, "key" | "label" | "when">, box: HTMLElement, fault: HTMLElement}>} */
  #rows = [];
  #rules;
  #changed;

  /**
   * @param {Definition} rules
   * @param {Child} lead to stand above the name
   * @param {() => void} onChange
   */
  constructor(rules, lead, onChange) {
    this.#rules = rules;
    this.#changed = onChange;
    const naming = [lead, this.#text("title", "Name", TITLE_LETTERS), this.#text("about", "Description")];
    const groups = groupsFor(rules.family).map(({ heading, controls }) =>
      panel(
        heading,
        controls.map((control) => this.#row(control, this.#field(control))),
      ),
    );
    this.element.append(panel("Your game", naming), ...groups, this.#houseRules());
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
   * @param {Pick<Control, "key" | "label" | "when">} control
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
    const oninput = () => this.#set(key, input.value);
    const input = h("input", { value: this.#rules[key], maxlength, autocomplete: "off", oninput });
    return this.#row(
      { key, label },
      h("label", { class: "field text" }, h("span", { class: "caption" }, label), input),
    );
  }

  /** @param {Control} control */
  #field({ key, label, choices, range, unset, steps, note }) {
    /** @type {any} */
    const value = key.split(".").reduce((table, part) => table[part], this.#rules);
    /** @param {unknown} next */
    const set = (next) => this.#set(key, next);
    if (steps) return dealSteps(value, this.#changed);
    if (range) return numberField(label, value, range, set, { note, unset });
    if (!choices) return switchField(label, value, set, note);
    // A file written by hand may say something that is not on offer here.
    const offered = choices.some(([known]) => known === value) ? choices : [...choices, [value, String(value)]];
    const options = offered.map(([known, label]) => ({ value: String(known), label }));
    return choiceField(
      label,
      options,
      String(value),
      (text) => set(offered.find(([v]) => String(v) === text)?.[0]),
      note,
    );
  }

  /**
   * @param {string} key
   * @param {unknown} value
   */
  #set(key, value) {
    const parts = key.split(".");
    const table = parts.slice(0, -1).reduce((outer, part) => outer[part], this.#rules);
    table[parts[parts.length - 1]] = value;
    this.#changed();
  }

  #houseRules() {
    /** @type {Record<string, {label?: string} | false | undefined>} */
    const offers = this.#rules["house-rules"] ?? {};
    const switches = Object.entries(offers).flatMap(([name, offer]) => {
      /** @param {boolean} kept */
      const keep = (kept) => {
        offers[name] = kept ? offer : undefined;
        this.#changed();
      };
      return offer ? switchField(offer.label || name, true, keep) : [];
    });
    const note = h(
      "p",
      { class: "muted" },
      "What players may change before a deal. Your choices above are the defaults.",
    );
    return switches.length ? panel("House rules", [note, switches].flat()) : "";
  }
}

/**
 * @param {string} heading
 * @param {Child[]} children
 */
function panel(heading, children) {
  return h("fieldset", { class: "panel" }, h("legend", {}, h("h2", {}, heading)), children);
}
