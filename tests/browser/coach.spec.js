import { expect, expectAccessible, GAMES, isPlayedThrough, PHONE, test } from "./support/fixtures.js";
import { followHints } from "./support/hints.js";
import { patience } from "./support/server.js";

/** Klondike deal 6069, which the thirteenth of these loses. */
const LOST_GAME = {
  deal: "6069",
  moves: "AD:t1-f4 KD:t3-t1 6H:t6-t4 7S:t4-t5 TS:t4-t7 draw draw draw draw 9S:w-t6 draw 8D:t5-t6 draw draw".split(" "),
};

const coachOf = (page) => page.getByRole("region", { name: "Coach" });
const button = (page, name) => page.getByRole("button", { name, exact: true });

function firstWinnable(game) {
  for (let deal = 1; ; deal++) {
    if (patience(["solve", game, `${deal}`, "--node-limit", "200000"]).verdict === "winnable") return `${deal}`;
  }
}

for (const game of GAMES.filter(isPlayedThrough)) {
  test(`hints win a winnable deal of ${game}`, async ({ page, table }) => {
    test.slow();
    await table.open(game, { deal: firstWinnable(game), settings: { showStatus: true } });
    if ((await table.view()).has_choices) await expect(coachOf(page)).toContainText("Winnable");
    await page.evaluate(followHints);
    await expect(table.notice).toContainText("You won");
  });
}

test("a deal that cannot be won says so only when asked, and offers one that can", async ({ page, table }) => {
  await table.open("freecell", { deal: "11982" });
  const coach = page.getByRole("region", { name: "Coach" });
  await expect(coach.locator(".status strong")).toBeEmpty();
  await coach.getByRole("button", { name: "Can it be won?" }).click();
  await expect(coach).toContainText("Never was winnable");
  await coach.getByRole("button", { name: "Winnable deal" }).click();
  await expect(coach.locator(".status strong")).toHaveText("Winnable");
  expect((await table.view()).deal).not.toBe("11982");
});

test("the status follows the game, goes back to the last winnable move, and can be hidden", async ({ page, table }) => {
  await table.open("klondike", LOST_GAME);
  await expect(coachOf(page)).toContainText("No longer winnableMove 13: draw");
  await expectAccessible(page);
  await button(page, "Go back").click();
  await expect(coachOf(page).locator(".status strong")).toHaveText("Winnable");
  expect((await table.view()).moves).toBe(12);
  await page.keyboard.press("d");
  await expect(page.locator("#spoken-aside")).toHaveText("No longer winnable.");

  await table.command("Settings");
  await page.getByRole("combobox", { name: "still winnable" }).selectOption("Never");
  await page.keyboard.press("Escape");
  await expect(coachOf(page)).toBeHidden();
  await table.command("Hint");
  // The rest of the stock was seen before going back, so this is known to be a dead end.
  await expect(table.toast).toHaveText("No useful moves are left.");
  await table.command("Undo");
  await table.command("Hint");
  await expect(coachOf(page)).toContainText("Ace of spades to foundation");
});

test("a folding game shows its par", async ({ page, table }) => {
  await table.open("accordion", { deal: "2174801", rules: { cards: 14 }, settings: { showStatus: true } });
  await expect(coachOf(page)).toContainText("Par 1 pile");
});

test("Show me pauses, steps and plays to the win", async ({ page, table, api }) => {
  await table.open("tri-peaks", { settings: { showStatus: true } });
  await button(page, "Show me").click();
  await button(page, "Pause the line").click();
  await expect(table.board.locator(".hinted")).not.toHaveCount(0);
  await expectAccessible(page);
  const { moves } = await table.view();
  await button(page, "Next move").click();
  await expect.poll(async () => (await table.view()).moves).toBe(moves + 1);
  await expect(button(page, "Play the line")).toBeVisible();

  await api("/settings", { speed: "instant" }, "PATCH");
  await table.show();
  await table.command("Show me");
  await expect(table.notice).toContainText("You won");
});

test("fair advice gives a move and then a chance", async ({ page, table }) => {
  await table.open("clock", { settings: { hints: "fair" } });
  await table.command("Hint");
  await expect(table.board.locator(".hinted")).not.toHaveCount(0);
  await expect(coachOf(page)).toContainText(/Chance to win: .*\d%/);
});

test("new deals can be limited to winnable ones of a grade", async ({ page, table, onSite }) => {
  await table.open("accordion", { rules: { cards: 14 }, settings: { showStatus: true } });
  await table.command("Winnable deals");
  await page.getByRole("combobox", { name: "New deals" }).selectOption("hard");
  await expectAccessible(page);
  const isPick = (reply) => reply.url().endsWith("/winnable") && reply.request().method() === "POST";
  // The site's replies cannot be overheard.
  const picked = onSite ? null : page.waitForResponse(isPick);
  await page.getByRole("dialog").getByRole("button", { name: "New deal" }).click();
  await expect.poll(async () => (await table.view()).deal).not.toBe("1");
  const { deal } = await table.view();
  if (picked) expect(await (await picked).json()).toMatchObject({ deal, grade: "hard" });
  await expect(page.getByRole("button", { name: `Deal ${deal}` })).toBeVisible();
  await expect(coachOf(page)).toContainText("Winnable");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the review marks the losing move, and play resumes before it", async ({ page, table }) => {
    await table.open("klondike", LOST_GAME);
    await table.command("End the game here");
    await table.notice.getByRole("button", { name: "Review" }).click();
    const review = page.getByRole("region", { name: "Review" });
    await expect(review).toContainText(/Lost at move 13: draw.*would have kept the win\. (Could have known|Unlucky)/);
    await expect(page.getByRole("slider")).toHaveValue("12");
    await expect(page.locator(".hinted")).not.toHaveCount(0);
    await expectAccessible(page);
    await page.getByRole("link", { name: "Play from here" }).click();
    await expect.poll(async () => (await table.view()).moves).toBe(12);
    await expect(coachOf(page).locator(".status strong")).toHaveText("Winnable");
  });
});
