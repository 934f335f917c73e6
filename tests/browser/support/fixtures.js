import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { Server } from "./server.js";
import { Site } from "./site.js";
import { Table } from "./table.js";

export { expect };

/** Winning a game in a browser takes many seconds, so only these are played through unless PATIENCE_GAMES is "all". */
const PLAYED_THROUGH = ["klondike", "harbacue", "golf", "clock"];
export const isPlayedThrough = (game) => process.env.PATIENCE_GAMES === "all" || PLAYED_THROUGH.includes(game);

export const GAMES = [
  ...["klondike", "double-klondike", "freecell", "spider", "yukon", "penguin", "flower-garden", "florentine"],
  ...["golf", "tri-peaks", "pyramid", "accordion", "harbacue", "colorado", "labyrinth", "clock"],
];

export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };

/** For a test that works the server itself, or stands between it and the page. */
function leaveToServer() {
  base.skip(true, "The site has no server.");
}

export const test = base.extend({
  /** Set by the project. */
  onSite: [false, { option: true }],

  /** A server or a site of the test's own. */
  host: async ({ onSite }, use) => {
    const host = await (onSite ? new Site() : new Server()).start();
    await use(host);
    await host.dispose();
  },

  server: ({ host, onSite }, use) => (onSite ? leaveToServer() : use(host)),

  baseURL: ({ host }, use) => use(host.origin),

  /** A blank page that is signed in as the host. Any fault in it, or request to another host, fails the test. */
  page: async ({ page, host, onSite }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith("http") && hostname !== "127.0.0.1") faults.push(`asked for ${request.url()}`);
    });
    page.on("dialog", (dialog) => faults.push(`a browser ${dialog.type()} box`));
    if (onSite) {
      host.receive(page.context());
      Object.defineProperties(page, { route: { get: leaveToServer }, request: { get: leaveToServer } });
    } else await page.request.get(host.address);
    await use(page);
    expect(faults).toEqual([]);
  },

  /** Calls a route as the host: `api("/statistics")`, `api("/settings", {sound: true}, "PATCH")`. */
  api: ({ page }, use) => use((path, data, method) => new Table(page).api(path, data, method)),

  table: ({ page }, use) => use(new Table(page)),
});

/** Checks the page as it stands against WCAG 2.2 AA and axe's best practices. */
export async function expectAccessible(page) {
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().withTags(tags).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}
