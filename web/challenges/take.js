/** Where a challenge's link leads. On a server, a stranger may come here. */

import { ApiError } from "../api.js";
import { h } from "../dom.js";
import { form, ownNameField, showDoorway } from "../matches/forms.js";
import "../matches/styles.js";
import { describeTerms, matchTitle } from "../matches/words.js";
import { reasonFor } from "../notify.js";
import { loadPlayer } from "../role.js";
import { link } from "../router.js";
import { openLink } from "./opening.js";
import { ON_TRUST } from "./words.js";

/** @import { Visit } from "../router.js" */

/** @param {Visit} visit */
export async function show({ root, params: { token = "" }, signal }) {
  const opened = await openLink(token).catch((error) => showRefusal(root, error));
  if (!opened || signal.aborted) return;
  const { challenge, is_kept } = opened;
  // Replaced, so that going back does not open the link again.
  const enter = () => location.replace(link("challenge", challenge.id));
  if (is_kept) return enter();

  const { input, field } = ownNameField({ required: true });
  async function join() {
    await openLink(token, input.value);
    await loadPlayer();
    enter();
  }
  showDoorway(root, matchTitle(challenge), [
    h("p", { class: "muted" }, describeTerms(challenge)),
    form([field], "Take the challenge", join),
    h("small", { class: "muted" }, ON_TRUST),
  ]);
  input.focus();
}

/**
 * @param {HTMLElement} root
 * @param {unknown} error
 */
function showRefusal(root, error) {
  if (!(error instanceof ApiError)) throw error;
  const advice =
    error.code === "forbidden"
      ? "To play it on your own copy of Patience, choose “Challenges” there and paste this page’s address."
      : h("a", { href: link("challenges") }, "Your challenges");
  showDoorway(root, "This link does not open", [h("p", { role: "alert" }, reasonFor(error)), h("p", {}, advice)]);
}
