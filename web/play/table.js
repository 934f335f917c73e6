import { describePile } from "../board/words.js";
import { openDialog } from "../dialog.js";
import { fill, h, setAttribute } from "../dom.js";
import { icon } from "../icons.js";
import { announce, reasonFor, toast } from "../notify.js";
import { setTitle } from "../router.js";
import { settingsEvents } from "../settings.js";
import { counted, sentence } from "../text.js";
import { celebrate } from "./effects.js";
import { Gauges } from "./gauges.js";
import { listenToKeys } from "./keyboard.js";
import { headline, Notice } from "./notice.js";
import { Stage } from "./stage.js";

/** @import { Child } from "../dom.js" */
/** @import { IconName } from "../icons.js" */
/** @import { Action, TableView } from "../types.js" */
/** @import { Shortcut } from "./keyboard.js" */
/** @import { Step } from "./session.js" */
/**
 * Something that the player can ask for. It is listed in the menu unless it is always in the toolbar.
 * @typedef {object} Command
 * @property {string} label
 * @property {IconName} icon
 * @property {() => unknown} run a promise that it breaks is shown to the player
 * @property {"always" | "wide"} [toolbar] "wide" is in the toolbar only where there is room
 * @property {number} [order] from 0 to 100, in the toolbar and the menu; by default 50
 * @property {string[]} [keys]
 * @property {boolean} [repeats] it is meant to be pressed fast, so a double-click counts twice
 * @property {(view: TableView) => boolean} [enabled]
 * @property {(view: TableView) => boolean} [suitsNotice] if it is not always worth a place there
 * @property {Array<TableView["status"]>} [notices] the notices that offer it; the first offered is the main one
 */

/**
 * The whole screen of a game in play. It has no commands of its own but the menu: a page adds those
 * that suit it (see commands.js). It sends `view` whenever the server's view changes.
 */
export class Table extends EventTarget {
  /** Under the title: which deal, or which match. */
  subtitle = h("div", { class: "subtitle" });
  /** A strip beside the toolbar for a panel, such as the coach's or a match's standings. */
  aside = h("div", { class: "aside" });
  /** Under the figures of a game's result, for what a page has to add. */
  remarks = h("div", { class: "remarks" });
  /** @type {Shortcut[]} */
  shortcuts = [];
  /** @type {Array<Command & {button: HTMLButtonElement | null}>} */
  #commands = [];
  #toolbar = h("div", { class: "toolbar", role: "group", "aria-label": "Game" });
  #notice = new Notice(this.remarks, () => this.stage.cursor.moveTo(this.stage.cursor.spot));
  #finish = h("button", { type: "button", class: "primary finish", onclick: () => this.#finishUp() });
  #surface = h("div", { class: "surface" });
  #celebrates = false;

  /**
   * @param {object} options
   * @param {HTMLElement} options.root to fill
   * @param {string} options.path of the table's routes
   * @param {TableView} options.view
   * @param {AbortSignal} options.signal
   * @param {{href: string, label: string}} options.back
   */
  constructor({ root, path, view, signal, back }) {
    super();
    this.path = path;
    this.signal = signal;
    this.stage = new Stage(path, view, signal);
    this.gauges = new Gauges(this.stage.session, signal);
    const { display, cursor, hand } = this.stage;
    setAttribute(display.element, "role", "application");
    setAttribute(display.element, "aria-label", `${view.title} table. Arrow keys move, Enter plays, ? lists the keys.`);
    this.#surface.append(display.element, this.#notice.element);
    const leave = h("a", { class: "button quiet", href: back.href, "aria-label": back.label }, icon("back"));
    const heading = h("div", { class: "heading" }, h("h1", {}, view.title), this.subtitle);
    root.className = "table felt";
    heading.style.setProperty(
      "--longest-word",
      String(Math.max(...view.title.split(/[ -]/).map(({ length }) => length))),
    );
    const header = h("header", {}, leave, heading, this.gauges.element);
    root.append(header, this.#surface, this.aside, this.#finish, this.#toolbar);
    setTitle(view.title);

    this.addCommand({ label: "Menu", icon: "menu", toolbar: "always", order: 100, run: () => this.#openMenu() });
    this.#addBoardKeys();
    listenToKeys({ board: display.element, cursor, hand, shortcuts: this.shortcuts, signal });
    this.#listen();
    this.#update();
    // The notice offers commands, which the page has yet to add.
    queueMicrotask(() => this.#rest());
  }

  /** The server's last word. */
  get view() {
    return this.stage.session.view;
  }

  /**
   * Queues an action behind the player's gestures.
   * @param {Action} action
   * @param {object} [options]
   * @param {(view: TableView) => boolean} [options.when] asked when its turn comes
   * @param {Step["settled"]} [options.settled]
   */
  act(action, { when = () => true, settled } = {}) {
    this.stage.session.perform({ read: (view) => (when(view) ? { action, settled } : null) });
  }

  /** @param {Command} command */
  addCommand(command) {
    const { label, keys, toolbar } = command;
    const run = () => Promise.resolve(command.run()).catch((error) => this.signal.aborted || toast(reasonFor(error)));
    const button = toolbar ? commandButton({ ...command, run }, `tool ${toolbar}`) : null;
    if (keys) this.shortcuts.push({ keys, does: label, run });
    this.#commands.push({ ...command, run, button });
    this.#commands.sort((a, b) => (a.order ?? 50) - (b.order ?? 50));
    if (!button) return;
    const tools = this.#commands.flatMap(({ button }) => button ?? []);
    this.#toolbar.insertBefore(button, tools[tools.indexOf(button) + 1] ?? null);
    this.#enableTools();
  }

  #listen() {
    const { stage, signal } = this;
    stage.addEventListener("view", () => {
      this.#celebrates = this.view.status === "won" && this.view.played.length > 0;
      if (this.view.can_take_result && this.#finish.hidden) toast("The pack is dealt out. Fold on, or finish here.");
      const hadFocus = this.#notice.element.contains(document.activeElement);
      this.#notice.check(this.view);
      if (hadFocus && this.#notice.element.hidden) stage.cursor.takeFocus();
      this.#update();
      this.dispatchEvent(new Event("view"));
    });
    stage.addEventListener("rest", () => this.#rest());
    const refit = () => {
      stage.display.refit();
      this.#update();
    };
    settingsEvents.addEventListener("change", refit, { signal });
  }

  #update() {
    this.gauges.update();
    this.#enableTools();
    const { can_finish, can_take_result, result } = this.view;
    this.#finish.hidden = !can_finish && !can_take_result;
    this.aside.classList.toggle("beside-finish", !this.#finish.hidden);
    if (can_finish) fill(this.#finish, icon("last"), "Play it out");
    else if (can_take_result) fill(this.#finish, `Finish: ${result}`);
  }

  #finishUp() {
    if (this.view.can_finish) this.act({ type: "finish" });
    else this.act({ type: "give-up" }, { when: (view) => view.can_take_result });
  }

  #enableTools() {
    for (const { button, enabled } of this.#commands) {
      // Not `disabled`, which would drop the focus and lose a press made before the server has answered.
      if (button && enabled) setAttribute(button, "aria-disabled", !enabled(this.view) && "true");
    }
  }

  async #rest() {
    const { view } = this;
    if (this.#celebrates) {
      this.#celebrates = false;
      await celebrate(this.#surface);
      if (view !== this.view) return;
    }
    if (!this.#notice.update(view, () => this.#noticeButtons())) return;
    if (view.status === "dead-end") announce(sentence(headline(view)));
    else if (!document.querySelector("dialog[open]")) this.#notice.element.focus();
  }

  /** @returns {Child[]} */
  #noticeButtons() {
    const { view } = this;
    const offered = this.#available().filter(
      ({ notices, suitsNotice }) => notices?.includes(view.status) && (suitsNotice?.(view) ?? true),
    );
    return offered.map((command, index) => commandButton(command, index ? "" : "primary"));
  }

  #available() {
    return this.#commands.filter(({ enabled }) => enabled?.(this.view) ?? true);
  }

  #openMenu() {
    const items = this.#available()
      .filter(({ toolbar }) => toolbar !== "always")
      .map((command) => {
        const run = () => {
          dialog.close();
          command.run();
        };
        return commandButton({ ...command, run }, "quiet");
      });
    const dialog = openDialog({ title: this.view.title, body: items, className: "menu commands" });
  }

  #addBoardKeys() {
    const { hand, cursor } = this.stage;
    const listMoves = () => {
      const moves = [...new Map(this.view.board?.offers.map(({ move, words }) => [move, words])).values()];
      announce([counted(moves.length, "move"), ...moves].map(sentence).join(" "));
    };
    const putAway = () => {
      this.stage.cancel();
      this.#notice.close();
    };
    this.shortcuts.push(
      { keys: ["Escape"], does: "Put the card back, or close the result", run: putAway },
      { keys: ["D"], does: "Draw from the stock", run: () => hand.draw() },
      { keys: ["F"], does: "Play to a foundation", run: () => cursor.spot && hand.sendHome(cursor.spot) },
      { keys: ["R"], does: "Read the pile aloud", run: () => cursor.spot && announce(describePile(cursor.spot.pile)) },
      { keys: ["L"], does: "List the legal moves aloud", run: listMoves },
      { keys: ["S"], does: "Say the score and the rest", run: () => announce(this.gauges.describe()) },
    );
  }
}

/**
 * @param {Command} command
 * @param {string} className
 */
function commandButton({ label, icon: name, run, repeats }, className) {
  const attributes = { type: "button", class: className, "data-once": !repeats, onclick: () => run() };
  return h("button", attributes, icon(name), h("span", {}, label));
}
