/** The daily deals of a game, or the daily puzzles: a calendar, the streak, and a result to paste to friends. */

import { get, query } from "../api.js";
import { standingOf } from "../coach/par.js";
import { copyButton } from "../copy.js";
import { choiceField } from "../dialogs/fields.js";
import { fill, h, loadStyles } from "../dom.js";
import { pageHeader } from "../header.js";
import { icon } from "../icons.js";
import { recall, remember } from "../remembered.js";
import { link, setTitle } from "../router.js";
import { capitalised, counted } from "../text.js";
import { calendar } from "./calendar.js";
import { dateKey, dealsOf, followTheDate, levelOf, PUZZLES } from "./series.js";

/** @import { Child } from "../dom.js" */
/** @import { Visit } from "../router.js" */
/** @import { Calendar, CalendarDay, GameEntry } from "../types.js" */
/** @import { Series } from "./series.js" */

await loadStyles(new URL("daily.css", import.meta.url));

/** @param {Visit} visit */
export async function show(visit) {
  const { params, query: asked, signal } = visit;
  /** @type {GameEntry[]} */
  const games = (await get("/games", { signal })).filter((/** @type {GameEntry} */ { shelf }) => shelf === "front");
  const name = params.game ?? recall("daily") ?? games[0].name;
  const game = games.find((game) => game.name === name);
  const level = game && levelOf(game, asked.get("level"));
  const gameChoices = games.map(({ name, title }) => ({ value: name, label: title }));
  const levelChoices = game?.levels?.map(({ name, label }) => ({ value: name, label })) ?? [];
  await showSeries(visit, dealsOf(name, level?.name), {
    noun: "deal",
    about: "Everyone gets the same cards on the same date, and they can always be won.",
    other: h("a", { class: "button", href: PUZZLES.page }, icon("puzzle"), "Puzzle"),
    fields: [
      choiceField("Game", gameChoices, name, (chosen) => location.replace(link("daily", chosen))),
      level && choiceField("Level", levelChoices, level.name, (chosen) => location.replace(dealsOf(name, chosen).page)),
    ],
  });
  remember("daily", name);
}

/** @param {Visit} visit */
export function showPuzzles(visit) {
  return showSeries(visit, PUZZLES, {
    noun: "puzzle",
    about: "A few cards, all face up, and only one first move that wins. The game changes from day to day.",
    other: h("a", { class: "button", href: link("daily") }, icon("calendar"), "Deals"),
    fields: [],
  });
}

/**
 * Goes on to the table of the game that a day's puzzle is in.
 * @param {Visit} visit
 */
export async function openPuzzle({ params: { date }, signal }) {
  const { game } = await get(`/daily-puzzle${query({ date })}`, { signal });
  location.replace(link("play", game) + query({ "daily-puzzle": date }));
}

/**
 * @param {Visit} visit
 * @param {Series} series
 * @param {{noun: string, about: string, other: Child, fields: Child[]}} parts
 */
async function showSeries(visit, series, parts) {
  const { root, query: asked, signal } = visit;
  const { noun, about, other, fields } = parts;
  const today = dateKey(new Date());
  /** @type {Calendar} */
  const record = await get(series.route(today), { signal });
  const { streak, best_streak, days } = record;
  followTheDate(today, signal, () => showSeries(visit, series, parts));

  const tried = days.find(({ date }) => date === today);
  const shared = days.find(({ date }) => date === asked.get("date")) ?? tried;
  const play = { class: tried?.done ? "button" : "button primary", href: series.play(today) };
  const best = best_streak > streak && `Your best is ${counted(best_streak, "day")}.`;
  setTitle(`Daily ${noun}`);
  root.classList.add("daily");
  fill(
    root,
    pageHeader(`Daily ${noun}`, { href: link(), label: "All games" }, [other]),
    h(
      "section",
      { class: "panel" },
      fields,
      h("h2", {}, streak ? `${counted(streak, "day")} in a row` : "Start a streak"),
      (best || !days.length) && h("p", { class: "muted" }, best || about),
      h("a", play, icon("play"), playLabel(tried, noun)),
      shared && shared.outcome !== "open" && sharing(shared),
    ),
    calendar(series, record, asked.get("date"), signal),
  );
}

/**
 * @param {CalendarDay | undefined} tried
 * @param {string} noun
 */
function playLabel(tried, noun) {
  if (!tried) return `Play today’s ${noun}`;
  return tried.in_play ? `Go on with today’s ${noun}` : `Play today’s ${noun} again`;
}

/** @param {CalendarDay} day */
function sharing({ share, par }) {
  const field = h("textarea", { readonly: true, rows: 3, "aria-label": "Your result" }, share);
  const toShare = h("div", { class: "sharing" }, field, copyButton("Copy the result", field));
  return [par && h("p", { class: "par" }, `${capitalised(par.words)}${standingOf(par)}.`), toShare];
}
