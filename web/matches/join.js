/** Where an invitation leads. A stranger may come here. */

import { get, post } from "../api.js";
import { h } from "../dom.js";
import { loadPlayer } from "../role.js";
import { link } from "../router.js";
import { form, ownNameField, showDoorway } from "./forms.js";
import "./styles.js";
import { describeTerms, matchTitle } from "./words.js";

/** @import { Visit } from "../router.js" */
/** @import { MatchEntry, MatchView } from "../types.js" */

/** @param {Visit} visit */
export async function show({ root, params: { code }, signal }) {
  /** @type {MatchEntry} */
  const match = await post("/invitations/read", { code }, { signal, repeatable: true });
  // Replaced, so that going back does not return to the invitation.
  const enter = () => location.replace(link("match", match.id));
  /** @type {MatchView | null} */
  const joined = await get(`/matches/${match.id}`, { signal }).catch(() => null);
  if (joined?.standings.some(({ table }) => table)) return enter();

  const { input, field } = ownNameField({ required: true });
  async function join() {
    await post("/invitations/accept", { code, name: input.value });
    await loadPlayer();
    enter();
  }
  showDoorway(root, matchTitle(match), [
    h("p", { class: "muted" }, describeTerms(match)),
    match.closed ? h("p", {}, match.closed) : form([field], "Join", join),
  ]);
  input.focus();
}
