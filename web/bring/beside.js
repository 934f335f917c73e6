/**
 * Playing beside a real pack: the player makes each move here too, and names each card as it turns up. The game
 * is a link in the address, and the server keeps nothing.
 */

import { post } from "../api.js";
import { findCard } from "../board/scene.js";
import { fill, h, setAttribute } from "../dom.js";
import { icon } from "../icons.js";
import { announceAside } from "../notify.js";
import { listenToKeys } from "../play/keyboard.js";
import { Stage } from "../play/stage.js";
import { link, setTitle } from "../router.js";
import { counted } from "../text.js";
import { Counsel } from "./counsel.js";
import { Pack } from "./pack.js";
import { withArticle } from "./records.js";

/** @import { Visit } from "../router.js" */
/** @import { Action, RealTable, RealTurn, TableView } from "../types.js" */

/** @param {Visit} visit */
export async function show({ root, params, signal }) {
  new Beside(root, await follow(params.link, null, signal), signal);
}

/**
 * @param {string} token
 * @param {RealTurn | null} turn
 * @param {AbortSignal} signal
 * @returns {Promise<RealTable>}
 */
function follow(token, turn, signal) {
  return post("/records/follow", { link: token, turn }, { signal, repeatable: true });
}

/**
 * As much of a table's view as a stage reads.
 * @param {RealTable} table
 */
function asView({ layout, board, moves }) {
  /** @type {Partial<TableView>} */
  const view = { seq: 0, play: 0, layout, board, moves, played: [], status: "playing" };
  return /** @type {TableView} */ (view);
}

class Beside {
  /** @type {string[]} the links that Undo goes back through, which outlive a reload */
  #earlier = history.state?.earlier ?? [];
  /** @type {RealTurn | null} the card that the next request names */
  #naming = null;
  #subtitle = h("div", { class: "subtitle" });
  #question = h("h2");
  #asking = h("section", { class: "naming", hidden: true });
  #undo = this.#tool("Undo", "undo", () => this.#takeBack());
  #table;
  #signal;
  #stage;
  #pack;
  #counsel;

  /**
   * @param {HTMLElement} root
   * @param {RealTable} table
   * @param {AbortSignal} signal
   */
  constructor(root, table, signal) {
    this.#table = table;
    this.#signal = signal;
    this.#stage = new Stage((action) => this.#send(action), asView(table), signal);
    this.#counsel = new Counsel(this.#stage, signal);
    this.#pack = new Pack(table.pack, (face) => this.#name(face));
    const { display, cursor, hand } = this.#stage;
    setAttribute(display.element, "role", "application");
    setAttribute(display.element, "aria-label", `${table.title} table. Arrow keys move, and Enter plays.`);
    const shortcuts = [
      { keys: ["U", "Ctrl+Z"], does: "Undo", run: () => this.#takeBack() },
      { keys: ["D"], does: "Draw from the stock", run: () => hand.draw() },
      { keys: ["Escape"], does: "Put the card back", run: () => this.#stage.cancel() },
    ];
    listenToKeys({ board: display.element, cursor, hand, shortcuts, signal });

    const leave = h("a", { class: "button quiet", href: link("bring"), "aria-label": "Bring a deal" }, icon("back"));
    const guess = this.#tool("Can it be won?", "search", () => this.#counsel.guess(this.#table));
    fill(this.#asking, this.#question, this.#pack.element);
    root.className = "table felt beside";
    fill(
      root,
      h("header", {}, leave, h("div", { class: "heading" }, h("h1", {}, table.title), this.#subtitle)),
      h("div", { class: "surface" }, display.element, this.#asking),
      h("div", { class: "aside" }, this.#counsel.element),
      h("div", { class: "toolbar", role: "group", "aria-label": "Game" }, this.#undo, guess),
    );
    setTitle(table.title);
    this.#stage.addEventListener("view", () => this.#update());
    display.addEventListener("draw", () => this.#markAsked());
    this.#update();
  }

  /**
   * @param {string} label
   * @param {import("../icons.js").IconName} name
   * @param {() => void} onclick
   */
  #tool(label, name, onclick) {
    return h("button", { type: "button", class: "tool", onclick }, icon(name), h("span", {}, label));
  }

  #takeBack() {
    this.#stage.session.perform({ read: () => (this.#earlier.length ? { action: { type: "undo" } } : null) });
  }

  /** @param {string} face */
  #name(face) {
    this.#stage.session.perform({
      read: () => {
        const [asked] = this.#table.to_name;
        if (!asked || !this.#table.unnamed.includes(face)) return null;
        this.#naming = { type: "name", card: asked.card, face };
        return { action: { type: "next" } };
      },
    });
  }

  /** @param {Action} action a move, an undo, or the "next" card's name */
  async #send(action) {
    const before = this.#table.link;
    const turn = action.type === "move" || action.type === "carry" ? action : this.#naming;
    const isUndo = action.type === "undo";
    this.#table = await follow(isUndo ? (this.#earlier.at(-1) ?? before) : before, isUndo ? null : turn, this.#signal);
    this.#earlier = isUndo ? this.#earlier.slice(0, -1) : [...this.#earlier, before];
    history.replaceState({ earlier: this.#earlier }, "", link("beside", this.#table.link));
    return asView(this.#table);
  }

  #update() {
    const { to_name: toName, unnamed, unknown } = this.#table;
    const hadFocus = this.#asking.contains(document.activeElement);
    const wasAsking = !this.#asking.hidden;
    fill(this.#subtitle, `Beside a real pack · ${unknown ? counted(unknown, "unknown card") : "every card is known"}`);
    setAttribute(this.#undo, "aria-disabled", !this.#earlier.length && "true");
    this.#asking.hidden = !toName.length;
    this.#counsel.advise(this.#table);
    this.#markAsked();
    if (!toName.length) return hadFocus && this.#stage.cursor.takeFocus();
    const [{ pile }] = toName;
    const which = toName[1]?.pile === pile ? "Which new card lies deepest" : "Which card turned up";
    fill(this.#question, `${which} in ${withArticle(pile)}?`);
    this.#pack.offer(unnamed);
    announceAside(this.#question.textContent ?? "");
    if (!wasAsking) this.#asking.querySelector(/** @type {"button"} */ ("button:not([aria-disabled])"))?.focus();
  }

  #markAsked() {
    const { display } = this.#stage;
    const [asked] = this.#table.to_name;
    const spot = asked && display.scene && findCard(display.scene.board, asked.card);
    if (spot) display.mark("hinted", [spot]);
  }
}
