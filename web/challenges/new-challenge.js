/** The form for setting a challenge. */

import { post } from "../api.js";
import { openDialog } from "../dialog.js";
import { numberField, switchField } from "../dialogs/fields.js";
import { form, nameField, ownNameField } from "../matches/forms.js";
import { gameFields } from "../matches/game-fields.js";
import { link } from "../router.js";

/** @import { NewChallenge } from "../types.js" */

const MOST_DEALS = 20;

/**
 * @param {string | undefined} lastPlayed
 * @param {AbortSignal} signal
 */
export async function openNewChallenge(lastPlayed, signal) {
  const terms = { deals: 3, winnable: false, undo: false };
  const game = await gameFields(lastPlayed, signal);
  const title = nameField("Title", { placeholder: "If you like" });
  const own = ownNameField({ required: true });

  async function set() {
    /** @type {NewChallenge} */
    const wanted = { ...game.chosen(), ...terms, title: title.input.value, name: own.input.value };
    location.assign(link("challenge", (await post("/challenges", wanted)).id));
  }

  const fields = [
    ...game.fields,
    numberField("Deals", terms.deals, [1, MOST_DEALS], (deals) => Object.assign(terms, { deals })),
    switchField("Only winnable deals", terms.winnable, (winnable) => Object.assign(terms, { winnable })),
    switchField("Allow undo", terms.undo, (undo) => Object.assign(terms, { undo }), "Shown beside each result"),
    title.field,
    own.field,
  ];
  openDialog({ title: "New challenge", body: form(fields, "Set the challenge", set) });
}
