/** A game's daily deals: a calendar, the streak, and a result to paste to friends. */

import { get, query } from "../api.js";
import { copyButton } from "../copy.js";
import { choiceField } from "../dialogs/fields.js";
import { fill, h, loadStyles } from "../dom.js";
import { pageHeader } from "../header.js";
import { icon } from "../icons.js";
import { link, setTitle } from "../router.js";
import { counted } from "../text.js";
import { calendar, dateKey, dealLink } from "./calendar.js";

/** @import { Visit } from "../router.js" */
/** @import { Calendar, CalendarDay, GameEntry } from "../types.js" */

const LAST_GAME = "patience-daily";

await loadStyles(new URL("daily.css", import.meta.url));

/** @param {Visit} visit */
export async function show(visit) {
  const { root, params, query: asked, signal } = visit;
  /** @type {GameEntry[]} */
  const games = (await get("/games", { signal })).filter((/** @type {GameEntry} */ { shelf }) => shelf === "front");
  const game = params.game ?? localStorage.getItem(LAST_GAME) ?? games[0].name;
  const today = dateKey(new Date());
  /** @type {Calendar} */
  const { streak, best_streak, days } = await get(`/daily/${encodeURIComponent(game)}${query({ today })}`, { signal });
  localStorage.setItem(LAST_GAME, game);
  followTheDate(today, signal, () => show(visit));

  const choices = games.map(({ name, title }) => ({ value: name, label: title }));
  const tried = days.find(({ date }) => date === today);
  const shared = days.find(({ date }) => date === asked.get("date")) ?? tried;
  const play = { class: tried?.done ? "button" : "button primary", href: dealLink(game, today) };
  const best = best_streak > streak && ` Your best is ${counted(best_streak, "day")}.`;
  setTitle("Daily deal");
  root.classList.add("daily");
  fill(
    root,
    pageHeader("Daily deal", { href: link(), label: "All games" }, []),
    h(
      "section",
      { class: "panel" },
      choiceField("Game", choices, game, (name) => location.replace(link("daily", name))),
      h("h2", {}, streak ? `${counted(streak, "day")} in a row` : "Start a streak"),
      h("p", { class: "muted" }, "Everyone gets the same cards on the same date, and they can always be won.", best),
      h("a", play, icon("play"), playLabel(tried)),
      shared && shared.outcome !== "open" && sharing(shared),
    ),
    calendar(game, days),
  );
}

/**
 * Looks every second, since a long timer stands still while a device sleeps.
 * @param {string} shown the date that the page takes for today
 * @param {AbortSignal} signal
 * @param {() => Promise<void>} showAgain
 */
function followTheDate(shown, signal, showAgain) {
  const look = () => {
    if (signal.aborted) return;
    if (dateKey(new Date()) === shown) setTimeout(look, 1000);
    else showAgain().catch(() => setTimeout(look, 1000));
  };
  setTimeout(look, 1000);
}

/** @param {CalendarDay | undefined} tried */
function playLabel(tried) {
  if (!tried) return "Play today’s deal";
  return tried.in_play ? "Go on with today’s deal" : "Play today’s deal again";
}

/** @param {CalendarDay} day */
function sharing({ share }) {
  const field = h("textarea", { readonly: true, rows: 3, "aria-label": "Your result" }, share);
  return h("div", { class: "sharing" }, field, copyButton("Copy the result", field));
}
