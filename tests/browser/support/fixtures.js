import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { Server } from "./server.js";
import { Table } from "./table.js";

export { expect };

export const GAMES = [
  ...["klondike", "double-klondike", "freecell", "spider", "yukon", "penguin", "flower-garden", "florentine"],
  ...["golf", "tri-peaks", "pyramid", "accordion", "harbacue", "colorado", "labyrinth", "clock"],
];

export const PHONE = { viewport: { width: 390, height: 750 }, hasTouch: true, isMobile: true };

export const test = base.extend({
  /** A server of the test's own. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = await new Server().start();
    await use(server);
    await server.dispose();
  },

  baseURL: ({ server }, use) => use(server.origin),

  /** A blank page that is signed in as the host. Any fault in it, or request to another host, fails the test. */
  page: async ({ page, server }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => {
      const { protocol, hostname } = new URL(request.url());
      if (protocol.startsWith("http") && hostname !== "127.0.0.1") faults.push(`asked for ${request.url()}`);
    });
    page.on("dialog", (dialog) => faults.push(`a browser ${dialog.type()} box`));
    await page.request.get(server.address);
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
