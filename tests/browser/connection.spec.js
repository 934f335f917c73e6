import { expect, test } from "./support/fixtures.js";
import { Table } from "./support/table.js";

test("the page says when the server is away, keeps the position, and carries on", async ({ page, table, server }) => {
  await table.open("spider");
  await table.playByMouse("JC:t4-t8");
  await page.route("**/tables/spider", (route) => server.stop().then(() => route.continue()), { times: 1 });
  await table.drag(table.card("TH"), table.card("JC"));
  await expect(page.getByRole("alert")).toContainText("The server is not answering");
  await table.click(table.top("s"));
  expect((await table.faces("t8")).slice(-3)).toEqual(["QC", "JC", "TH"]);

  await server.start();
  await expect(page.getByRole("alert")).toBeEmpty();
  await table.rest();
  expect((await table.view()).moves).toBe(2);
  await table.show();
  expect((await table.faces("t8")).slice(-3)).toEqual(["QC", "JC", "TH"]);
});

test("a move whose answer is lost is not played twice", async ({ page, table }) => {
  await table.open("golf");
  const loseAnswer = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await page.route("**/tables/golf", loseAnswer, { times: 1 });
  await table.playByMouse("draw");
  expect((await table.view()).moves).toBe(1);
  await table.expectInStep();
});

test("a move that could not be saved goes back, and the page says why", async ({ page, table }) => {
  await table.open("spider");
  const json = { code: "not-saved", error: "The disk is full, so nothing was saved." };
  await page.route("**/tables/spider", (route) => route.fulfill({ status: 507, json }), { times: 1 });
  await table.playByMouse("JC:t4-t8");
  await expect(table.toast).toHaveText(json.error);
  expect((await table.faces("t4")).at(-1)).toBe("JC");
  await table.expectInStep();
});

test("a second tab that is behind plays nothing, and catches up", async ({ context, table, onSite }) => {
  test.skip(onSite, "The site's heartbeat cannot be held back. Its own tests race two tabs.");
  await table.open("golf");
  const other = Object.assign(new Table(await context.newPage()), { game: "golf" });
  // Its heartbeat would catch it up before the move does.
  await other.page.route("**/presence", () => {});
  await other.show();
  await table.playByMouse("draw");
  await other.playByMouse("draw");
  await expect(other.toast).toContainText("another tab");
  expect((await table.view()).moves).toBe(1);
  await other.expectInStep();
});

test("a tab catches up when it gets the focus", async ({ page, table }) => {
  await table.open("golf");
  await table.act({ type: "move", move: "draw" });
  await page.evaluate(() => window.dispatchEvent(new Event("focus")));
  await expect(table.pile("w").locator(".card")).toHaveCount(2);
});

test("a stranger and a wrong address are told what to do", async ({ page, context, onSite }) => {
  await page.goto("/#/play/klondyke");
  await expect(page.getByRole("main")).toContainText("no game called klondyke");
  if (onSite) return;
  await context.clearCookies();
  await page.reload();
  await expect(page.getByRole("main")).toContainText("patience serve");
});

test("a large import is not given up while a slow line is still sending it", async ({ page }) => {
  // The page's half minute passes in a third of a second.
  await page.route("**/import", (route) => setTimeout(() => route.continue(), 1000));
  await page.goto("/#/history");
  const report = await page.evaluate(async () => {
    const { post } = await import("./api.js");
    const { timeout } = AbortSignal;
    AbortSignal.timeout = (milliseconds) => timeout.call(AbortSignal, milliseconds / 100);
    return post("/import", new Blob([`{"game": "golf", "deal": 1, "moves": ["draw"]}${"\n".repeat(900_000)}`]));
  });
  expect(report.added).toBe(1);
});
