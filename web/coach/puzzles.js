/** The list of positions in which the player lost a game, and could have known better. */

import { get, query } from "../api.js";
import { fill, h } from "../dom.js";
import { pageHeader } from "../header.js";
import { icon } from "../icons.js";
import { reasonFor } from "../notify.js";
import { link, setTitle } from "../router.js";
import { counted } from "../text.js";
// For its style sheet.
import "../history/page.js";

/** @import { Visit } from "../router.js" */
/** @import { PastGame, PuzzleEntry } from "../types.js" */

const GAMES_LOOKED_THROUGH = 10;
const GAMES_CONSIDERED = 100;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });

/** @param {Visit} visit */
export async function show({ root, signal }) {
  const list = h("ol", { class: "past-games" });
  const news = h("p", { class: "muted", role: "status" });
  const search = h("button", { type: "button", onclick: lookThrough }, icon("search"), "Look through recent games");

  async function refresh() {
    /** @type {PuzzleEntry[]} */
    const puzzles = await get("/puzzles", { signal });
    fill(list, puzzles.map(entry));
    return puzzles.length;
  }

  async function lookThrough() {
    const before = list.children.length;
    search.disabled = true;
    try {
      /** @type {PastGame[]} */
      const games = await get(`/plays${query({ limit: GAMES_CONSIDERED })}`, { signal });
      const suspects = games.filter(mayHoldASlip).slice(0, GAMES_LOOKED_THROUGH);
      for (const [index, { play }] of suspects.entries()) {
        news.textContent = `Reviewing game ${index + 1} of ${suspects.length}…`;
        await get(`/plays/${play}/review`, { signal });
      }
      news.textContent = `Found ${counted((await refresh()) - before, "new puzzle")} in ${counted(suspects.length, "game")}.`;
    } catch (error) {
      news.textContent = reasonFor(error);
    }
    search.disabled = false;
  }

  if (!(await refresh())) news.textContent = "There are none yet.";
  const about = "When a review finds a move that lost a game, and you could have known, its position is kept here.";
  setTitle("Your puzzles");
  root.classList.add("history");
  fill(
    root,
    pageHeader("Your puzzles", { href: link("history"), label: "Your history" }, [search]),
    h("section", { class: "panel" }, h("p", {}, about), news, list),
  );
}

/** @param {PastGame} past */
function mayHoldASlip({ outcome, undos }) {
  return outcome !== "open" && (outcome !== "won" || undos > 0);
}

/** @param {PuzzleEntry} puzzle */
function entry({ id, title, number, started_at, solved }) {
  const badge = h("span", { class: solved ? "badge good" : "badge" }, solved ? "Solved" : "To solve");
  const parts = [
    h("span", { class: "what" }, h("strong", {}, title), " ", badge),
    h("span", { class: "particulars" }, `Find move ${number}`),
    h("span", { class: "when" }, WHEN.format(started_at)),
    icon("forward"),
  ];
  return h("li", {}, h("a", { href: link("puzzles", id) }, parts));
}
