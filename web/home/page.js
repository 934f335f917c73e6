/** Every game, as a picture of its table. */

import { get, HAS_SERVER } from "../api.js";
import { tablePicture } from "../board/picture.js";
import { fill, h, loadStyles } from "../dom.js";
import { icon } from "../icons.js";
import { later } from "../later.js";
import { reasonFor, toast } from "../notify.js";
import { isHost } from "../role.js";
import { link, setTitle } from "../router.js";
import { changeSettings, settings } from "../settings.js";
import { ORDERS, oddsKey, oddsOf, sorted } from "./odds.js";
import { editLink, ownFolder, ownShelfEnd } from "./own-games.js";

/** @import { IconName } from "../icons.js" */
/** @import { Visit } from "../router.js" */
/** @import { GameEntry, OwnFolder } from "../types.js" */

await loadStyles(new URL("home.css", import.meta.url));

/** @type {Array<{shelf: GameEntry["shelf"], heading: string}>} */
const SHELVES = [
  { shelf: "front", heading: "Games" },
  { shelf: "own", heading: "Your games" },
  { shelf: "more", heading: "More games" },
];

/** @type {Array<{label: string, icon: IconName, href: string, isOffered?: () => boolean}>} */
const OTHER_PAGES = [
  { label: "Daily deal", icon: "calendar", href: link("daily") },
  { label: "Matches", icon: "friends", href: link("matches"), isOffered: () => HAS_SERVER },
  { label: "Challenges", icon: "trophy", href: link("challenges") },
  { label: "Bring a deal", icon: "upload", href: link("bring"), isOffered: isHost },
  { label: "History", icon: "statistics", href: link("history") },
];

/** @param {Visit} visit */
export async function show({ root, signal }) {
  /** @type {[GameEntry[], OwnFolder | null]} */
  const [games, folder] = await Promise.all([get("/games?samples=true", { signal }), ownFolder(signal)]);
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

  const tiles = new Map(games.map((game) => [game, tile(game, easel)]));
  const lists = SHELVES.map(() => h("ul", { class: "shelf" }));
  const arrange = () => {
    for (const [index, { shelf }] of SHELVES.entries()) {
      const shelved = sorted(games, settings.order).filter((game) => game.shelf === shelf);
      fill(lists[index], ...shelved.map((game) => tiles.get(game)));
    }
  };
  arrange();
  const shelves = SHELVES.map(({ shelf, heading }, index) => {
    const title = h("h2", { class: shelf === "front" && "visually-hidden" }, heading);
    const list = lists[index].hasChildNodes() && lists[index];
    const end = shelf === "own" && folder && ownShelfEnd(folder);
    return (list || end) && h("section", {}, title, list, end);
  });
  setTitle();
  root.classList.add("home");
  fill(root, masthead(), ordering(arrange), shelves);
}

/** @param {() => void} arrange */
function ordering(arrange) {
  const options = Object.entries(ORDERS).map(([value, { label }]) =>
    h("option", { value, selected: value === settings.order }, label),
  );
  const choose = () => {
    changeSettings({ order: select.value }).catch((error) => toast(reasonFor(error)));
    arrange();
  };
  const select = h("select", { onchange: choose }, options);
  return h("div", { class: "ordering" }, oddsKey(), h("label", {}, "Sort by", select));
}

function masthead() {
  const openSettings = async () => (await later(() => import("../dialogs/settings.js"))).openSettings();
  return h(
    "header",
    {},
    h("h1", {}, h("img", { src: "favicon.svg", alt: "" }), "Patience"),
    h(
      "nav",
      { "aria-label": "More" },
      OTHER_PAGES.filter(({ isOffered }) => isOffered?.() ?? true).map(({ label, icon: name, href }) =>
        h("a", { class: "button tool", href }, icon(name), label),
      ),
      h("button", { type: "button", class: "tool", onclick: openSettings }, icon("settings"), "Settings"),
    ),
  );
}

/**
 * @param {GameEntry} game
 * @param {IntersectionObserver} easel
 */
function tile(game, easel) {
  const { name, title, about, shelf, in_play, odds } = game;
  const frame = h("div", { class: "frame felt", "data-game": name });
  easel.observe(frame);
  const heading = h("h3", {}, h("a", { href: link("play", name) }, title));
  const badge = in_play && h("span", { class: "badge good" }, "In play");
  const words = h("div", { class: "words" }, heading, badge, shelf === "own" && editLink(game));
  return h("li", {}, frame, words, odds && oddsOf(odds), h("p", { class: "muted" }, about));
}
