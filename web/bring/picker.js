/** The table so far, and the pack to pick its next card from. */

import { Display } from "../board/display.js";
import { cardName } from "../board/words.js";
import { fill, h, setAttribute } from "../dom.js";
import { icon } from "../icons.js";
import { announce } from "../notify.js";
import { capitalised, counted } from "../text.js";
import { Pack } from "./pack.js";
import { withArticle } from "./records.js";

/** @import { Entry } from "./entry.js" */

export class Picker {
  #display = new Display();
  #visibleOnly = h("input", { type: "checkbox", role: "switch", onchange: () => this.#setVisibleOnly() });
  #pile = h("select", { onchange: () => this.#change(() => this.#entry.choose(this.#pile.value)) });
  #down = h("input", { type: "checkbox", role: "switch" });
  #downField = h("label", {}, "Face down", this.#down);
  #beneath = h("input", { type: "number", inputmode: "numeric", min: 0, oninput: () => this.#setBeneath() });
  #beneathField = h("label", {}, "Unknown", this.#beneath);
  #prompt = h("p", { class: "muted prompt" });
  #back = this.#tool("Take back", "undo", () => this.#entry.takeBack());
  #pack;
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
    this.#pack = new Pack(pack, (face) => this.#pick(face));
    fill(
      this.#pile,
      entry.piles.map(({ id, name }) => h("option", { value: id }, capitalised(name))),
    );
    /** @param {MouseEvent & {target: HTMLElement}} event */
    const onclick = ({ target }) =>
      this.#change(() => entry.choose(target.closest("[data-pile]")?.getAttribute("data-pile") ?? undefined));
    this.table = h("div", { class: "felt entered", "aria-hidden": "true", onclick }, this.#display.element);
    const unknown = this.#tool("Unknown card", "help", () => entry.addUnknown());
    const next = this.#tool("Next pile", "forward", () => entry.goOn());
    this.controls = h(
      "div",
      { class: "picking" },
      h("label", { class: "where" }, "Only the cards that I can see", this.#visibleOnly),
      h("div", { class: "where" }, h("label", {}, "Pile", this.#pile), this.#downField, this.#beneathField),
      this.#prompt,
      this.#pack.element,
      h("div", { class: "buttons tools" }, this.#back, unknown, next),
    );
    this.#display.addEventListener("draw", () => this.#markPile());
    this.#draw();
  }

  /**
   * @param {string} label
   * @param {import("../icons.js").IconName} name
   * @param {() => void} run
   */
  #tool(label, name, run) {
    return h("button", { type: "button", class: "quiet", onclick: () => this.#change(run) }, icon(name), label);
  }

  #setVisibleOnly() {
    this.#change(() => {
      this.#entry.visibleOnly = this.#visibleOnly.checked;
    });
  }

  #setBeneath() {
    const count = Math.round(this.#beneath.valueAsNumber);
    if (count >= 0) this.#change(() => this.#entry.setBeneath(Math.min(count, this.#entry.blank.size)));
  }

  /** @param {string} face */
  #pick(face) {
    const put = `${cardName({ face })} on ${this.#entry.pile.name}`;
    this.#change(() => this.#entry.add(face, this.#down.checked));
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
    this.#display.show(this.#layout, entry.board(), "none");
    this.#pile.value = entry.pile.id;
    this.#down.checked = entry.expectsDown;
    this.#visibleOnly.checked = this.#downField.hidden = entry.visibleOnly;
    this.#beneathField.hidden = !entry.visibleOnly;
    this.#beneath.valueAsNumber = entry.beneath(entry.pile);
    this.#pack.offer(entry.left());
    setAttribute(this.#back, "aria-disabled", !entry.entered.picks.length && "true");
    fill(this.#prompt, this.#instruction());
  }

  #instruction() {
    const { pile, remainderPile, remainder, visibleOnly } = this.#entry;
    if (!remainder) return "Every card is on the table.";
    const order = pile.zone === "stock" ? "in the order drawn" : "from the bottom";
    const next = visibleOnly ? "The cards that show in" : `Card ${this.#entry.cardsOf(pile).length + 1} of`;
    const rest = remainderPile
      ? `${remainder === 1 ? "is" : "are"} taken to be in ${withArticle(remainderPile.name)}`
      : "left";
    return `${next} ${withArticle(pile.name)}, ${order}. ${counted(remainder, remainderPile ? "other card" : "card")} ${rest}.`;
  }

  #markPile() {
    const pile = this.#display.scene?.pile(this.#entry.pile.id);
    this.#display.mark("hinted", pile ? [{ pile, card: pile.cards.at(-1) ?? null }] : []);
  }
}
