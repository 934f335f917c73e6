/** Taking the history, own games, challenges and settings away as one file, and bringing one in. */

import { address, post } from "../api.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { reasonFor } from "../notify.js";
import { loadSettings } from "../settings.js";
import { counted } from "../text.js";

/** @import { Imported } from "../types.js" */

export function exportLink() {
  return h(
    "a",
    { class: "button", href: address("/export?everything=true"), download: true },
    icon("download"),
    "Export",
  );
}

/** @param {Imported} imported */
function report({ added, updated, skipped, failed, errors, warning, belongings }) {
  if (warning) return h("p", {}, warning);
  const further = updated > 0 && ` Brought ${counted(updated, "game")} up to date.`;
  return [
    h(
      "p",
      {},
      `Added ${counted(added - updated, "game")}.`,
      further,
      skipped > 0 && ` Skipped ${skipped} that you already have.`,
    ),
    !!belongings?.new_games && h("p", {}, `Added ${counted(belongings.new_games, "game")} of your own.`),
    !!belongings?.new_challenges && h("p", {}, `Added ${counted(belongings.new_challenges, "challenge")}.`),
    belongings?.settings && h("p", {}, "Your settings are now those in the file."),
    failed > 0 &&
      h("p", {}, `${counted(failed, "record")} could not be read${failed > errors.length ? ", beginning with" : ""}:`),
    failed > 0 &&
      h(
        "ul",
        { class: "import-errors" },
        errors.map((error) => h("li", {}, error)),
      ),
  ];
}

/** @param {() => Promise<void>} refresh shows the history as it now is */
export function importButton(refresh) {
  const picker = h("input", { type: "file", hidden: true, onchange: importChosen });

  async function importChosen() {
    const file = picker.files?.[0];
    if (!file) return;
    try {
      const imported = await post("/import", file);
      await Promise.all([refresh(), loadSettings()]);
      openDialog({ title: `Import of ${file.name}`, body: report(imported) });
    } catch (error) {
      openDialog({ title: "The import failed", body: h("p", {}, reasonFor(error)) });
    }
    // Or choosing the same file again would not be a change.
    picker.value = "";
  }

  return h(
    "span",
    {},
    h("button", { type: "button", onclick: () => picker.click() }, icon("upload"), "Import"),
    picker,
  );
}
