/** Every game, as a picture of its table. */

import { get } from "../api.js";
import { tablePicture } from "../board/picture.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { link, setTitle } from "../router.js";

/** @import { IconName } from "../icons.js" */
/** @import { Visit } from "../router.js" */
/** @import { GameEntry } from "../types.js" */

/** @type {Array<{shelf: GameEntry["shelf"], heading: string}>} */
const SHELVES = [
  { shelf: "front", heading: "Games" },
  { shelf: "own", heading: "Your games" },
  { shelf: "more", heading: "More games" },
];

/** @type {Array<{label: string, icon: IconName, href: string}>} */
const OTHER_PAGES = [
  { label: "Daily deal", icon: "calendar", href: link("daily") },
  { label: "Matches", icon: "friends", href: link("matches") },
  { label: "History", icon: "statistics", href: link("history") },
];

/** @param {Visit} visit */
export async function show({ root, signal }) {
  /** @type {GameEntry[]} */
  const games = await get("/games?samples=true", { signal });
  // A picture is some sixty cards, so it is drawn only when it nears the screen.
  const easel = new IntersectionObserver(
    (entries) => {
      for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
        const sample = games.find(({ name }) => name === target.getAttribute("data-game"))?.sample;
        easel.unobserve(target);
        if (sample) target.replaceChildren(tablePicture(sample));
      }
    },
    { rootMargin: "50%" },
  );
  signal.addEventListener("abort", () => easel.disconnect());

  const shelves = SHELVES.map(({ shelf, heading }) => {
    const tiles = games.filter((game) => game.shelf === shelf).map((game) => tile(game, easel));
    const title = h("h2", { class: shelf === "front" && "visually-hidden" }, heading);
    return tiles.length > 0 && h("section", {}, title, h("ul", { class: "shelf" }, tiles));
  });
  setTitle();
  root.classList.add("home");
  fill(root, masthead(), shelves);
}

function masthead() {
  const openSettings = async () => (await import("../dialogs/settings.js")).openSettings();
  return h(
    "header",
    {},
    h("h1", {}, h("img", { src: "/favicon.svg", alt: "" }), "Patience"),
    h(
      "nav",
      { "aria-label": "More" },
      OTHER_PAGES.map(({ label, icon: name, href }) => h("a", { class: "button tool", href }, icon(name), label)),
      h("button", { type: "button", class: "tool", onclick: openSettings }, icon("settings"), "Settings"),
    ),
  );
}

/**
 * @param {GameEntry} game
 * @param {IntersectionObserver} easel
 */
function tile({ name, title, about, in_play }, easel) {
  const frame = h("div", { class: "frame felt", "data-game": name });
  easel.observe(frame);
  const heading = h("h3", {}, h("a", { href: link("play", name) }, title));
  const words = h("div", { class: "words" }, heading, in_play && h("span", { class: "badge good" }, "In play"));
  return h("li", {}, frame, words, h("p", { class: "muted" }, about));
}
