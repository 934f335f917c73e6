/** The player's history, of every game or of one. */

import { ApiError, get, query } from "../api.js";
import { fill, h, loadStyles } from "../dom.js";
import { pageHeader } from "../header.js";
import { icon } from "../icons.js";
import { isHost } from "../role.js";
import { link, setTitle } from "../router.js";
import { pastGames } from "./past-games.js";
import { overview, ruleSetPanel } from "./statistics.js";
import { exportLink, importButton } from "./transfer.js";

/** @import { Visit } from "../router.js" */
/** @import { GameSheet, HouseRule, Statistics } from "../types.js" */

await loadStyles(new URL("history.css", import.meta.url));

/** @param {Visit} visit */
export async function show({ root, params, signal }) {
  root.classList.add("history");
  await (params.game ? showOneGame(root, params.game, signal) : showAllGames(root, signal));
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
async function showAllGames(root, signal) {
  const sections = h("div", { class: "sections" });
  async function refresh() {
    const [sets, past] = await Promise.all([
      get("/statistics", { signal }),
      pastGames(undefined, ({ title }) => title, signal),
    ]);
    fill(sections, sets.length ? overview(sets) : nothingYet(), past);
  }
  await refresh();
  setTitle("Your history");
  const puzzles = h("a", { class: "button", href: link("puzzles") }, icon("hint"), "Puzzles");
  const actions = [puzzles, exportLink(), isHost() && importButton(refresh)];
  fill(root, pageHeader("Your history", { href: link(), label: "All games" }, actions), sections);
}

/**
 * @param {HTMLElement} root
 * @param {string} game
 * @param {AbortSignal} signal
 */
async function showOneGame(root, game, signal) {
  /** @type {Statistics[]} */
  const sets = await get(`/statistics${query({ game })}`, { signal });
  /** @type {GameSheet | null} */
  const sheet = await get(`/games/${encodeURIComponent(game)}`, { signal }).catch((error) => {
    // A history outlives the rule file that it was played under.
    if (sets.length && error instanceof ApiError && error.code === "not-found") return null;
    throw error;
  });
  /** @param {Pick<Statistics, "rules">} played */
  const headingOf = ({ rules }) => departures(rules, sheet?.house_rules ?? []);
  const past = await pastGames(game, headingOf, signal);

  const title = sheet?.title ?? sets[0].title;
  const play = sheet && h("a", { class: "button primary", href: link("play", game) }, icon("play"), "Play");
  const panels = sets.sort((a, b) => b.played - a.played).map((set) => ruleSetPanel(set, headingOf(set)));
  setTitle(`${title} history`);
  fill(
    root,
    pageHeader(title, { href: link("history"), label: "History of all games" }, [play]),
    panels.length ? panels : nothingYet(),
    past,
  );
}

/**
 * "Scoring: vegas": how some house rules differ from the usual ones.
 * @param {Statistics["rules"]} rules
 * @param {HouseRule[]} offered
 */
function departures(rules, offered) {
  const changes = Object.entries(rules).flatMap(([name, value]) => {
    const rule = offered.find((rule) => rule.name === name);
    return rule?.default === value ? [] : [`${rule?.label ?? name}: ${value}`];
  });
  return changes.join(" · ") || "Standard rules";
}

function nothingYet() {
  return h(
    "section",
    { class: "panel nothing-yet" },
    h("h2", {}, "No finished games yet"),
    h(
      "p",
      { class: "muted" },
      "A game counts here once you finish it, or leave it for a new deal. Practice does not count.",
    ),
  );
}
