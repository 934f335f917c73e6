import { Device, installed } from "../support/device.js";
import { test as base, expect } from "../support/fixtures.js";
import { followHints } from "../support/hints.js";
import { Site } from "../support/site.js";
import { Table } from "../support/table.js";

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const site = await new Site("/any/path/").start();
    await use(site);
    site.dispose();
  },
  baseURL: ({ host }, use) => use(host.address),
  device: async ({ host }, use) => {
    const device = new Device(host);
    await use(device);
    await device.dispose();
  },
});

test("after one visit a game is won by hints with no network, and is there after a restart", async ({
  host,
  device,
}) => {
  let page = await device.start();
  await page.goto("./");
  await installed(page);
  const { installabilityErrors } = await (await device.context.newCDPSession(page)).send(
    "Page.getInstallabilityErrors",
  );
  expect(installabilityErrors).toEqual([]);
  host.stop();
  await device.context.setOffline(true);

  await page.goto("./#/play/klondike?deal=1");
  const table = new Table(page);
  await page.getByRole("button", { name: "Can it be won?" }).click();
  await expect(page.locator(".status")).toContainText("Winnable");
  await page.evaluate(followHints);
  await expect(table.notice).toContainText("You won");
  await device.context.close();

  page = await device.start({ offline: true });
  await page.goto("./#/history/klondike");
  await page.getByRole("link", { name: /Won/ }).click();
  await expect(page.getByRole("slider")).toBeVisible();
  for (const [address, heading] of [
    ["daily", /Daily/],
    ["invent", /Invent/],
    ["bring", /Bring/],
  ]) {
    await page.goto(`./#/${address}`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(heading);
  }
});

test("a move that was confirmed outlasts the browser being killed", async ({ device }) => {
  const before = new Table(await device.start());
  await before.open("golf");
  for (const move of ["draw", "draw", "draw"]) await before.playByMouse(move);
  await device.kill();

  const after = Object.assign(new Table(await device.start()), { game: "golf" });
  await after.page.goto("./");
  await expect(after.page.getByRole("link", { name: /Go on$/ })).toBeVisible();
  await after.show();
  await expect(after.pile("w").locator(".card")).toHaveCount(4);
});

test("the home page shows before the engine has come, and offers nothing that needs a server", async ({
  host,
  page,
}) => {
  const { read } = host;
  let arrive;
  const arrived = new Promise((resolve) => (arrive = resolve));
  host.read = (name) => (name.endsWith(".bin") ? arrived.then(() => read(name)) : read(name));
  await page.goto("./");
  await expect(page.getByRole("link", { name: "Klondike", exact: true })).toBeVisible();
  await expect(page.getByRole("link", { name: "History" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Matches" })).toHaveCount(0);
  await page.locator(".shelf").getByRole("link", { name: "Golf", exact: true }).click();
  await expect(page.getByRole("alert")).toContainText("on its way");
  arrive();
  await new Table(page).rest();
  await expect(page.getByRole("alert")).toBeEmpty();
  await page.goto("./#/matches");
  await expect(page.getByRole("main")).toContainText("need a server");
});

test("a first visit that loses the network installs when it is back", async ({ host, page }) => {
  const { read } = host;
  const lost = new Set(["service-worker.js", "manifest.json"]);
  host.read = (name) => (lost.delete(name) ? Promise.reject() : read(name));
  await page.goto("./");
  await installed(page);
  expect(lost.size).toBe(0);
});

test("a solver that has not come says so, and comes when it can", async ({ host, page, table }) => {
  const { read } = host;
  host.read = (name) => (name.startsWith("solver-") ? Promise.reject() : read(name));
  await table.open("golf", { moves: ["draw"] });
  await expect(page.locator(".status")).toContainText("could not be loaded");
  host.read = read;
  await table.playByMouse("draw");
  await expect(page.locator(".status")).toContainText(/winnable/i);
});

test("a challenge's link opens with no network", async ({ host, page, api }) => {
  const { id } = await api("/challenges", { game: "golf", deals: 1 });
  await page.goto(`./#/challenge/${id}`);
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await installed(page);
  host.stop();
  await page.goto(link);
  await expect(page.getByRole("heading", { name: "Golf challenge" })).toBeVisible();
});

test.describe("a new version", () => {
  /** Serves a version that differs in its `lang`, and gives the state in which the browser leaves it. */
  async function release(host, page, { isWhole }) {
    const { read } = new Site();
    host.read = async (name) => {
      if (!isWhole && name.startsWith("solver-")) return "cut short";
      if (name !== "service-worker.js") return read(name);
      const script = String(await read(name)).replace('lang="en"', 'lang="en-GB"');
      return script.replace(/version:"/, "$&new");
    };
    return page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((changed) => (installing.onstatechange = changed));
      return installing.state;
    });
  }

  test.beforeEach(async ({ page, table }) => {
    await table.open("golf", { moves: ["draw"] });
    await installed(page);
  });

  test("waits for the game and for other tabs, and then takes over", async ({ host, page, table, context }) => {
    const other = await context.newPage();
    await other.goto("./#/history");
    expect(await release(host, page, { isWhole: true })).toBe("installed");
    await page.getByRole("link", { name: "All games" }).click();
    await page.evaluate(async () => (await navigator.serviceWorker.ready).waiting.postMessage(null));
    await page.locator(".shelf").getByRole("link", { name: "Golf", exact: true }).click();
    await table.rest();
    await other.close();
    await table.playByMouse("draw");
    await table.show();
    await expect(page.locator("html")).toHaveAttribute("lang", "en");

    await page.getByRole("link", { name: "All games" }).click();
    await expect(page.locator("html")).toHaveAttribute("lang", "en-GB");
    await expect(page.getByRole("link", { name: /Go on$/ })).toBeVisible();
    expect((await table.view()).moves).toBe(2);
    await expect.poll(() => page.evaluate(() => caches.keys())).toHaveLength(1);
  });

  test("takes over at a new deal", async ({ host, page, table }) => {
    await release(host, page, { isWhole: true });
    await page.keyboard.press("n");
    await expect(page.locator("html")).toHaveAttribute("lang", "en-GB");
    expect(await table.view()).toMatchObject({ moves: 0, seq: 3 });
  });

  test("is refused if any of it is damaged", async ({ host, page, table }) => {
    expect(await release(host, page, { isWhole: false })).toBe("redundant");
    await table.show();
    await expect(page.locator(".status")).toContainText(/winnable/i);
  });
});
