/** Opening a challenge's link, whether it was followed or pasted. */

import { post } from "../api.js";
import { h } from "../dom.js";
import { form } from "../matches/forms.js";
import { link } from "../router.js";

/** @import { OpenedChallenge } from "../types.js" */

const SHARED_DEAL = /(^|[\s/])pt\d+\./;

/** What the last link brought, until its challenge's page has told of it. @type {OpenedChallenge | null} */
let latest = null;

/**
 * @param {string} text that holds the link
 * @param {string} [name] to take a seat under
 * @returns {Promise<OpenedChallenge>}
 */
export async function openLink(text, name) {
  /** @type {OpenedChallenge} */
  const opened = await post("/challenges/open", { link: text, name });
  latest = opened;
  return opened;
}

/**
 * Sentences on what the last link brought to this challenge. They are given once.
 * @param {number} id
 */
export function takeNews(id) {
  const { challenge, added = [], left_out = [] } = latest ?? {};
  latest = null;
  const names = new Intl.ListFormat("en").format(added);
  const gain = added.length > 0 ? [`Added the ${added.length > 1 ? "results" : "result"} of ${names}.`] : [];
  return challenge?.id === id ? [...gain, ...left_out] : [];
}

/**
 * For a link that leads to another copy, or that a phone opens in its browser and not in the installed app.
 * @param {string} label
 * @param {(opened: OpenedChallenge) => boolean} [stays] asked before going to the link's challenge
 */
export function pasteForm(label, stays = () => false) {
  const attributes = { required: true, autocomplete: "off", autocapitalize: "none", spellcheck: "false" };
  const input = h("input", { ...attributes, placeholder: "Paste it here" });
  async function open() {
    if (SHARED_DEAL.test(input.value)) return location.assign(link("open", input.value));
    const opened = await openLink(input.value);
    if (!opened.is_kept) location.assign(link("take", input.value));
    else if (!stays(opened)) location.assign(link("challenge", opened.challenge.id));
    input.value = "";
  }
  return form([h("label", { class: "field" }, h("span", { class: "caption" }, "Their link"), input)], label, open);
}
