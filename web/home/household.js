/** The people who play on this device: choosing one, and adding, renaming and removing them. */

import { get, post, request } from "../api.js";
import { openDialog } from "../dialog.js";
import { confirmFirst } from "../dialogs/confirm.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { reasonFor, toast } from "../notify.js";
import { become, person } from "../remembered.js";
import { loadSettings } from "../settings.js";

/** @import { Person } from "../types.js" */

const ABOUT = "Each has their own games, history, medals and settings. Anyone at this device can switch.";

/** @param {Person} someone */
const nameOf = ({ name }) => name ?? "First player";

export async function openHousehold() {
  /** @type {Person[]} */
  const people = await get("/household");
  const [first] = people;
  const playing = people.find(({ id }) => String(id) === person) ?? first;

  /** @param {Person} someone */
  function row(someone) {
    const isPlaying = someone === playing;
    const onclick = () => (isPlaying ? dialog.close() : become(someone === first ? null : someone.id));
    const choose = { type: "button", class: "quiet", "aria-pressed": `${isPlaying}`, onclick };
    /** @type {(verb: string, name: "edit" | "trash", act: () => void) => HTMLElement} */
    const tool = (verb, name, act) =>
      h(
        "button",
        { type: "button", class: "quiet", "aria-label": `${verb} ${nameOf(someone)}`, onclick: act },
        icon(name),
      );
    return h(
      "li",
      {},
      h("button", choose, icon(isPlaying ? "check" : "person"), h("span", {}, nameOf(someone))),
      someone !== first && tool("Remove", "trash", () => remove(someone)),
      tool("Rename", "edit", () => rename(someone)),
    );
  }

  /** @param {Person} someone */
  function rename({ id, name }) {
    askName("Rename", name ?? "", async (typed) => {
      await request("PATCH", `/household/${id}`, { name: typed });
      await Promise.all([loadSettings(), openHousehold()]);
    });
  }

  /** @param {Person} someone */
  function remove(someone) {
    const warning =
      "Their games, history and settings are deleted for good. To keep those, export their history first.";
    confirmFirst({ title: `Remove ${nameOf(someone)}?`, warning, label: "Remove" }, () =>
      request("DELETE", `/household/${someone.id}`, undefined)
        .then(() => (someone === playing ? become(null) : openHousehold()))
        .catch((error) => toast(reasonFor(error))),
    );
  }

  const add = () => askName("Add a person", "", async (name) => become((await post("/household", { name })).id));
  const dialog = openDialog({
    title: "Who is playing?",
    body: [h("ul", { class: "people" }, people.map(row)), h("p", { class: "muted" }, ABOUT)],
    actions: [h("button", { type: "button", class: "primary", onclick: add }, icon("plus"), "Add a person")],
    className: "narrow",
  });
}

/**
 * @param {string} title
 * @param {string} value
 * @param {(name: string) => Promise<unknown>} save
 */
function askName(title, value, save) {
  const input = h("input", { value, required: true, autofocus: true, autocomplete: "off" });
  const fault = h("p", { class: "fault", role: "alert" });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    save(input.value).then(
      () => dialog.close(),
      (error) => fill(fault, reasonFor(error)),
    );
  };
  const form = h("form", { id: "name-form", onsubmit }, h("label", { class: "field" }, "Name", input), fault);
  const actions = [h("button", { type: "submit", form: form.id, class: "primary" }, "Save")];
  const dialog = openDialog({ title, body: form, actions, className: "narrow" });
  input.select();
}
