/** The editor. `#/invent/GAME?RULE=VALUE` starts a new game from another, and `#/edit/GAME` changes one's own. */

import { ApiError, get, post, query as queryOf, request } from "../api.js";
import { confirmFirst } from "../dialogs/confirm.js";
import { choiceField } from "../dialogs/fields.js";
import { fill, h, loadStyles } from "../dom.js";
import { saveFile } from "../files.js";
import { pageHeader } from "../header.js";
import { icon } from "../icons.js";
import { announce, reasonFor, toast } from "../notify.js";
import { link, setTitle } from "../router.js";
import { RuleForm } from "./form.js";
import { Preview } from "./preview.js";

/** @import { IconName } from "../icons.js" */
/** @import { Visit } from "../router.js" */
/** @import { Definition, GameEntry, GameSheet } from "../types.js" */
/** @import { Schema } from "./schema.js" */

const TYPING_PAUSE_MS = 150;

await loadStyles(new URL("editor.css", import.meta.url));

/** @param {Visit} visit */
export async function show({ root, params, query, signal }) {
  /** @type {[GameEntry[], Schema]} */
  const [games, schema] = await Promise.all([get("/games", { signal }), get("/drafts/schema", { signal })]);
  const source = params.own ?? params.game ?? games[0].name;
  const path = `/games/${encodeURIComponent(source)}/draft${queryOf(Object.fromEntries(query))}`;
  /** @type {Definition} */
  const found = await get(path, { signal });
  const original = params.own ? found : asNewGame(found, games);
  const lead = !params.own && startField(games, source);
  root.classList.add("editor");
  await new Editor(root, schema, original, params.own, lead, signal).check();
}

/**
 * @param {Definition} definition
 * @param {GameEntry[]} games
 */
function asNewGame({ name, aliases, origin, about, title, ...rules }, games) {
  const plain = `My ${title}`.slice(0, 56);
  let free = plain;
  for (let number = 2; games.some((game) => game.title === free); number++) free = `${plain} ${number}`;
  return { ...rules, title: free };
}

/**
 * @param {GameEntry[]} games
 * @param {string} source
 */
function startField(games, source) {
  const choices = games.map(({ name, title }) => ({ value: name, label: title }));
  return choiceField("Start from", choices, source, (game) => location.replace(link("invent", game)));
}

class Editor {
  /** Unsaved changes wait under this key, through a reload or a look at another page. */
  #shelf = `patience-draft ${location.hash}`;
  #timer = 0;
  #revert = h("button", { type: "button", class: "quiet", onclick: () => this.#discard() }, "Discard changes");
  #saved;
  #rules;
  #form;
  #preview;
  #name;

  /**
   * @param {HTMLElement} root
   * @param {Schema} schema
   * @param {Definition} original
   * @param {string | undefined} name if it is one of the host's games
   * @param {HTMLElement | false} lead
   * @param {AbortSignal} signal
   */
  constructor(root, schema, original, name, lead, signal) {
    this.#name = name;
    this.#saved = JSON.stringify(original);
    const shelved = JSON.parse(sessionStorage.getItem(this.#shelf) ?? "null");
    /** @type {Definition} */
    this.#rules = shelved?.original === this.#saved ? shelved.rules : original;
    this.#form = new RuleForm(this.#rules, schema, lead, () => this.#changed());
    this.#preview = new Preview(this.#form, signal);
    this.#shelve();

    const actions = [
      name && action("Delete", "trash", async () => this.#askToDelete(name), "quiet"),
      action("Export", "download", () => this.#export(), "quiet"),
      action("Save", "check", () => this.#save(false)),
      action("Play", "play", () => this.#save(true), "primary"),
    ];
    const title = name ? "Edit your game" : "Invent a game";
    setTitle(title);
    const playNow = action("Save and play", "play", () => this.#save(true), "primary");
    this.#form.element.append(h("div", { class: "ending" }, playNow, this.#revert));
    const outcome = h("div", { class: "outcome" }, this.#preview.table, this.#preview.words);
    fill(root, pageHeader(title, { href: link(), label: "All games" }, actions), outcome, this.#form.element);
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Shows the rules as they now stand. */
  async check() {
    clearTimeout(this.#timer);
    return this.#preview.show(structuredClone(this.#rules));
  }

  #changed() {
    this.#shelve();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check().catch((error) => toast(reasonFor(error))), TYPING_PAUSE_MS);
  }

  #shelve() {
    const isSaved = JSON.stringify(this.#rules) === this.#saved;
    this.#revert.hidden = isSaved;
    if (isSaved) sessionStorage.removeItem(this.#shelf);
    else sessionStorage.setItem(this.#shelf, JSON.stringify({ original: this.#saved, rules: this.#rules }));
    return isSaved;
  }

  #discard() {
    sessionStorage.removeItem(this.#shelf);
    location.reload();
  }

  /** The game, or else nothing and the focus on what stands in its way. */
  async #playable() {
    const reply = await this.check();
    if (reply?.type === "mistake") this.#form.focus(reply.key);
    return reply?.type === "game" ? reply : null;
  }

  async #export() {
    const game = await this.#playable();
    if (game) saveFile(`${game.sheet.name}.toml`, game.file);
  }

  /** @param {boolean} thenPlay */
  async #save(thenPlay) {
    if (!(await this.#playable())) return;
    const isNew = !this.#name;
    const isChanged = isNew || !this.#shelve();
    const name = isChanged ? await this.#store() : this.#name;
    if (!name) return;
    this.#saved = JSON.stringify(this.#rules);
    this.#shelve();
    if (thenPlay) {
      // Back then leads to the saved game.
      history.replaceState(null, "", link("edit", name));
      location.assign(link("play", name));
      return;
    }
    toast("Saved among your games");
    if (isNew) location.replace(link("edit", name));
  }

  /** Gives the game's name, or nothing if that is taken. */
  async #store() {
    try {
      /** @type {GameSheet} */
      const { name } = await (this.#name
        ? request("PUT", ownPath(this.#name), this.#rules)
        : post("/own-games", this.#rules));
      return name;
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "refused")) throw error;
      this.#form.explain({ key: "title", cause: error.message });
      this.#form.focus("title");
      announce(error.message);
    }
  }

  /** @param {string} name */
  #askToDelete(name) {
    const warning = "It leaves the home page. The games that you played stay in your history.";
    confirmFirst({ title: `Delete ${this.#rules.title}?`, warning, label: "Delete" }, () =>
      request("DELETE", ownPath(name), undefined).then(
        () => location.assign(link()),
        (error) => toast(reasonFor(error)),
      ),
    );
  }
}

/** @param {string} name */
function ownPath(name) {
  return `/own-games/${encodeURIComponent(name)}`;
}

/**
 * @param {string} label
 * @param {IconName} name
 * @param {() => Promise<void>} run
 * @param {string} [className]
 */
function action(label, name, run, className) {
  let running = false;
  async function onclick() {
    // A double click must not save twice.
    if (running) return;
    running = true;
    await run().catch((error) => toast(reasonFor(error)));
    running = false;
  }
  return h("button", { type: "button", class: className, onclick }, icon(name), h("span", {}, label));
}
