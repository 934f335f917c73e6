/** Games as tiles, which are added as the player scrolls towards them. */

import { query } from "../api.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { reasonFor, toast } from "../notify.js";
import { link } from "../router.js";
import { changeSettings, settings } from "../settings.js";
import { oddsOf } from "./odds.js";
import { editLink } from "./own-games.js";

/** @import { Easel } from "./easel.js" */
/** @import { Find } from "./finder.js" */

const TILES_AT_ONCE = 16;

/** @type {Map<string, number>} how far each shelf was filled, so that Back from a game can return there */
const reached = new Map();

/** @param {Find} find */
export function addressOf({ game, rules }) {
  return link("play", game.name) + query(rules ?? {});
}

export class Shelf {
  #list = h("ul", { class: "shelf" });
  #more = h("button", { type: "button", class: "show-more", onclick: () => this.#extend(true) }, "Show more");
  #observer = new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && this.#extend(false), {
    rootMargin: "25%",
  });
  elements = [this.#list, this.#more];
  /** @type {Find[]} */
  #finds = [];
  /** @type {Map<string, HTMLElement>} */
  #tiles = new Map();
  #name;
  #easel;

  /**
   * @param {string} name
   * @param {Easel} easel
   * @param {number} [atFirst] how many tiles it has before it is scrolled to
   */
  constructor(name, easel, atFirst = TILES_AT_ONCE) {
    this.#name = name;
    this.#easel = easel;
    reached.set(name, reached.get(name) ?? atFirst);
  }

  /** @param {Find[]} finds */
  show(finds) {
    this.#finds = finds;
    const shown = finds.slice(0, reached.get(this.#name));
    fill(this.#list, ...shown.map((find) => this.#tile(find)));
    this.#watch();
  }

  /** @param {boolean} takesFocus */
  #extend(takesFocus) {
    const from = this.#list.children.length;
    const tiles = this.#finds.slice(from, from + TILES_AT_ONCE).map((find) => this.#tile(find));
    reached.set(this.#name, from + TILES_AT_ONCE);
    this.#list.append(...tiles);
    if (takesFocus || document.activeElement === this.#more) tiles[0]?.querySelector("a")?.focus();
    this.#watch();
  }

  /** Observing afresh reports a button that is still in sight. */
  #watch() {
    this.#more.hidden = this.#list.children.length >= this.#finds.length;
    this.#observer.disconnect();
    this.#observer.observe(this.#more);
  }

  /** @param {Find} find */
  #tile(find) {
    const key = `${find.game.name} ${find.name}`;
    const element = this.#tiles.get(key) ?? tile(find, this.#easel);
    this.#tiles.set(key, element);
    element.querySelector(".star")?.setAttribute("aria-pressed", `${settings.favourites.includes(find.game.name)}`);
    return element;
  }
}

/**
 * @param {Find} find
 * @param {Easel} easel
 */
function tile(find, easel) {
  const { name, title, about, shelf, in_play, odds } = find.game;
  const frame = h("div", { class: "frame felt" });
  easel.add(frame, name);
  const heading = h("h3", {}, h("a", { href: addressOf(find) }, find.rules ? find.name : title));
  const badge = in_play && !find.rules && h("span", { class: "badge good" }, "In play");
  const words = h("div", { class: "words" }, heading, badge, shelf === "own" && editLink(find.game));
  if (find.rules) return h("li", {}, frame, words, h("div", { class: "also muted" }, `${title}, with house rules`));
  const also = find.name !== title && h("div", { class: "also muted" }, `Also called ${find.name}`);
  return h("li", {}, frame, words, also, odds && oddsOf(odds), h("p", { class: "muted" }, about), star(name, title));
}

/**
 * @param {string} name
 * @param {string} title
 */
function star(name, title) {
  const onclick = () => {
    const others = settings.favourites.filter((each) => each !== name);
    const isNew = others.length === settings.favourites.length;
    button.setAttribute("aria-pressed", `${isNew}`);
    changeSettings({ favourites: isNew ? [...others, name] : others }).catch((error) => toast(reasonFor(error)));
  };
  const button = h(
    "button",
    { type: "button", class: "star", "aria-label": `Favourite: ${title}`, onclick },
    icon("star"),
  );
  return button;
}
