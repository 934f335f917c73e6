/** The steps of a building game's deal, each as a sentence to fill in. */

import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { counted } from "../text.js";

/** @typedef {{to: string, cards: number | string, piles?: number[], from: string, face: string}} Step */

const MOST_LISTED = 20;
const MOST_PILES = 256;

/**
 * @param {Step[]} steps changed in place
 * @param {() => void} onChange
 */
export function dealSteps(steps, onChange) {
  const list = h("ol", { class: "deal-steps" });
  const add = h("button", { type: "button", onclick: append }, icon("plus"), "Add a step");

  function append() {
    steps.push({ to: "tableau", cards: 1, from: "left", face: "up" });
    redraw();
    list.lastElementChild?.querySelector("select")?.focus();
    onChange();
  }

  /** @param {number} index */
  function remove(index) {
    steps.splice(index, 1);
    redraw();
    add.focus();
    onChange();
  }

  function redraw() {
    const items = steps.map((step, index) => {
      const name = `Step ${index + 1}`;
      const attributes = { type: "button", class: "quiet", "aria-label": `Remove step ${index + 1}` };
      const remover = h("button", { ...attributes, onclick: () => remove(index) }, icon("close"));
      return h("li", {}, h("div", { role: "group", "aria-label": name }, stepFields(step, onChange)), remover);
    });
    fill(list, items);
  }

  redraw();
  const note = "Each step deals to every pile that it names. The cards left over are the stock.";
  return h("div", {}, h("p", { class: "muted" }, note), list, add);
}

/**
 * @param {Step} step
 * @param {() => void} onChange
 */
function stepFields(step, onChange) {
  /**
   * @param {"to" | "cards" | "from" | "face"} key
   * @param {string} label
   * @param {Array<[string | number, string]>} choices
   */
  function select(key, label, choices) {
    const options = choices.map(([value, words]) => h("option", { value, selected: value === step[key] }, words));
    const onchange = () => change({ [key]: choices[element.selectedIndex][0] });
    const element = h("select", { onchange }, options);
    return h("label", {}, h("span", {}, label), element);
  }

  /** @param {Partial<Step>} changes */
  function change(changes) {
    Object.assign(step, changes);
    if (step.to === "reserve") [step.piles, piles.value] = [undefined, ""];
    showWhatMatters();
    onChange();
  }

  function showWhatMatters() {
    face.hidden = step.to !== "tableau";
    which.hidden = from.hidden = step.to === "reserve";
  }

  function readPiles() {
    const named = parsePiles(piles.value);
    piles.ariaInvalid = String(named === null);
    hint.hidden = named !== null;
    if (named !== null) change({ piles: named.length ? named : undefined });
  }

  const counts = new Set([...Array.from({ length: MOST_LISTED }, (_, index) => index + 1), step.cards]);
  /** @type {Array<[string | number, string]>} */
  const amounts = [...counts].flatMap((count) => (typeof count === "number" ? [[count, counted(count, "card")]] : []));
  const cards = select("cards", "Deal", [...amounts, ["stairs", "0, 1, 2… cards"], ["rest", "All the rest"]]);
  const to = select("to", "To", [
    ["tableau", "Columns"],
    ["cells", "Cells"],
    ["reserve", "A reserve"],
  ]);
  const face = select("face", "Face", [
    ["up", "Up"],
    ["down", "Down"],
  ]);
  const from = select("from", "From", [
    ["left", "Left"],
    ["right", "Right"],
  ]);
  const piles = h("input", {
    value: step.piles?.join(" "),
    placeholder: "All",
    autocomplete: "off",
    oninput: readPiles,
  });
  const which = h("label", {}, h("span", {}, "Which"), piles);
  const hint = h(
    "p",
    { class: "fault", hidden: true },
    "Give the piles by number, as in 1 3 5-7, or leave it empty for all.",
  );
  showWhatMatters();
  return [cards, to, which, face, from, hint];
}

/**
 * "1, 3 5-7" as its numbers. None stands for all, and null for text that is no such list.
 * @param {string} text
 */
function parsePiles(text) {
  const items = text
    .toLowerCase()
    .replace(/^\s*all\s*$/, "")
    .replace(/\s*(?:[-–]|to)\s*/g, "-")
    .split(/[\s,;]+|and/);
  const piles = [];
  for (const item of items.filter(Boolean)) {
    const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(item) ?? [];
    if (!first || Number(last) < Number(first) || Number(last) > MOST_PILES) return null;
    for (let pile = Number(first); pile <= Number(last); pile++) piles.push(pile);
  }
  return piles;
}
