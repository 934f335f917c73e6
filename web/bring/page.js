/** Bringing a deal from elsewhere, as a link, some text or a file. */

import { get } from "../api.js";
import { tablePicture } from "../board/picture.js";
import { choiceField } from "../dialogs/fields.js";
import { fill, h } from "../dom.js";
import { pageHeader } from "../header.js";
import { icon } from "../icons.js";
import { reasonFor } from "../notify.js";
import { link, setTitle } from "../router.js";
import { capitalised, counted, sentence } from "../text.js";
import { addressOf, particulars, readRecords } from "./records.js";

/** @import { Visit } from "../router.js" */
/** @import { GameEntry, Reading, WayToRead } from "../types.js" */

const CHALLENGE = /\bptc\d+\./;

/** @param {Visit} visit */
export async function show({ root, signal }) {
  /** @type {GameEntry[]} */
  const games = await get("/games", { signal });
  /** @type {string | undefined} */
  let game;
  const found = h("div", { class: "found", role: "alert" });

  /**
   * @param {Blob | undefined} file
   * @param {string[]} chosen the ways to read it that the player has chosen
   */
  async function open(file, chosen = []) {
    if (!file) return;
    try {
      const reading = await readRecords(file, { game, read_as: chosen.join() || undefined }, signal);
      const [only, ...others] = reading.records;
      if (only && !others.length && !reading.faults.length) location.assign(addressOf(only));
      else
        fill(
          found,
          report(reading),
          choice(reading.ways, (way) => open(file, [...chosen, way])),
        );
      found.scrollIntoView({ block: "nearest" });
    } catch (error) {
      fill(found, h("p", { class: "fault" }, reasonFor(error)));
    }
  }

  const choices = [
    { value: "", label: "Tell from the deal" },
    ...games.map(({ name, title }) => ({ value: name, label: title })),
  ];
  const gameField = choiceField("Game", choices, "", (chosen) => {
    game = chosen || undefined;
  });
  takeDrops(root, open, signal);
  setTitle("Bring a deal");
  root.classList.add("bring");
  fill(
    root,
    pageHeader("Bring a deal", { href: link(), label: "All games" }, []),
    pastePanel(open, gameField, found),
    realTablePanel(),
  );
}

/**
 * @param {(file: Blob | undefined) => Promise<void>} open
 * @param {HTMLElement} gameField
 * @param {HTMLElement} found
 */
function pastePanel(open, gameField, found) {
  const text = h("textarea", {
    rows: 8,
    required: true,
    wrap: "off",
    spellcheck: "false",
    autocapitalize: "none",
    "aria-label": "Link or deal",
    placeholder: "Paste here, or drop a file anywhere",
  });
  const picker = h("input", { type: "file", hidden: true, onchange: openChosen });

  async function openChosen() {
    await open(picker.files?.[0]);
    // Or choosing the same file again would not be a change.
    picker.value = "";
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (CHALLENGE.test(text.value)) location.assign(link("take", text.value));
    else open(new Blob([text.value]));
  }

  const choose = h("button", { type: "button", onclick: () => picker.click() }, icon("upload"), "Choose a file");
  return h(
    "form",
    { class: "panel form paste", onsubmit },
    h("h2", {}, "From a link or a file"),
    h(
      "p",
      { class: "muted" },
      "A friend’s link, a record, a rule file, another solver’s board, or a table typed as you see it, with ?? for each card that you cannot see.",
    ),
    text,
    gameField,
    h("div", { class: "buttons" }, choose, picker, h("button", { type: "submit", class: "primary" }, "Open")),
    found,
  );
}

function realTablePanel() {
  return h(
    "section",
    { class: "panel" },
    h("h2", {}, "From a real table"),
    h(
      "p",
      { class: "muted" },
      "Stuck with real cards, or in another program? Pick them out here, to play on or to solve.",
    ),
    h(
      "div",
      { class: "buttons" },
      h("a", { class: "button", href: link("enter") }, icon("new-deal"), "Pick the cards"),
    ),
  );
}

/**
 * @param {HTMLElement} root
 * @param {(file: Blob | undefined) => void} open
 * @param {AbortSignal} signal
 */
function takeDrops(root, open, signal) {
  /** @param {DragEvent} event */
  function follow(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") open(event.dataTransfer.files[0]);
  }
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    window.addEventListener(type, follow, { signal });
}

/**
 * @param {WayToRead[]} ways
 * @param {(way: string) => void} choose
 */
function choice(ways, choose) {
  const buttons = ways.map(({ read_as: way, words, table }) =>
    h("button", { type: "button", onclick: () => choose(way) }, table && tablePicture(table), capitalised(words)),
  );
  const ask = h("p", {}, "Or choose the table that you meant:");
  return ways.length > 0 && h("div", { class: "ways", role: "group", "aria-label": "How to read it" }, ask, buttons);
}

/** @param {Reading} reading */
function report({ records, faults, more }) {
  const entries = records.map((record) => {
    const words = [h("strong", {}, record.title), " ", h("span", { class: "muted" }, particulars(record))];
    return h("li", {}, h("a", { href: addressOf(record) }, words));
  });
  const count = `${more ? "The first" : "It holds"} ${counted(records.length, "game")}:`;
  return [
    !records.length && !faults.length && h("p", { class: "fault" }, "There is no deal in that."),
    ...faults.map((fault) => h("p", { class: "fault" }, sentence(fault))),
    ...(records.length ? [h("p", {}, count), h("ol", {}, entries)] : []),
  ];
}
