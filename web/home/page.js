/** The game in progress, today's deals, the main games as pictures of their tables, and ways to find the rest. */

import { HAS_SERVER } from "../api.js";
import { fill, h, loadStyles } from "../dom.js";
import { icon } from "../icons.js";
import { later } from "../later.js";
import { reasonFor, toast } from "../notify.js";
import { isHost } from "../role.js";
import { link, setTitle } from "../router.js";
import { settings, settingsEvents } from "../settings.js";
import { counted } from "../text.js";
import { Easel } from "./easel.js";
import { finder, found, isSearching } from "./finder.js";
import { oddsKey } from "./odds.js";
import { ownShelfEnd } from "./own-games.js";
import { addressOf, Shelf } from "./shelf.js";
import { todaySection } from "./today.js";

/** @import { IconName } from "../icons.js" */
/** @import { Visit } from "../router.js" */
/** @import { GameEntry, OwnFolder } from "../types.js" */

await loadStyles(new URL("home.css", import.meta.url));

const MOST_RECENT = 6;

/** @type {Array<{label: string, icon: IconName, href: string, isOffered?: () => boolean}>} */
const OTHER_PAGES = [
  { label: "Daily deal", icon: "calendar", href: link("daily") },
  { label: "Matches", icon: "friends", href: link("matches"), isOffered: () => HAS_SERVER },
  { label: "Challenges", icon: "trophy", href: link("challenges") },
  { label: "Bring a deal", icon: "upload", href: link("bring"), isOffered: isHost },
  { label: "History", icon: "statistics", href: link("history") },
];

/**
 * @param {Visit} visit
 * @param {GameEntry[]} games
 * @param {OwnFolder | null} folder null for a guest
 */
export function show({ root, signal }, games, folder) {
  const played = games.filter(({ dealt_at }) => dealt_at).sort((a, b) => Number(b.dealt_at) - Number(a.dealt_at));
  const easel = new Easel(signal);
  const [front, own, results] = ["front", "own", "results"].map((name) => new Shelf(name, easel));
  const more = new Shelf("more", easel, 0);
  const [shortcuts, count] = [h("div", { class: "shortcuts" }), h("h2", { "aria-live": "polite" })];
  const hasOwn = folder || games.some(({ shelf }) => shelf === "own");
  const browsing = h(
    "div",
    { class: "shelves" },
    shortcuts,
    h("section", {}, h("h2", { class: "visually-hidden" }, "Games"), front.elements, oddsKey()),
    hasOwn && h("section", {}, h("h2", {}, "Your games"), own.elements, folder && ownShelfEnd(folder)),
    h("section", {}, h("h2", {}, "More games"), more.elements),
  );
  const searching = h("section", {}, count, results.elements);

  function arrange() {
    const finds = found(games);
    [browsing.hidden, searching.hidden] = [isSearching(), !isSearching()];
    if (isSearching()) {
      count.textContent = finds.length ? counted(finds.length, "game") : "No game fits";
      results.show(finds);
      return;
    }
    for (const [name, shelf] of Object.entries({ front, own, more })) {
      shelf.show(finds.filter(({ game }) => game.shelf === name));
    }
  }

  function showShortcuts() {
    const favourites = games.filter(({ name }) => settings.favourites.includes(name));
    // The game in progress stands above already.
    const recent = played.length === 1 && played[0].in_play ? [] : played.slice(0, MOST_RECENT);
    fill(shortcuts, links("Recent", recent), links("Favourites", favourites));
  }

  arrange();
  showShortcuts();
  settingsEvents.addEventListener("change", showShortcuts, { signal });
  setTitle();
  root.classList.add("home");
  const search = finder(games, arrange, (find) => location.assign(addressOf(find)));
  fill(root, masthead(signal), todaySection(games, played, signal), search, browsing, searching);
}

/**
 * @param {string} heading
 * @param {GameEntry[]} games
 */
function links(heading, games) {
  const buttons = games.map(({ name, title }) => h("a", { class: "button", href: link("play", name) }, title));
  return games.length > 0 && h("nav", { "aria-label": heading }, h("span", { class: "muted" }, heading), buttons);
}

/** @param {AbortSignal} signal */
function personButton(signal) {
  const onclick = () =>
    later(() => import("./household.js"))
      .then(({ openHousehold }) => openHousehold())
      .catch((error) => toast(reasonFor(error)));
  const name = h("span");
  const update = () => fill(name, settings.name || "Players");
  update();
  settingsEvents.addEventListener("change", update, { signal });
  return h("button", { type: "button", class: "tool person", title: "Who is playing?", onclick }, icon("person"), name);
}

/** @param {AbortSignal} signal */
function masthead(signal) {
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
      isHost() && personButton(signal),
      h("button", { type: "button", class: "tool", onclick: openSettings }, icon("settings"), "Settings"),
    ),
  );
}
