import { readFile } from "node:fs/promises";
import { barsFor } from "../../web/history/chart.js";
import { expect, expectAccessible, PHONE, test } from "./support/fixtures.js";
import { winningLine } from "./support/table.js";

/** Plays a game on the server alone. A step is a move, or an action such as `{type: "undo"}`. */
async function play(table, game, steps, { deal = "1", rules = {} } = {}) {
  table.game = game;
  let view = await table.act({ type: "deal", deal, rules });
  for (const step of steps) {
    const action = step.type ? step : { type: "move", move: step, auto_play: false, auto_finish: false };
    view = await table.act(action, view);
  }
}

const figure = (scope, name) => scope.locator(`.figures div:has(dt:text-is("${name}")) dd`);
const file = (text) => ({ name: "games.jsonl", mimeType: "application/json", buffer: Buffer.from(text) });

test("statistics keep house rules, and wins with undo, apart", async ({ page, table }) => {
  const line = winningLine("freecell", "1");
  const other = winningLine("freecell", "2");
  await play(table, "freecell", other.slice(0, 1), { deal: "2" });
  await play(table, "freecell", line);
  await play(table, "freecell", [other[0], { type: "undo" }, ...other], { deal: "2" });
  await play(table, "freecell", [line[0], { type: "give-up" }], { rules: { build: "suit" } });

  await page.goto("/#/history");
  await expect(page.getByRole("row", { name: /FreeCell/ }).getByRole("cell")).toHaveText(["4", "2", "50%"]);
  await expectAccessible(page);

  await page.getByRole("link", { name: "FreeCell", exact: true }).click();
  const standard = page.locator(".panel", { has: page.getByRole("heading", { name: "Standard rules" }) });
  await expect(figure(standard, "Played")).toHaveText("3");
  await expect(figure(standard, "Unaided")).toHaveText(["1", "1 won with undo or hints"]);
  await expect(figure(standard, "Streak")).toHaveText(["2", "longest 2"]);
  await expect(page.getByRole("heading", { name: /: suit$/ })).toBeVisible();
  await expect(page.locator(".past-games .badge")).toHaveText(["Not won", "Won with 1 undo", "Won", "Not won"]);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
});

test("a chart's bars hold every game once, however far apart the scores are", () => {
  for (const scores of [[1], [1, 52], [-52, -47, 0, 208], [0, 715, 24_000]]) {
    const bars = barsFor(scores.map((score) => ({ score, count: 1 })));
    expect(bars.length).toBeLessThanOrEqual(53);
    expect(bars.reduce((games, { count }) => games + count, 0)).toBe(scores.length);
    for (const { from, to, count } of bars) {
      expect(count).toBe(scores.filter((score) => from <= score && score <= to).length);
    }
  }
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("Harbacue's chart counts each number of piles", async ({ page, table }) => {
    const giveUp = { type: "give-up" };
    await play(table, "harbacue", ["draw", giveUp]);
    await play(table, "harbacue", ["draw", giveUp]);
    await table.api("/import", { game: "harbacue", deal: "1", moves: winningLine("harbacue", "1") });
    await page.goto("/#/history/harbacue");
    const bars = page.getByRole("figure", { name: /Piles/ }).getByRole("listitem");
    await expect(bars).toHaveText([/^1: 1 game/, /^52: 2 games/]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });
});

test("a past game replays by scrubber, by steps and by itself", async ({ page, api }) => {
  const line = winningLine("double-klondike", "2", { draw: "1" });
  await api("/import", { game: "double-klondike", deal: "2", rules: { draw: "1" }, moves: line });
  await page.goto("/#/history");
  await page.getByRole("link", { name: /^Replay Double Klondike/ }).click();
  const scrubber = page.getByRole("slider", { name: "Move" });
  const founded = page.locator('[data-pile^="f"] .card');
  await expect(scrubber).toHaveAttribute("aria-valuetext", "0: The deal");
  await expect(founded).toHaveCount(0);
  await expectAccessible(page);

  await scrubber.press("End");
  await expect(founded).toHaveCount(104);
  await expect(scrubber).toHaveAttribute("aria-valuetext", new RegExp(`^${line.length}: King of \\w+ to foundation`));
  await page.getByRole("button", { name: "Previous move" }).click();
  await expect(founded).toHaveCount(103);
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await expect(founded).toHaveCount(104);
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
});

test("records come in once, bad ones are named, and all go out again", async ({ page }) => {
  const records = Array.from({ length: 21 }, (_, index) => ({ game: "golf", deal: `${index + 1}`, moves: ["draw"] }));
  const text = [...records, { game: "<b>chess</b>", deal: "1" }].map((record) => JSON.stringify(record)).join("\n");
  const report = page.getByRole("dialog");
  await page.goto("/#/history");
  await expect(page.getByRole("heading", { name: "No finished games yet" })).toBeVisible();

  await page.locator("input[type=file]").setInputFiles(file(text));
  await expect(report).toContainText("Added 21 games.");
  await expect(report.getByRole("listitem")).toContainText("<b>chess</b>");
  await expectAccessible(page);
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Show earlier games" }).click();
  await expect(page.getByRole("link", { name: /^Replay/ })).toHaveCount(21);
  await expect(page.getByRole("link", { name: /Deal 1 / })).toBeFocused();

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Export" }).click(),
  ]);
  await page.locator("input[type=file]").setInputFiles(file(await readFile(await download.path())));
  await expect(report).toContainText("Added 0 games. Skipped 21 that you already have.");
});
