import { expect, expectAccessible, PHONE, test } from "./support/fixtures.js";
import { patience } from "./support/server.js";

test.use(PHONE);

const button = (scope, name) => scope.getByRole("button", { name, exact: true });

test("the home page leads back to the game in progress, and to today's deal at one's level", async ({
  page,
  table,
}) => {
  await table.open("spider", { moves: ["draw", "draw"] });
  await page.goto("./#/");
  const inProgress = page.getByRole("link", { name: /^Spider 2 moves.*Go on/ });
  await expect(inProgress).toBeInViewport();
  await expect(inProgress.locator(".card").first()).toBeVisible();
  await expect(page.getByRole("link", { name: "Today’s Spider Four suits" })).toBeInViewport();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Today’s Klondike Draw one" }).click();
  await expect(page.locator(".subtitle")).toHaveText(/^Daily deal .* · draw 1$/);
  await page.keyboard.press("d");
  await table.rest();
  expect((await table.api("/tables/klondike")).next_rules).toEqual({ draw: 1 });
  await table.command("Daily calendar");
  await expect(page.getByRole("link", { name: "Go on with today’s deal" })).toBeVisible();
  await page.getByRole("radio", { name: "Draw three" }).click();
  await expect(page.getByRole("link", { name: "Play today’s deal" })).toBeVisible();
});

/** Plays the best line of the game on the table, behind the page's back, after any actions that come first. */
async function playParLine(table, first = () => []) {
  const { file } = (await table.api(`/plays/${(await table.view()).play}/shares`)).deal;
  const { solution } = patience(["solve", "--file", "-", "--aim", "score", "--node-limit", "300000"], JSON.parse(file));
  const moves = solution.map((move) => ({ type: "move", move, auto_play: false, auto_finish: false }));
  let view;
  for (const action of [...first(moves), ...moves]) view = await table.act(action, view);
}

test("a puzzle earns bronze with an undo, and gold when it is played again without", async ({ page, table }) => {
  table.game = "golf";
  await page.goto("./#/daily-puzzle/2026-01-01");
  await expect(page.getByRole("region", { name: "Puzzle" })).toContainText("Only one move here wins");
  await expect(page.locator(".subtitle")).toHaveText("Daily puzzle 2026-01-01");
  await playParLine(table, (moves) => [moves[0], { type: "undo" }]);
  await table.show();
  await expect(table.notice).toContainText("Bronze medal Silver is for a win with no undo or hint.");
  await expectAccessible(page);
  for (const [width, height] of [
    [740, 340],
    [360, 640],
  ]) {
    await page.setViewportSize({ width, height });
    const [notice, board] = [await table.notice.boundingBox(), await table.board.boundingBox()];
    expect(notice.height).toBeLessThan(board.height);
  }
  await button(table.notice, "Play again").click();
  await expect(page.getByRole("region", { name: "Puzzle" })).toBeVisible();
  await playParLine(table);
  await table.show();
  await expect(table.notice).toContainText("Gold medal");

  await button(table.notice, "Daily calendar").click();
  await expect(page.getByRole("link", { name: /January 1, 2026: done.*Gold medal/ })).toBeVisible();
  await expect(page.getByRole("list", { name: "Medals this month" })).toContainText(/0 bronze.*0 silver.*1 gold/);
  await expectAccessible(page);
});

test("a daily deal that is won at par is gold, though its result was never looked at", async ({ page, table }) => {
  table.game = "golf";
  await page.goto("./#/");
  await table.act({ type: "daily", date: "2026-01-02" });
  await playParLine(table);
  await page.goto("./#/daily/golf?date=2026-01-02");
  await expect(page.getByRole("link", { name: /January 2, 2026: done.*Gold medal/ })).toBeVisible();
});

test("Vegas keeps a running bank, which counts each game once", async ({ page, table }) => {
  const bank = page.locator("header .gauges > div", { hasText: "Bank" }).locator("dd");
  await table.open("klondike", { rules: { scoring: "vegas" }, moves: ["AH:t6-f3"] });
  await expect(bank).toHaveText("-47");
  await table.command("End the game here");
  await expect(table.notice).toBeVisible();
  await table.show();
  await expect(bank).toHaveText("-47");
  await button(table.notice, "New deal").click();
  await expect(bank).toHaveText("-99");
  await table.command("Undo");
  await expect(bank).toHaveText("-47");
  await table.open("klondike");
  await expect(bank).toBeHidden();
});

test("each of a household keeps their own games and settings", async ({ page, table }) => {
  const inProgress = page.getByRole("link", { name: /Go on$/ });
  const household = page.getByRole("dialog", { name: "Who is playing?" });
  await table.open("golf", { moves: ["draw"], settings: { felt: "claret" } });
  await page.goto("./#/");
  await button(page, "Players").click();
  await button(household, "Add a person").click();
  await page.getByRole("textbox", { name: "Name" }).fill("<i>Ada");
  await button(page, "Save").click();
  await expect(button(page.getByRole("navigation"), "<i>Ada")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("data-felt", "green");
  await expect(inProgress).toBeHidden();

  await page.goto("./#/play/spider?deal=1");
  await expect(page.locator(".subtitle")).toHaveText("Deal 1");
  await page.keyboard.press("d");
  await table.rest();
  await page.goto("./#/");
  await expect(inProgress).toContainText("Spider");
  await button(page, "<i>Ada").click();
  await expect(household).toBeVisible();
  await expectAccessible(page);
  await button(household, "First player").click();
  await expect(inProgress).toContainText("Golf");
  await expect(page.locator("html")).toHaveAttribute("data-felt", "claret");

  await button(page, "Players").click();
  await button(household, "Remove <i>Ada").click();
  await button(page, "Remove").click();
  await expect(household.getByRole("listitem")).toHaveText(["First player"]);
});
