import { expect, expectAccessible, GAMES, PHONE, test } from "./support/fixtures.js";

test("the words and the example follow the house rules", async ({ page, table }) => {
  const lesson = page.getByRole("dialog", { name: "How to play FreeCell" });
  const example = lesson.locator("section", { hasText: "Build down" }).getByRole("img");
  await table.open("freecell");
  await table.command("Rules");
  await expect(lesson).toContainText("in alternate colours");
  await expect(example).toHaveAccessibleName(/9 of spades, 8 of hearts/);
  await expect(lesson.locator(".labels span")).toHaveText(["Cells", "Foundations", "Tableau"]);
  await expectAccessible(page);

  await table.open("freecell", { rules: { build: "suit" } });
  await table.command("Rules");
  await expect(lesson).not.toContainText("Build down on the columns in alternate colours");
  await expect(example).toHaveAccessibleName(/9 of spades, 8 of spades/);
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });

  test("Harbacue credits the blog that described it", async ({ page, table }) => {
    await table.open("harbacue");
    await table.command("Rules");
    await expect(page.getByRole("dialog")).toContainText(/The Fast Money Round.*3 and 2 piles/);
    await expectAccessible(page);
  });

  test("every game's lesson has a picture and a goal, and fits the screen", async ({ page, onSite }) => {
    test.skip(onSite, "The site's modules are bundled.");
    await page.goto("/#/history");
    for (const game of GAMES) {
      await page.evaluate(
        async (game) => (await import("/learn/how-to-play.js")).openHowToPlay(`/games/${game}`),
        game,
      );
      const lesson = page.getByRole("dialog");
      await expect(lesson.locator(".table-map .card").first()).toBeVisible();
      await expect(lesson.getByRole("heading", { name: "Goal" })).toBeVisible();
      expect(await lesson.evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth), game).toBe(0);
      await page.keyboard.press("Escape");
    }
  });
});
