/** Where a key for one use leads. It waits for a press, since a chat app may open a link to show a picture of it. */

import { post } from "../api.js";
import { h } from "../dom.js";
import { isHost, loadPlayer } from "../role.js";
import { link } from "../router.js";
import { form, showDoorway } from "./forms.js";
import "./styles.js";

/** @import { Visit } from "../router.js" */

/** @param {Visit} visit */
export function show({ root, query }) {
  const enter = () => location.replace(link());
  if (isHost()) return enter();
  async function pair() {
    await post("/session", { key: query.get("key") ?? "" });
    await loadPlayer();
    enter();
  }
  const words = "This browser will have the host’s games and history, and can call matches. The link works once.";
  showDoorway(root, "Be the host here", [h("p", { class: "muted" }, words), form([], "Use this browser", pair)]);
}
