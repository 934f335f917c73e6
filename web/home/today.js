/** The top of the home page: the game in progress, and today's deals and puzzle. */

import { get } from "../api.js";
import { tablePicture } from "../board/picture.js";
import { medalName, medalPicture } from "../daily/medals.js";
import { dateKey, dealsOf, followTheDate, levelOf, PUZZLES } from "../daily/series.js";
import { fill, h, loadStyles } from "../dom.js";
import { icon } from "../icons.js";
import { recall } from "../remembered.js";
import { link } from "../router.js";
import { settings } from "../settings.js";
import { counted, duration } from "../text.js";

/** @import { Series } from "../daily/series.js" */
/** @import { Calendar, GameEntry, TableView } from "../types.js" */

await loadStyles(new URL("today.css", import.meta.url));

const DEALS_OFFERED = 3;
const DATE = new Intl.DateTimeFormat(undefined, { weekday: "long", day: "numeric", month: "long" });

/**
 * It has its whole size at once, and its details when they come.
 * @param {GameEntry[]} games
 * @param {GameEntry[]} played newest first
 * @param {AbortSignal} signal
 */
export function todaySection(games, played, signal) {
  const inPlay = played.filter(({ in_play }) => in_play);
  const latest = inPlay.find(({ name }) => name === recall("table")) ?? inPlay.at(0);
  const dailies = h("div", { class: "dailies" });

  async function showDailies() {
    const now = new Date();
    const [today, asking] = [dateKey(now), played.length ? signal : null];
    const deals = likedGames(games, played).map((game) => {
      const level = levelOf(game);
      const words = { title: game.title, note: level?.label ?? "Daily deal" };
      return dayTile(dealsOf(game.name, level?.name), words, today, asking);
    });
    const puzzle = dayTile(PUZZLES, { title: "Puzzle", note: "One move wins" }, today, asking);
    fill(dailies, h("h2", {}, "Today ", h("small", { class: "muted" }, DATE.format(now))), h("div", {}, deals, puzzle));
    followTheDate(today, signal, showDailies);
  }

  showDailies();
  return h("section", { class: "today" }, latest && gameInProgress(latest, signal), dailies);
}

/**
 * The main games whose daily deals the player is likeliest to want, in their usual order.
 * @param {GameEntry[]} games
 * @param {GameEntry[]} played
 */
function likedGames(games, played) {
  const main = games.filter(({ shelf }) => shelf === "front");
  const chosen = [...settings.dailies, ...settings.favourites, ...Object.keys(settings.levels)];
  const names = new Set([...chosen, ...[...played, ...main].map(({ name }) => name)]);
  const liked = [...names].filter((name) => main.some((game) => game.name === name)).slice(0, DEALS_OFFERED);
  return main.filter(({ name }) => liked.includes(name));
}

/**
 * @param {Series} series
 * @param {{title: string, note: string}} words
 * @param {string} today
 * @param {AbortSignal | null} signal null for a newcomer, who has no calendar to ask for
 */
function dayTile(series, { title, note }, today, signal) {
  const emblem = h("span", { class: "token" }, icon(series === PUZZLES ? "puzzle" : "calendar"));
  const detail = h("small", { class: "muted" }, note);
  const words = h("span", {}, h("span", { class: "visually-hidden" }, "Today’s "), h("strong", {}, title), " ", detail);
  const anchor = h("a", { href: series.play(today) }, emblem, words);

  /** @param {Calendar} calendar */
  function showProgress({ days, streak }) {
    const day = days.find(({ date }) => date === today);
    const run = `${counted(streak, "day")} in a row`;
    if (day?.medal) {
      anchor.href = series.page;
      fill(emblem, medalPicture(day.medal));
      const name = medalName(day.medal);
      fill(detail, streak > 1 ? [h("span", { class: "visually-hidden" }, `${name}, `), run] : name);
    } else if (day?.in_play) fill(detail, "In play");
    else if (streak) fill(detail, run);
  }

  if (signal) get(series.route(today), { signal }).then(showProgress, () => {});
  return anchor;
}

/**
 * @param {GameEntry} game
 * @param {AbortSignal} signal
 */
function gameInProgress({ name, title }, signal) {
  const [frame, detail] = [h("div", { class: "glance" }), h("small", { class: "muted" }, "In play")];

  /** @param {TableView} view */
  function showTable({ layout, board, moves, clock }) {
    fill(detail, counted(moves, "move"), settings.showClock && ` · ${duration(clock.elapsed_ms)}`);
    fill(frame, layout && board && tablePicture({ layout, board }));
  }

  get(`/tables/${encodeURIComponent(name)}?glance=true`, { signal }).then(showTable, () => {});
  const words = h(
    "div",
    {},
    h("strong", {}, title),
    detail,
    h("span", { class: "button primary" }, icon("play"), "Go on"),
  );
  return h("a", { class: "in-progress felt", href: link("play", name) }, frame, words);
}
