/** The host's form for calling a match. */

import { post } from "../api.js";
import { openDialog } from "../dialog.js";
import { choiceField, switchField } from "../dialogs/fields.js";
import { fill, h } from "../dom.js";
import { link } from "../router.js";
import { form, nameField, ownNameField } from "./forms.js";
import { gameFields } from "./game-fields.js";
import { span } from "./words.js";

/** @import { MatchEntry, MatchView, NewMatch, Terms } from "../types.js" */

const DEAL_COUNTS = [1, 2, 3, 5, 10, 20];
/** @type {Record<string, {label: string, minutes: Array<number | null>, usual: number | null}>} */
const FORMATS = {
  race: { label: "Race", minutes: [null, 3, 5, 10, 20, 60], usual: null },
  deadline: { label: "Deadline", minutes: [60, 180, 1440, 4320, 10080, 43200], usual: 1440 },
};

/**
 * @param {MatchEntry[]} earlier the host's matches, newest first
 * @param {AbortSignal} signal
 */
export async function openNewMatch(earlier, signal) {
  /** @type {Terms} */
  const terms = { format: "race", deals: 1, winnable: false, undo: false, minutes: null };
  const game = await gameFields(earlier[0]?.game, signal);
  const group = groupFields(earlier);
  const own = ownNameField({ placeholder: "Empty, to only watch" });

  async function call() {
    /** @type {NewMatch} */
    const wanted = { ...game.chosen(), ...group.chosen(), terms, name: own.input.value };
    /** @type {MatchView} */
    const match = await post("/matches", wanted);
    location.assign(link("match", match.id));
  }

  const fields = [...game.fields, ...termFields(terms), ...group.fields, own.field];
  openDialog({ title: "New match", body: form(fields, "Call the match", call) });
}

/** @param {Terms} terms changed as the fields are */
function termFields(terms) {
  const limit = h("div");
  /** @param {string} chosen */
  function chooseFormat(chosen) {
    terms.format = /** @type {Terms["format"]} */ (chosen);
    const { minutes, usual } = FORMATS[terms.format];
    terms.minutes = usual;
    const choices = minutes.map((each) => ({ value: String(each), label: each ? span(each) : "None" }));
    const choose = (/** @type {string} */ value) => Object.assign(terms, { minutes: Number(value) || null });
    fill(limit, choiceField("Time limit", choices, String(usual), choose));
  }
  chooseFormat(terms.format);

  const formats = Object.entries(FORMATS).map(([value, { label }]) => ({ value, label }));
  const counts = DEAL_COUNTS.map(String).map((value) => ({ value, label: value }));
  const note = "A race starts together. With a deadline, you can also take turns on one device.";
  return [
    choiceField("Format", formats, terms.format, chooseFormat, note),
    limit,
    choiceField("Deals", counts, String(terms.deals), (deals) => Object.assign(terms, { deals: Number(deals) })),
    switchField("Only winnable deals", terms.winnable, (winnable) => Object.assign(terms, { winnable })),
    switchField("Allow undo", terms.undo, (undo) => Object.assign(terms, { undo }), "Shown beside each result"),
  ];
}

/** @param {MatchEntry[]} earlier */
function groupFields(earlier) {
  const named = new Map(earlier.filter(({ group_name }) => group_name).map((match) => [match.group, match.group_name]));
  const { input, field } = nameField("Group name", { placeholder: "To play again as a league" });
  let group = "";
  /** @param {string} value */
  function choose(value) {
    group = value;
    field.hidden = group !== "";
  }
  const groups = [...named].map(([id, label]) => ({ value: String(id), label }));
  const choices = [{ value: "", label: "A new group" }, ...groups];
  return {
    fields: [named.size > 0 && choiceField("Players", choices, group, choose), field],
    chosen: () => (group ? { group: Number(group) } : { group_name: input.value }),
  };
}
