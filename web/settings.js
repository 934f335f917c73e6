/** The player's preferences. The server keeps them, so they follow the player to any browser. */

import { get, request } from "./api.js";
import { setAttribute } from "./dom.js";
import { BACKS, FELTS } from "./looks.js";

const DEFAULTS = {
  theme: "system",
  felt: FELTS[0],
  back: BACKS[0],
  pack: "two-colour",
  largePrint: false,
  speed: "normal",
  /** "move" plays a tapped card at once; "select" waits to be shown where. */
  tap: "move",
  autoPlay: true,
  autoFinish: true,
  mirrored: false,
  /** On an upright screen, the stock lies at the foot of the table. */
  stockInReach: false,
  shadeBlocked: false,
  sound: false,
  showClock: true,
  showScore: true,
  letterKeys: true,
  /** @type {boolean | "once-begun"} whether to say if the game is still winnable */
  showStatus: "once-begun",
  /** "winning" hints see every card; "fair" ones only those that the player has seen. */
  hints: "winning",
  /** "any", "winnable", or a grade of winnable deal. */
  deals: "any",
  /** Of the games on the home page. */
  order: "usual",
  /** @type {string[]} */
  favourites: [],
  /** @type {Record<string, string>} the level last chosen, by game */
  levels: {},
  /** @type {string[]} the games whose daily deals were last played, newest first */
  dailies: [],
  /** Of one of a household. */
  name: "",
};

/** @typedef {typeof DEFAULTS} Settings */

/** @type {Record<string, number>} how long animations last at each speed */
const PACES = { slow: 1.6, normal: 1, fast: 0.6, instant: 0 };
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Readonly<Settings>} */
export const settings = { ...DEFAULTS };

/** Sends `change` after any setting changes. */
export const settingsEvents = new EventTarget();

export async function loadSettings() {
  apply(await get("/settings"));
}

/** @param {Partial<Settings>} changes */
export async function changeSettings(changes) {
  apply(changes);
  await request("PATCH", "/settings", changes, { repeatable: true });
}

/**
 * An animation's length at the chosen speed: 0 for someone who wants no motion.
 * @param {number} milliseconds at normal speed
 */
export function paced(milliseconds) {
  return reducedMotion.matches ? 0 : milliseconds * (PACES[settings.speed] ?? 1);
}

/** @param {Partial<Settings>} changes */
function apply(changes) {
  Object.assign(settings, changes);
  const root = document.documentElement;
  setAttribute(root, "data-theme", settings.theme !== "system" && settings.theme);
  Object.assign(root.dataset, { felt: settings.felt, back: settings.back, pack: settings.pack });
  settingsEvents.dispatchEvent(new Event("change"));
}
