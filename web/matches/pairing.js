import { post, request } from "../api.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { reasonFor, toast } from "../notify.js";
import { deviceLink } from "./device-link.js";

/** Shows the code that makes the host's own phone the host too. */
export async function openPairing() {
  const advice = "Scan this with your own phone, to have your games and history there. It works once, for 10 minutes.";
  const body = deviceLink(await post("/pairings", {}), advice);
  async function unpair() {
    dialog.close();
    toast(await request("DELETE", "/pairings", undefined).then(() => "Only this browser is the host now", reasonFor));
  }
  const actions = [h("button", { type: "button", onclick: unpair }, "Sign out my other devices")];
  const dialog = openDialog({ title: "Pair your phone", body, actions });
}
