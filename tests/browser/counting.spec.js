import { expect, expectAccessible, PHONE, test } from "./support/fixtures.js";

test.use(PHONE);

const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const draws = (count) => Array(count).fill("draw");
const SLIP = { deal: "33", moves: "draw draw 3S:w-t2 QH:w-t7 JC:t1-t7 2S:w-t3 KS:t7-t1".split(" ") };

test("a daily sets the game aside, and the menu and the history lead back to each", async ({ page, table, api }) => {
  await table.open("golf", { deal: "24", moves: draws(2) });
  await page.goto("/#/play/golf?daily=2026-01-01");
  await expect(table.toast).toContainText("Your other game waits in the menu");
  await page.keyboard.press("d");
  await table.rest();
  await table.command("Games set aside");
  await expectAccessible(page);
  await button(page, "Deal 24 · 2 moves").click();
  await expect(button(page, "Deal 24")).toBeVisible();

  await page.goto("/#/history");
  await page.getByRole("link", { name: /^Go on with.*Daily deal 2026-01-01/ }).click();
  await expect(button(page, "Daily deal 2026-01-01")).toBeVisible();
  expect((await table.view()).moves).toBe(1);
  expect(await api("/statistics")).toEqual([]);
});

test("an undo past a new deal says that the last game is back", async ({ table }) => {
  await table.open("golf", { moves: draws(1) });
  await table.command("New deal");
  await table.command("Undo");
  await expect(table.toast).toContainText("Your last game is back");
});

test("the same cards under the same house rules change nothing", async ({ page, table }) => {
  await table.open("golf", { moves: draws(2) });
  const { play } = await table.view();
  await table.command("House rules");
  await button(page, "Same cards").click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect(await table.view()).toMatchObject({ play, moves: 2 });
});

test("Harbacue warns of undealt cards, and offers its result when the stock is out", async ({ page, table }) => {
  await table.open("harbacue", { deal: "8", moves: draws(50), settings: { showStatus: false } });
  await expect(page.locator("header .gauges")).toContainText("52");
  await table.command("End the game here");
  await expect(page.getByRole("dialog")).toContainText("1 card is still in the stock");
  await button(page, "Cancel").click();
  await page.keyboard.press("d");
  await button(page, "Finish: 52 piles").click();
  await expect(table.notice).toContainText("52 piles");
});

test("the calendar follows the date over midnight", async ({ page }) => {
  await page.clock.install({ time: new Date(2026, 0, 1, 23, 59) });
  await page.goto("/#/daily/golf");
  const today = page.getByRole("link", { name: "Play today’s deal" });
  await expect(today).toHaveAttribute("href", /2026-01-01/);
  await page.clock.fastForward("02:00");
  await expect(today).toHaveAttribute("href", /2026-01-02/);
});

test("a game without choices has no status", async ({ page, table }) => {
  await table.open("clock", { deal: "3" });
  await expect(button(page, "Play it out")).toBeVisible();
  await expect(page.locator(".coach .status")).toBeHidden();
});

test("the review of a game in play opens where it stands, names what was taken back, and returns", async ({
  page,
  table,
}) => {
  await table.open("klondike", SLIP);
  await expect(page.getByRole("region", { name: "Coach" })).toContainText("Move 7: King of spades");
  await button(page, "Go back").click();
  await table.command("Review");
  await expect(page.getByRole("slider")).toHaveValue("6");
  const review = page.getByRole("region", { name: "Review" });
  await expect(review).toContainText("Move 7, taken back: King of spades", { timeout: 25_000 });
  await expect(page.getByRole("link", { name: "The table" })).toHaveAttribute("href", "#/play/klondike");
  await expectAccessible(page);
  await button(page, "The deal").click();
  await review.locator(".primary").click();
  await table.rest();
  expect((await table.view()).moves).toBe(6);
});

test("a game that begins from someone else's moves says that it is practice", async ({ page, table, api }) => {
  const { records } = await api("/records/read", { game: "golf", deal: 1, moves: draws(2) });
  await api("/records/play", { link: records[0].link });
  await page.goto("/#/play/golf");
  await expect(table.toast).toContainText("stays out of your statistics");
  await expect(button(page, "Practice · Deal 1")).toBeVisible();
});
