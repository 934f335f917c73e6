/** The games that wait beside a table, and what the player is told when one game takes another's place. */

import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { toast } from "../notify.js";
import { counted } from "../text.js";

/** @import { Table } from "../play/table.js" */
/** @import { TableView } from "../types.js" */

const JUST_BEGUN_MS = 3000;

/** @param {Pick<TableView, "deal" | "daily">} game */
export function dealName({ deal, daily }) {
  if (daily) return `Daily ${deal ? "deal" : "puzzle"} ${daily}`;
  return deal ? `Deal ${deal}` : "Set position";
}

/**
 * A puzzle and a guided deal are practice too, which goes without saying.
 * @param {TableView} view
 */
export function isPlainPractice({ practice, guided, daily, deal }) {
  return practice && guided === null && !(daily && !deal);
}

/** @param {Table} table */
export function addSetAside(table) {
  table.addCommand({
    label: "Games set aside",
    icon: "timeline",
    order: 6,
    notices: ["won", "ended"],
    enabled: ({ set_aside }) => set_aside.length > 0,
    run: () => openList(table),
  });
  let { play } = table.view;
  // A game that another page has just put here.
  if (isPlainPractice(table.view) && table.view.clock.elapsed_ms < JUST_BEGUN_MS) toast(practiceNote(table.view));
  table.addEventListener("view", () => {
    const { view } = table;
    if (view.play === play) return;
    const waits = view.set_aside.some((game) => game.play === play);
    const news = [
      isPlainPractice(view) && practiceNote(view),
      waits && "Your other game waits in the menu, under Games set aside.",
    ];
    if (news.some(Boolean)) toast(news.filter(Boolean).join(" "));
    play = view.play;
  });
}

/** @param {TableView} view */
function practiceNote({ deal }) {
  return `This game is practice, so it ${deal ? "" : "has a fresh score and "}stays out of your statistics.`;
}

/** @param {Table} table */
function openList(table) {
  const buttons = table.view.set_aside.map((game) => {
    const onclick = () => {
      dialog.close();
      table.act({ type: "take-up", play: game.play });
    };
    const label = h("span", {}, `${dealName(game)} · ${counted(game.moves, "move")}`);
    return h("button", { type: "button", class: "quiet", onclick }, icon("play"), label);
  });
  const dialog = openDialog({ title: "Games set aside", body: buttons, className: "menu" });
}
