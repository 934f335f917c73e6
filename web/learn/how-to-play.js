/** A game's rules as they stand under the house rules in force, with pictures. */

import { get } from "../api.js";
import { cardName } from "../board/words.js";
import { cardFace } from "../cards/cards.js";
import { openDialog } from "../dialog.js";
import { h, loadStyles } from "../dom.js";
import { icon } from "../icons.js";
import { link } from "../router.js";
import { leastShare, winnableShare } from "../shares.js";
import { gesturesAndMarks } from "./gestures.js";
import { tableMap } from "./table-map.js";

/** @import { GameSheet } from "../types.js" */

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

await loadStyles(new URL("learn.css", import.meta.url));

/**
 * @param {string} route that gives the game's sheet
 * @param {(() => void) | null} [guide] starts the game's guided deal
 */
export async function openHowToPlay(route, guide) {
  /** @type {GameSheet} */
  const sheet = await get(route);
  const onclick = () => {
    dialog.close();
    guide?.();
  };
  const actions = guide ? [h("button", { type: "button", class: "primary", onclick }, icon("play"), "Teach me")] : [];
  const title = `How to play ${sheet.title}`;
  const dialog = openDialog({ title, body: howToPlay(sheet), actions, className: "lesson" });
  // Its only link is near the end, and the keyboard must scroll it from the top.
  dialog.querySelector(".dialog-body")?.setAttribute("tabindex", "0");
}

/** @param {GameSheet} sheet */
function howToPlay(sheet) {
  const { about, aliases, origin, sample, words } = sheet;
  const lore = [aliases.length > 0 && `Also known as ${EITHER.format(aliases)}.`, origin].filter(Boolean).join(" ");
  return [
    h(
      "div",
      { class: "overview" },
      about && h("p", { class: "about" }, about),
      tableMap(sample),
      lore && h("p", { class: "lore" }, lore),
    ),
    h("div", { class: "topics" }, words.map(section), strategyOf(sheet), oddsOf(sheet), gesturesAndMarks()),
  ];
}

/** @param {GameSheet} sheet */
function strategyOf({ strategy }) {
  const lines = strategy.map((line) => h("li", {}, line));
  return lines.length > 0 && h("section", {}, h("h3", {}, "Strategy"), h("ul", {}, lines));
}

/** @param {GameSheet} sheet */
function oddsOf({ name, odds, in_atlas }) {
  const winnable = odds && winnableShare(odds);
  const words = [
    winnable && `With every card known, ${winnable} of deals can be won. `,
    odds?.kind === "skill" && odds.fair >= 0.01 && `Good play wins at least ${leastShare(odds.fair)}. `,
    !odds && "These house rules have not been surveyed. ",
  ];
  const toAtlas = h("a", { href: link("atlas", name) }, "See it in the atlas");
  return in_atlas && h("section", {}, h("h3", {}, "Odds"), h("p", {}, words, toAtlas));
}

/**
 * The rules in words. They take their look from an ancestor of the class `lesson`.
 * @param {GameSheet["words"]} words
 */
export function topics(words) {
  return h("div", { class: "topics" }, words.map(section));
}

/** @param {GameSheet["words"][number]} words */
function section({ topic, heading, sentences, example }) {
  const label = `For example: ${example.map((face) => cardName({ face })).join(", ")}`;
  const cards = example.map((card) => h("span", {}, cardFace(card, "small")));
  return h(
    "section",
    {},
    example.length > 0 && h("div", { class: "example", role: "img", "aria-label": label }, cards),
    h("h3", {}, heading),
    topic === "moves"
      ? h(
          "ul",
          {},
          sentences.map((sentence) => h("li", {}, sentence)),
        )
      : h("p", {}, sentences.join(" ")),
  );
}
