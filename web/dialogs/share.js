/** A deal, a position or a whole game, as a link or a file for someone else's copy. */

import { get, HAS_SERVER, query } from "../api.js";
import { copyButton } from "../copy.js";
import { openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { saveFile } from "../files.js";
import { linkForFriend, siteAddress } from "../friends.js";
import { icon } from "../icons.js";
import { link } from "../router.js";
import { choiceField } from "./fields.js";

/** @import { PastGame, Shares } from "../types.js" */

/** Mail and chat programs cut longer addresses short. */
const SAFE_LINK_LETTERS = 2000;

/** @type {Record<keyof Shares, {label: string, carries: string}>} */
const KINDS = {
  deal: { label: "Deal", carries: "The rules, and the cards as they were dealt. None of the moves." },
  position: { label: "Position", carries: "The rules, and the cards as they lie now, with the face-down ones." },
  game: { label: "Whole game", carries: "The rules, the deal and every move, to watch or to play on." },
};

/**
 * @param {Pick<PastGame, "play" | "game" | "title">} played
 * @param {number} [step] of its replay; without one, it is shared as it stands on its table
 */
export async function openShare({ play, game, title }, step) {
  /** @type {[Shares, string, string | null]} */
  const [shares, home, site] = await Promise.all([
    get(`/plays/${play}/shares${query({ step })}`),
    linkForFriend(""),
    siteAddress(),
  ]);
  /** @type {keyof Shares} */
  let kind = "deal";
  const address = h("input", { readonly: true, "aria-label": "Link", onfocus: () => address.select() });
  const carries = h("p", { "aria-live": "polite" });

  /** @param {string} chosen */
  function choose(chosen) {
    kind = /** @type {keyof Shares} */ (chosen);
    address.value = home + link("open", shares[kind].link);
    const isLong = address.value.length > SAFE_LINK_LETTERS;
    fill(carries, KINDS[kind].carries, isLong && " This link is long, so the file may travel better.");
  }

  const choices = Object.entries(KINDS).map(([value, { label }]) => ({ value, label }));
  const advice =
    site || !HAS_SERVER
      ? "It opens in your friend’s browser, with nothing to install. It tells nothing else of your games."
      : "Your friend opens it on their own copy of Patience. If the link does not lead there, they paste it into " +
        "“Bring a deal”. It gives no way into your table.";
  const save = () => saveFile(`${game}-${kind}.json`, shares[kind].file);
  const copy = copyButton("Copy link", address);
  copy.classList.add("primary");
  choose(kind);
  openDialog({
    title: `Share ${title}`,
    body: [choiceField("What to share", choices, kind, choose), carries, address, h("p", { class: "muted" }, advice)],
    actions: [h("button", { type: "button", onclick: save }, icon("download"), "Save file"), copy],
    className: "share",
  });
}
