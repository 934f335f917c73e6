/** The table so far, and the pack to pick its next card from. */

import { Display } from "../board/display.js";
import { cardName } from "../board/words.js";
import { cardFace } from "../cards/cards.js";
import { fill, h, setAttribute } from "../dom.js";
import { icon } from "../icons.js";
import { announce } from "../notify.js";
import { capitalised, counted } from "../text.js";

/** @import { Entry } from "./entry.js" */

export class Picker {
  #display = new Display();
  #pile = h("select", { onchange: () => this.#change(() => this.#entry.choose(this.#pile.value)) });
  #down = h("input", { type: "checkbox", role: "switch" });
  #prompt = h("p", { class: "muted prompt" });
  #back = this.#tool("Take back", "undo", () => this.#entry.takeBack());
  #shuffle = this.#tool("Shuffle in the rest", "restart", () => this.#entry.shuffleInTheRest());
  /** @type {Map<string, HTMLButtonElement>} by face */
  #pack = new Map();
  #entry;
  #layout;
  #onChange;

  /**
   * @param {Entry} entry
   * @param {() => void} onChange
   */
  constructor(entry, onChange) {
    this.#entry = entry;
    this.#onChange = onChange;
    const { layout, pack } = entry.blank;
    // Every place shows, since any may be chosen.
    const arrangements = layout.arrangements.map((each) => ({
      ...each,
      slots: each.slots.map((slot) => ({ ...slot, outlined: true })),
    }));
    this.#layout = { ...layout, arrangements };
    for (const face of pack) {
      const attributes = { type: "button", "aria-label": cardName({ face }), onclick: () => this.#pick(face) };
      this.#pack.set(face, h("button", attributes, cardFace(face, "small")));
    }
    fill(
      this.#pile,
      entry.piles.map(({ id, name }) => h("option", { value: id }, capitalised(name))),
    );
    /** @param {MouseEvent & {target: HTMLElement}} event */
    const onclick = ({ target }) =>
      this.#change(() => entry.choose(target.closest("[data-pile]")?.getAttribute("data-pile") ?? undefined));
    this.table = h("div", { class: "felt entered", "aria-hidden": "true", onclick }, this.#display.element);
    this.controls = h(
      "div",
      { class: "picking" },
      this.#where(),
      this.#prompt,
      this.#suits(),
      h("div", { class: "buttons" }, this.#back, this.#shuffle),
    );
    this.#display.addEventListener("draw", () => this.#markPile());
    this.#draw();
  }

  #where() {
    return h("div", { class: "where" }, h("label", {}, "Pile", this.#pile), h("label", {}, "Face down", this.#down));
  }

  #suits() {
    const pack = [...this.#pack];
    const rows = [...new Set(pack.map(([face]) => face[1]))].map((suit) =>
      h("div", {}, ...pack.filter(([face]) => face[1] === suit).map(([, button]) => button)),
    );
    return h("div", { class: "pack", role: "group", "aria-label": "The pack" }, rows);
  }

  /**
   * @param {string} label
   * @param {import("../icons.js").IconName} name
   * @param {() => void} run
   */
  #tool(label, name, run) {
    return h("button", { type: "button", class: "quiet", onclick: () => this.#change(run) }, icon(name), label);
  }

  /** @param {string} face */
  #pick(face) {
    const entry = this.#entry;
    if (!entry.left().includes(face)) return;
    const put = `${cardName({ face })} on ${entry.pile.name}`;
    this.#change(() => entry.add(face, this.#down.checked));
    announce(`${put}. ${this.#prompt.textContent}`);
  }

  /** @param {() => void} change */
  #change(change) {
    change();
    this.#draw();
    this.#onChange();
  }

  #draw() {
    const entry = this.#entry;
    const left = entry.left();
    this.#display.show(this.#layout, entry.board(), "none");
    this.#pile.value = entry.pile.id;
    this.#down.checked = entry.expectsDown;
    // Not `disabled`, which would drop the focus.
    for (const [face, button] of this.#pack) setAttribute(button, "aria-disabled", !left.includes(face) && "true");
    setAttribute(this.#back, "aria-disabled", !entry.picks.length && "true");
    setAttribute(this.#shuffle, "aria-disabled", !entry.hasGaps && "true");
    const order = entry.pile.zone === "stock" ? "in the order drawn" : "from the bottom";
    const next = `Card ${entry.cardsOf(entry.pile).length + 1} of ${entry.pile.name}, ${order}`;
    fill(this.#prompt, left.length ? `${next}. ${counted(left.length, "card")} left.` : "Every card is on the table.");
  }

  #markPile() {
    const pile = this.#display.scene?.pile(this.#entry.pile.id);
    this.#display.mark("hinted", pile ? [{ pile, card: pile.cards.at(-1) ?? null }] : []);
  }
}
