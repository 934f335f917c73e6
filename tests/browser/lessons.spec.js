import { expect, expectAccessible, PHONE, test } from "./support/fixtures.js";

/** The tenth of these loses, with every card in view. */
const SLIP = {
  deal: "2174801",
  rules: { cards: 14 },
  moves: "KD:t11-t10 7H:t11-t8 KH:t11-t10 JD:t9-t6 JH:t7-t6 7H:t7-t4 KH:t7-t6 8H:t5-t2 7C:t6-t3 KH:t5-t2".split(" "),
};

test("a game ends beside its par, and its review shows what each move cost", async ({ page, table }) => {
  await table.open("golf", { deal: "1", moves: Array(5).fill("draw") });
  await table.command("End the game here");
  await expect(table.notice).toContainText("35 cards left; par 6 cards left, proven best");
  await table.notice.getByRole("button", { name: "Review" }).click();
  const review = page.getByRole("region", { name: "Review" });
  await expect(review).toContainText("par 6 cards left");
  const first = review.getByRole("list", { name: "Moves that cost score" }).getByRole("listitem").first();
  await first.getByRole("button").click();
  await expect(review).toContainText(/Better: .*comes to 6 cards left/);
  await expect(page.locator(".hinted")).not.toHaveCount(0);
  await expectAccessible(page);
  await review.getByRole("link", { name: "Watch" }).last().click();
  await expect(page.getByRole("slider")).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a slip that could have been known is kept as a puzzle", async ({ page, table }) => {
    await table.open("accordion", SLIP);
    await table.command("Review");
    await page.getByRole("link", { name: "Practise it" }).click();
    await page.getByRole("link", { name: /Accordion To solve/ }).click();
    const [puzzle, moves] = [page.getByRole("region", { name: "Puzzle" }), page.getByRole("group", { name: "Moves" })];
    await puzzle.getByRole("button", { name: "Answer" }).click();
    const [, better, played] = (await puzzle.locator("p").textContent()).match(/(.*) keeps.*game, (.*) lost it/);
    await moves.getByRole("button", { name: played }).click();
    await expect(puzzle).toContainText("Not that one");
    await moves.getByRole("button", { name: better }).click();
    await expect(puzzle).toContainText("Solved");
    await expectAccessible(page);
    await puzzle.getByRole("link", { name: "All puzzles" }).click();
    await expect(page.getByRole("link", { name: /Accordion Solved/ })).toBeVisible();
  });
});
