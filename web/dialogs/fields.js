/** Labelled controls for dialogs. */

import { h } from "../dom.js";
import { icon } from "../icons.js";

/** @import { Child } from "../dom.js" */
/** @typedef {{value: string, label: string, picture?: Child}} Choice */

/** Choices whose labels total more than this many letters would not fit a phone as one strip. */
const STRIP_LETTERS = 26;

let groups = 0;

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 * @param {string} [note]
 */
export function switchField(label, checked, onChange, note) {
  const input = h("input", { type: "checkbox", role: "switch", checked, onchange: () => onChange(input.checked) });
  return h("label", { class: "field" }, caption(label, note), input);
}

/**
 * One of several: a strip of buttons if they are few and short, pictures if they have them, else a list.
 * @param {string} label
 * @param {Choice[]} choices
 * @param {string} chosen
 * @param {(value: string) => void} onChange
 * @param {string} [note]
 */
export function choiceField(label, choices, chosen, onChange, note) {
  const pictured = choices.some(({ picture }) => picture);
  const letters = choices.map(({ label }) => label).join("").length;
  if (!pictured && (choices.length > 4 || letters > STRIP_LETTERS)) {
    const options = choices.map(({ value, label }) => h("option", { value, selected: value === chosen }, label));
    const select = h("select", { onchange: () => onChange(select.value) }, options);
    return h("label", { class: "field" }, caption(label, note), select);
  }
  const name = `choice-${++groups}`;
  const buttons = choices.map(({ value, label, picture }) => {
    const attributes = { type: "radio", name, value, checked: value === chosen, onchange: () => onChange(value) };
    const words = h("span", { class: pictured && "visually-hidden" }, label);
    return h("label", { title: pictured && label }, h("input", attributes), picture, words);
  });
  const strip = h("div", { class: pictured ? "swatches" : "segmented" }, buttons);
  return h("div", { class: "field", role: "radiogroup", "aria-label": label }, caption(label, note), strip);
}

/**
 * A whole number, to type or to step through. What is typed is brought into the range.
 * @param {string} label
 * @param {number | undefined} value
 * @param {[least: number, most: number]} range
 * @param {(value: number | undefined) => void} onChange
 * @param {{note?: string, unset?: string}} [words] with `unset` it may be left empty, and then shows that word
 */
export function numberField(label, value, [min, max], onChange, { note, unset } = {}) {
  const attributes = { type: "number", inputmode: "numeric", min, max, value, placeholder: unset, "aria-label": label };
  const input = h("input", { ...attributes, oninput: read, onblur: show });

  function read() {
    if (input.value === "" && !unset) return;
    value = input.value === "" ? undefined : Math.min(max, Math.max(min, Math.round(input.valueAsNumber)));
    onChange(value);
  }

  function show() {
    input.value = String(value ?? "");
  }

  /** @param {1 | -1} by */
  function stepper(by) {
    const onclick = () => {
      input.valueAsNumber = value === undefined ? min : value + by;
      read();
      show();
    };
    // The arrow keys do the same in the field itself.
    const button = { type: "button", class: "quiet", tabindex: -1, "aria-label": by > 0 ? "More" : "Fewer", onclick };
    return h("button", button, icon(by > 0 ? "plus" : "minus"));
  }

  const controls = h("div", { class: "stepper" }, stepper(-1), input, stepper(1));
  return h("div", { class: "field", role: "group", "aria-label": label }, caption(label, note), controls);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => void} onChange
 * @param {string} [note]
 * @param {string} [placeholder]
 */
export function textField(label, value, onChange, note, placeholder) {
  const input = h("input", { value, placeholder, autocomplete: "off", oninput: () => onChange(input.value) });
  return h("label", { class: "field text" }, caption(label, note), input);
}

/**
 * @param {string} label
 * @param {string} [note]
 */
function caption(label, note) {
  return h("span", { class: "caption" }, label, note && h("small", { class: "muted" }, note));
}
