/** An address for another device, as a QR code and as text. */

import { copyButton } from "../copy.js";
import { h } from "../dom.js";

/** @import { DeviceLink } from "../types.js" */

/**
 * @param {DeviceLink} link
 * @param {string} advice what to do with it
 */
export function deviceLink({ url, qr, loopback_only }, advice) {
  const field = h("input", { readonly: true, value: url, "aria-label": "Link" });
  const unreachable = [
    "Only this computer can reach the table at present. To let phones in, stop the server and start it with ",
    h("code", {}, "patience serve --host 0.0.0.0"),
    ". Nothing is lost by that.",
  ];
  return h(
    "div",
    { class: "device-link" },
    !loopback_only && h("img", { src: qr, alt: "The link as a QR code" }),
    h(
      "div",
      {},
      h("p", {}, loopback_only ? unreachable : advice),
      h("div", { class: "row" }, field, copyButton("Copy", field)),
    ),
  );
}
