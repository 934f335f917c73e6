import { cardBack, cardFace } from "../cards/cards.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { BACKS, FELTS } from "../looks.js";
import { reasonFor, toast } from "../notify.js";
import { changeSettings, settings } from "../settings.js";
import { capitalised } from "../text.js";
import { choiceField, switchField } from "./fields.js";

/** @import { Settings } from "../settings.js" */
/** @import { Choice } from "./fields.js" */
/**
 * @template Value
 * @typedef {{[Name in keyof Settings]: Settings[Name] extends Value ? Name : never}[keyof Settings]} SettingOf
 */

/** Each change takes effect at once. */
export function openSettings() {
  const look = [
    choice("theme", "Theme", named(["system", "light", "dark"])),
    choice(
      "felt",
      "Felt",
      named(FELTS, (felt) => h("span", { class: "felt", "data-felt": felt })),
    ),
    choice(
      "back",
      "Card back",
      named(BACKS, (back) => h("span", { "data-back": back }, cardBack())),
    ),
    choice("pack", "Suit colours", named(["two-colour", "four-colour"], packSample)),
    toggle("largePrint", "Large print", "A big rank and suit on every card, and no pictures"),
    choice("speed", "Animation", named(["slow", "normal", "fast", "instant"])),
    toggle("sound", "Sounds"),
  ];
  const play = [
    choice("tap", "Tapping a card", [
      { value: "move", label: "Plays it" },
      { value: "select", label: "Selects it" },
    ]),
    toggle("autoPlay", "Play safe cards for me", "Never one that could cost the win"),
    toggle("autoFinish", "Finish a won game for me"),
    toggle("shadeBlocked", "Shade cards that cannot move"),
    toggle("mirrored", "Mirror the table", "Puts the stock on the other side, for either hand"),
    toggle("stockInReach", "Stock by my thumb", "On an upright screen, puts it at the foot of the table"),
    toggle("showScore", "Show the score and the moves"),
    toggle("showClock", "Show the clock"),
    toggle("letterKeys", "Letter and number keys", "Turn off if they clash with speech input"),
  ];
  const coach = [
    statusField(),
    choice("hints", "Hints", [
      { value: "winning", label: "See every card" },
      { value: "fair", label: "Do not peek" },
    ]),
    dealsField(),
  ];
  const sections = Object.entries({ Look: look, Play: play, Coach: coach });
  openDialog({ title: "Settings", body: sections.flatMap(([title, fields]) => [h("h3", {}, title), ...fields]) });
}

function statusField() {
  /** @type {Record<string, Settings["showStatus"]>} */
  const values = { "Once I have moved": "once-begun", "From the deal": true, Never: false };
  const choices = Object.keys(values).map((label) => ({ value: label, label }));
  const chosen = choices.find(({ value }) => values[value] === settings.showStatus)?.value ?? "";
  const onChange = (/** @type {string} */ label) => save({ showStatus: values[label] });
  const note = "It can give away something of the hidden cards";
  return choiceField("Say if the game is still winnable", choices, chosen, onChange, note);
}

/**
 * @param {string} [chosen]
 * @param {(deals: string) => void} [onChange]
 */
export function dealsField(chosen = settings.deals, onChange = (deals) => save({ deals })) {
  const choices = [
    { value: "any", label: "Any deal" },
    { value: "winnable", label: "Winnable" },
    ...["easy", "medium", "hard"].map((value) => ({ value, label: `Winnable, ${value}` })),
  ];
  return choiceField("New deals", choices, chosen, onChange);
}

/**
 * @param {SettingOf<string>} name
 * @param {string} label
 * @param {Choice[]} choices
 */
function choice(name, label, choices) {
  return choiceField(label, choices, settings[name], (value) => save({ [name]: value }));
}

/**
 * @param {SettingOf<boolean>} name
 * @param {string} label
 * @param {string} [note]
 */
function toggle(name, label, note) {
  return switchField(label, settings[name], (checked) => save({ [name]: checked }), note);
}

/** @param {Partial<Settings>} changes */
function save(changes) {
  changeSettings(changes).catch((error) => toast(reasonFor(error)));
}

/**
 * @param {string[]} values
 * @param {(value: string) => Node} [draw]
 * @returns {Choice[]}
 */
function named(values, draw) {
  return values.map((value) => ({ value, label: capitalised(value), picture: draw?.(value) }));
}

/** @param {string} pack */
function packSample(pack) {
  return h(
    "span",
    { "data-pack": pack },
    [..."SHCD"].map((suit) => cardFace(`A${suit}`, "small")),
  );
}
