/** What a draft comes to: its table, its chances and its rules in words. */

import { post } from "../api.js";
import { asDealt } from "../board/picture.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { topics } from "../learn/how-to-play.js";
import { tableMap } from "../learn/table-map.js";
import { Odds } from "./odds.js";

/** @import { Definition, Preview as Reply } from "../types.js" */
/** @import { RuleForm } from "./form.js" */

export class Preview {
  #picture = h("div", { class: "picture" });
  #odds = new Odds();
  #trouble = h("div", { class: "trouble", role: "alert" });
  /** It stays in sight while the controls scroll. */
  table = h(
    "section",
    { class: "preview panel", "aria-label": "Preview" },
    this.#picture,
    this.#trouble,
    this.#odds.element,
  );
  words = h("section", { class: "words lesson panel", "aria-label": "The rules in words", tabindex: 0 });
  /** The rules on show, without their name, which changes neither the table nor the chances. */
  #shown = "";
  #asking = new AbortController();
  #estimating = new AbortController();
  #form;
  #signal;

  /**
   * @param {RuleForm} form
   * @param {AbortSignal} signal
   */
  constructor(form, signal) {
    this.#form = form;
    this.#signal = signal;
  }

  /**
   * @param {Definition} definition
   * @returns {Promise<Reply | null>} null if a later one has overtaken it
   */
  async show(definition) {
    this.#asking.abort();
    this.#asking = new AbortController();
    const signal = AbortSignal.any([this.#signal, this.#asking.signal]);
    try {
      /** @type {Reply} */
      const reply = await post("/drafts/preview", definition, { signal, repeatable: true });
      this.#draw(reply, definition);
      return reply;
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }

  /**
   * @param {Reply} reply
   * @param {Definition} definition
   */
  #draw(reply, definition) {
    const mistake = reply.type === "mistake" ? reply : null;
    this.#form.explain(mistake);
    this.table.classList.toggle("stale", mistake !== null);
    const onclick = () => this.#form.focus(mistake?.key ?? "");
    const pointer = mistake && h("button", { type: "button", onclick }, "Show me");
    fill(this.#trouble, mistake && [icon("warning"), h("p", {}, this.#form.inWords(mistake)), pointer]);

    const rules = mistake ? "" : JSON.stringify({ ...definition, title: "", about: "", "house-rules": {} });
    if (rules === this.#shown) return;
    this.#shown = rules;
    this.#estimating.abort();
    if (reply.type !== "game") return;
    fill(this.#picture, tableMap({ ...reply.sheet.sample, layout: asDealt(reply.sheet.sample) }));
    fill(this.words, h("h2", {}, "The rules"), topics(reply.sheet.words));
    this.#estimating = new AbortController();
    this.#odds.estimate(definition, AbortSignal.any([this.#signal, this.#estimating.signal]));
  }
}
