import { openDialog } from "../dialog.js";
import { h } from "../dom.js";

/** @import { Child } from "../dom.js" */

/**
 * Asks before something that cannot be taken back.
 * @param {{title: string, warning: string, label: string, more?: Child}} words
 * @param {() => unknown} proceed
 */
export function confirmFirst({ title, warning, label, more }, proceed) {
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const onclick = () => {
    dialog.close();
    proceed();
  };
  const actions = [cancel, h("button", { type: "button", class: "primary", onclick }, label)];
  const dialog = openDialog({ title, body: [h("p", {}, warning), more], actions, className: "narrow" });
}
