/** The forms that ask for names. */

import { fill, h } from "../dom.js";
import { reasonFor } from "../notify.js";
import { setTitle } from "../router.js";

/** @import { Child } from "../dom.js" */

const NAME_LETTERS = 32;
const REMEMBERED_NAME = "patience-name";

/**
 * A form that says why it could not be sent, and cannot be sent twice at once.
 * @param {Child[]} fields
 * @param {string} label of its button
 * @param {() => Promise<unknown>} send
 */
export function form(fields, label, send) {
  const fault = h("p", { class: "fault", role: "alert" });
  let sending = false;
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (sending) return;
    sending = true;
    fault.textContent = await send().then(() => "", reasonFor);
    sending = false;
  }
  const button = h("button", { type: "submit", class: "primary" }, label);
  return h("form", { class: "match-form", onsubmit }, fields, fault, button);
}

/**
 * @param {string} label
 * @param {{required?: boolean, placeholder?: string, value?: string | null}} attributes
 */
export function nameField(label, attributes) {
  const input = h("input", { maxlength: NAME_LETTERS, autocomplete: "off", ...attributes });
  return { input, field: h("label", { class: "field" }, h("span", { class: "caption" }, label), input) };
}

/**
 * As `nameField`, starting from the name last given on this device.
 * @param {{required?: boolean, placeholder?: string}} attributes
 */
export function ownNameField(attributes) {
  const named = nameField("Your name", { ...attributes, value: localStorage.getItem(REMEMBERED_NAME) });
  named.input.addEventListener("input", () => localStorage.setItem(REMEMBERED_NAME, named.input.value));
  return named;
}

/**
 * The page that a link from someone else leads to.
 * @param {HTMLElement} root
 * @param {string} title
 * @param {Child[]} contents
 */
export function showDoorway(root, title, contents) {
  setTitle(title);
  root.classList.add("contest", "invitation");
  fill(root, h("section", { class: "panel" }, h("img", { src: "favicon.svg", alt: "" }), h("h1", {}, title), contents));
}
