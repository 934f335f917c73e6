import { PHONE } from "./fixtures.js";

const opened = [];

/** For `test.afterEach`. A page that is left open goes on asking for its match. */
export async function closeGuestDevices() {
  await Promise.all(opened.splice(0).map((page) => page.context().close()));
}

/** Someone else's browser, by default a phone's. Its `faults` are the errors that its page has thrown. */
export async function guestDevice(browser, options = PHONE) {
  const page = await (await browser.newContext({ reducedMotion: "reduce", ...options })).newPage();
  opened.push(page);
  page.faults = [];
  page.on("pageerror", (error) => page.faults.push(error.stack));
  return page;
}
