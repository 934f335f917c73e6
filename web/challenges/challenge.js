/** One challenge: playing it, its ranking, and its links in and out. */

import { ApiError, get, post, request } from "../api.js";
import { confirmFirst } from "../dialogs/confirm.js";
import { fill, h } from "../dom.js";
import { pageHeader } from "../header.js";
import { follow } from "../matches/follow.js";
import { form, ownNameField } from "../matches/forms.js";
import { button, Panel } from "../matches/panel.js";
import { Replays } from "../matches/replays.js";
import { askForSeat, ownSeats, playLinks } from "../matches/seats.js";
import { standingsTable } from "../matches/standings.js";
import "../matches/styles.js";
import { describeTerms, matchTitle } from "../matches/words.js";
import { reasonFor, toast } from "../notify.js";
import { isHost } from "../role.js";
import { link, setTitle } from "../router.js";
import { pasteForm, takeNews } from "./opening.js";
import { sendingParts } from "./sending.js";
import { headline, ON_TRUST } from "./words.js";

/** @import { Visit } from "../router.js" */
/** @import { MatchView, OpenedChallenge, Standing } from "../types.js" */

const NOT_HERE =
  "This challenge is not on this copy of Patience. If a friend sent you here, ask for what is under “Send the link”.";

/** @param {Visit} visit */
export async function show({ root, params, signal }) {
  const path = `/matches/${encodeURIComponent(params.challenge)}`;
  /** @type {MatchView} */
  const challenge = await get(path, { signal }).catch((error) => {
    throw error instanceof ApiError && error.code === "not-found" ? new Error(NOT_HERE) : error;
  });
  if (challenge.terms.format !== "challenge") return location.replace(link("match", challenge.id));
  const page = new ChallengePage(path, challenge, signal);
  const header = pageHeader(matchTitle(challenge), { href: link("challenges"), label: "All challenges" }, []);
  setTitle(matchTitle(challenge));
  root.classList.add("contest");
  fill(root, header, h("p", { class: "terms muted" }, describeTerms(challenge)), page.panels);
  // Results also come from another tab, or from guests of the same server.
  follow(
    path,
    signal,
    (latest) => page.update(latest),
    () =>
      fill(root, header, h("p", { class: "panel" }, "This challenge has been deleted, or your seat in it removed.")),
  );
}

class ChallengePage {
  #headline = h("h2");
  #news = h("p", { class: "muted", role: "status" });
  #controls = new Panel();
  #standings = new Panel();
  #sending = h("section", { class: "panel", hidden: true });
  /** The results that the link on show carries. @type {string | null} */
  #sent = null;
  #naming;
  #adding;
  #replays;
  #path;
  #challenge;
  #signal;

  /**
   * @param {string} path
   * @param {MatchView} challenge
   * @param {AbortSignal} signal
   */
  constructor(path, challenge, signal) {
    this.#path = path;
    this.#challenge = challenge;
    this.#signal = signal;
    this.#replays = new Replays(signal);
    this.#controls.element.className = "row";
    const { input, field } = ownNameField({ required: true });
    const sit = async () => this.update(await post(`${path}/seats`, { name: input.value }));
    this.#naming = form([field], "Take the challenge", sit);
    const paste = pasteForm("Add their result", (opened) => this.#takeIn(opened));
    this.#adding = h("section", { class: "panel" }, h("h2", {}, "From a friend"), paste);
    const another = () => askForSeat(this.#challenge, (latest) => this.update(latest));
    this.panels = [
      h(
        "section",
        { class: "panel" },
        h("hgroup", {}, this.#headline, this.#news),
        this.#naming,
        this.#controls.element,
      ),
      this.#standings.element,
      this.#sending,
      this.#replays.element,
      this.#adding,
      h(
        "div",
        { class: "row last" },
        !challenge.trouble && button("seat", "Add a player on this device", another),
        isHost() && button("delete", "Delete", () => this.#delete()),
      ),
    ];
    this.#news.textContent = takeNews(challenge.id).join(" ");
    this.update(challenge);
  }

  /** @param {MatchView} challenge */
  update(challenge) {
    this.#challenge = challenge;
    const { phase, standings, trouble } = challenge;
    const own = ownSeats(challenge);
    const remove = isHost() ? (/** @type {Standing} */ seat) => this.#remove(seat) : null;
    this.#headline.textContent = headline(challenge);
    if (trouble) this.#news.textContent = trouble;
    this.#naming.hidden = own.length > 0 || trouble !== null;
    this.#adding.hidden = phase !== "live";
    this.#controls.show(playLinks(challenge));
    const ranking = [
      h("h2", {}, "Standings"),
      standingsTable(challenge, remove),
      h("small", { class: "muted" }, ON_TRUST),
    ];
    this.#standings.show(phase === "live" && standings.length ? ranking : []);
    this.#replays.update(challenge, own.length > 0 && own.every(({ finished }) => finished));
    if (phase === "live") this.#attempt(this.#showLink());
  }

  async #showLink() {
    const finished = this.#challenge.standings.filter(({ finished }) => finished);
    const results = String(finished.map(({ seat }) => seat).sort());
    if (results === this.#sent) return;
    this.#sent = results;
    // A link that lacks the latest result must not be copied meanwhile.
    this.#sending.hidden = true;
    const parts = await sendingParts(this.#challenge, this.#signal);
    if (results !== this.#sent) return;
    fill(this.#sending, parts);
    this.#sending.hidden = false;
  }

  /**
   * Says whether the link was to this challenge.
   * @param {OpenedChallenge} opened
   */
  #takeIn({ challenge: { id } }) {
    if (id !== this.#challenge.id) return false;
    this.#news.textContent = takeNews(id).join(" ") || "That link holds no new result.";
    window.scrollTo(0, 0);
    this.#attempt(get(this.#path, { signal: this.#signal }).then((latest) => this.update(latest)));
    return true;
  }

  /** @param {Standing} seat */
  #remove({ seat, name }) {
    const warning = "The result goes from here and from your link. Another link that holds it will bring it back.";
    const remove = async () => this.update(await request("DELETE", `${this.#path}/seats/${seat}`, undefined));
    confirmFirst({ title: `Remove ${name}?`, warning, label: "Remove" }, () => this.#attempt(remove()));
  }

  #delete() {
    const warning = "Its games and results go from here. Links that have been sent keep theirs.";
    const remove = async () => {
      await request("DELETE", this.#path, undefined);
      location.replace(link("challenges"));
    };
    confirmFirst({ title: "Delete the challenge?", warning, label: "Delete" }, () => this.#attempt(remove()));
  }

  /** @param {Promise<unknown>} work */
  #attempt(work) {
    work.catch((error) => this.#signal.aborted || toast(reasonFor(error)));
  }
}
