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

test("a puzzle earns bronze with an undo, and better without", async ({ page, table, api }) => {
  const date = "2026-01-01";
  table.game = "golf";
  async function solve(isAided) {
    await page.goto(`./#/daily-puzzle/${date}`);
    await expect(page.getByRole("region", { name: "Puzzle" })).toContainText("Only one move here wins");
    await expect(page.locator(".subtitle")).toHaveText(`Daily puzzle ${date}`);
    const { file } = (await api(`/plays/${(await table.view()).play}/shares`)).deal;
    const { solution } = patience(["solve", "--file", "-"], JSON.parse(file));
    const moves = solution.map((move) => ({ type: "move", move, auto_finish: false }));
    for (const action of [...(isAided ? [moves[0], { type: "undo" }] : []), ...moves]) await table.act(action);
    await table.show();
  }
  await solve(true);
  await expect(table.notice).toContainText("Bronze medal Silver is for a win with no undo or hint.");
  await expectAccessible(page);
  await solve(false);
  await expect(table.notice).toContainText(/(Silver|Gold) medal/);

  await button(table.notice, "Daily calendar").click();
  await expect(page.getByRole("link", { name: /January 1, 2026: done.*(Silver|Gold) medal/ })).toBeVisible();
  await expect(page.getByRole("list", { name: "Medals this month" })).toContainText(/0 bronze.*1 (silver|gold)/);
  await expectAccessible(page);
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
