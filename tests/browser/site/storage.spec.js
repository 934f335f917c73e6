import { readFileSync } from "node:fs";
import { Device } from "../support/device.js";
import { expect, expectAccessible, test } from "../support/fixtures.js";
import { patience, Server } from "../support/server.js";
import { BY_HAND, Table } from "../support/table.js";

async function tab(context, game) {
  const table = Object.assign(new Table(await context.newPage()), { game });
  await table.show();
  return table;
}

async function exported(page) {
  await page.goto("./#/history");
  const saved = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export" }).click();
  return (await saved).path();
}

async function importInto(page, file) {
  await page.goto("./#/history");
  await page.locator("input[type=file]").setInputFiles(file);
  return page.getByRole("dialog");
}

/** Makes the browser that the table's Worker sees another. */
function beginWorkerWith(host, script) {
  const { read } = host;
  host.read = async (name) => (/^table-.*js$/.test(name) ? script + (await read(name)) : read(name));
}

const STORAGES = { files: "", IndexedDB: "delete WorkerNavigator.prototype.storage;" };

for (const [storage, script] of Object.entries(STORAGES)) {
  test(`two tabs take turns at ${storage}, never double a move, and outlive each other`, async ({
    host,
    context,
    table,
  }) => {
    beginWorkerWith(host, script);
    await table.open("golf", { settings: BY_HAND });
    const other = await tab(context, "golf");
    const turn = (id) => ({ seq: 1, id, action: { type: "move", move: "draw" } });
    const race = await Promise.allSettled([table, other].map((one, id) => one.api("/tables/golf", turn(`${id}`))));
    expect(race.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);

    const third = await tab(context, "tri-peaks");
    await table.show();
    for (let round = 0; round < 3; round++) await Promise.all([table, third].map((one) => one.playByMouse("draw")));
    await third.page.close();
    await table.playByMouse("draw");
    await table.page.close();
    await other.show();
    await other.playByMouse("draw");
    expect((await other.view()).moves).toBe(6);
    expect((await other.api("/tables/tri-peaks")).moves).toBe(3);
    await expect(other.page.getByRole("alert")).toBeEmpty();
  });
}

test("the browser is asked to keep the games once there is a move to keep", async ({ page, table }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => {
      window.wasAsked = true;
    };
  });
  await table.open("golf");
  expect(await page.evaluate(() => window.wasAsked)).toBeUndefined();
  await table.playByMouse("draw");
  expect(await page.evaluate(() => window.wasAsked)).toBe(true);
});

test("a browser that refuses storage says so, and still plays and exports", async ({ host }) => {
  const device = new Device(host);
  try {
    device.blockSiteData();
    const page = await device.start();
    const table = Object.assign(new Table(page), { game: "golf" });
    await table.show();
    await expect(page.getByRole("alert")).toContainText("gives Patience no storage");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Dismiss" }).click();
    await table.playByMouse("draw");
    expect(readFileSync(await exported(page), "utf8")).toContain('"moves":["draw"]');
    await page.goto("./#/invent/golf");
    await expect(page.getByRole("textbox", { name: "Name", exact: true })).toHaveValue("My Golf");
  } finally {
    await device.dispose();
  }
});

test("storage that fills up says so, loses nothing, and still plays", async ({ host }) => {
  const device = new Device(host);
  try {
    const page = await device.start();
    const table = new Table(page);
    await table.open("golf", { moves: ["draw"], settings: BY_HAND });
    const devtools = await device.context.newCDPSession(page);
    const allow = (quotaSize) => devtools.send("Storage.overrideQuotaForOrigin", { origin: host.origin, quotaSize });
    await allow(1);
    // The browser has set some room aside already.
    for (let turn = 0; !(await page.getByRole("alert").textContent()); turn++) {
      expect(turn).toBeLessThan(1000);
      await table.api("/settings", { filler: `${turn}`.repeat(4000) }, "PATCH");
    }
    await expect(page.getByRole("alert")).toContainText("storage is full");
    await table.playByMouse("draw");
    expect((await table.view()).moves).toBe(2);

    await table.show();
    expect((await table.view()).moves).toBe(1);
    await allow(undefined);
    await table.show();
    await table.playByMouse("draw");
    await table.show();
    expect((await table.view()).moves).toBe(2);
    await expect(page.getByRole("alert")).toBeEmpty();
  } finally {
    await device.dispose();
  }
});

test("a search does not delay a move, and is dropped once the game has moved on", async ({ page, table }) => {
  await table.open("golf", { settings: BY_HAND });
  const { link } = (await table.api("/records/read", JSON.stringify({ game: "forty-thieves", deal: "1" }))).records[0];
  const order = await page.evaluate(async (link) => {
    const { request } = await import(document.querySelector("script[type=module]").src);
    const [order, asking] = [[], new AbortController()];
    const search = request("POST", "/records/solve", { link, step: 0 }, asking).catch(({ name }) => order.push(name));
    await new Promise((resume) => setTimeout(resume, 1500));
    await request("POST", "/tables/golf", { seq: 1, id: "a", action: { type: "move", move: "draw" } });
    order.push("move");
    asking.abort();
    await search;
    return [...order, (await request("GET", "/tables/golf/status")).seq];
  }, link);
  expect(order).toEqual(["move", "AbortError", 2]);
});

test.describe("with a server", () => {
  let server;
  let served;

  test.beforeEach(async ({ browser, host }) => {
    server = await new Server().start("--site-url", host.address);
    served = new Table(await browser.newPage({ baseURL: server.origin, reducedMotion: "reduce" }));
    await served.page.request.get(server.address);
  });

  test.afterEach(async () => {
    await served.page.close();
    await server.dispose();
  });

  test("one export carries history, own games, challenges and settings, both ways", async ({ page, table }) => {
    await table.api("/own-games", { title: "Phone Golf", parent: "golf" });
    await table.open("phone-golf", { moves: ["draw"], settings: { theme: "dark" } });
    const fromSite = await exported(page);
    expect(patience(["verify", "--file", fromSite])).toMatchObject({ game: "phone-golf", moves: ["draw"] });
    await expect(await importInto(served.page, fromSite)).toContainText("Added 1 game.");
    await expect(served.page.locator("html")).toHaveAttribute("data-theme", "dark");
    expect((await served.api("/tables/phone-golf")).board).toEqual((await table.view()).board);

    await served.api("/own-games", { title: "At Home", parent: "freecell" });
    await served.api("/challenges", { game: "golf", deals: 2 });
    await served.open("golf", { moves: ["draw", "draw"], settings: { mirrored: true } });
    const report = await importInto(page, await exported(served.page));
    await expect(report).toContainText("Added 1 game. Skipped 1");
    await expect(report).toContainText("Added 1 game of your own");
    await expect(report).toContainText("Added 1 challenge");
    expect((await table.api("/own-games")).games).toEqual(["at-home", "phone-golf"]);
    expect(await table.api("/settings")).toEqual({ theme: "dark", mirrored: true });
    expect((await table.api("/tables/golf")).moves).toBe(2);
  });

  test("a deal that the server shares opens on the site, and so does one that the site shares", async ({
    host,
    page,
    table,
  }) => {
    const share = async (from) => {
      await from.command("Share");
      return from.page.getByRole("textbox", { name: "Link" }).inputValue();
    };
    await served.open("freecell", { deal: "617" });
    const link = await share(served);
    expect(link).toContain(`${host.address}#/open/`);
    await page.goto(link);
    await page.getByRole("button", { name: "Play it" }).click();
    await expect(page.getByRole("button", { name: /Deal 617/ })).toBeVisible();
    expect(await share(table)).toBe(link);
  });
});
