import { PHONE } from "./fixtures.js";

/** Someone else's browser, by default a phone's. Its `faults` are the errors that its page has thrown. */
export async function guestDevice(browser, options = PHONE) {
  const page = await (await browser.newContext({ reducedMotion: "reduce", ...options })).newPage();
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.stack));
  return page;
}
