import { h } from "./dom.js";
import { icon } from "./icons.js";
import { toast } from "./notify.js";

/**
 * Copies what a field shows. Over plain HTTP there is no `navigator.clipboard`, so it goes by the selection.
 * @param {string} label
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function copyButton(label, field) {
  function onclick() {
    field.select();
    toast(document.execCommand("copy") ? "Copied" : "It is selected, for you to copy");
  }
  return h("button", { type: "button", onclick }, icon("copy"), label);
}
