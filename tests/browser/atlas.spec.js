import { expect, expectAccessible, PHONE, test } from "./support/fixtures.js";

const titles = (page) => page.locator(".entry .game");
const rowOf = (page, game) => page.locator(`.entry[data-game="${game}"]`);
const shownGames = (page) => page.locator(".entry").evaluateAll((rows) => rows.map((row) => row.dataset.game));
const search = (page) => page.getByRole("searchbox", { name: "Find a game" });

test("the atlas has every game, the sixteen in front, and is sorted by keyboard", async ({ page, api }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Atlas" }).click();
  const games = await api("/games");
  await expect(titles(page)).toHaveCount(games.length);
  expect(await shownGames(page)).toEqual(games.map(({ name }) => name));
  await expect(rowOf(page, "klondike").locator("td.winnable")).toHaveText("82%");
  await expect(rowOf(page, "klondike").locator("td.skill")).toHaveText(/^at least \d+%$/);
  await expect(rowOf(page, "clock").locator("td.skill")).toHaveText("at most 1%");
  await expect(rowOf(page, "freecell").locator("td.adviser")).toHaveText("as the solver");

  const heading = page.locator("th.winnable");
  const winnable = Object.fromEntries(games.map(({ name, odds }) => [name, odds.winnable]));
  for (const [order, sign] of Object.entries({ descending: -1, ascending: 1 })) {
    await (sign < 0 ? heading.getByRole("button").press("Enter") : page.keyboard.press("Space"));
    await expect(heading).toHaveAttribute("aria-sort", order);
    const shares = (await shownGames(page)).map((game) => winnable[game]);
    for (const group of [shares.slice(0, 16), shares.slice(16)]) {
      expect(group).toEqual(group.toSorted((a, b) => sign * (a - b)));
    }
  }
  await expect(titles(page).first()).toHaveText("Clock");
});

test("a search leads to a game and its published figure, and Back finds it as it was", async ({ page }) => {
  await page.goto("/#/atlas");
  await search(page).fill("<b>zzz");
  await expect(page.getByText("No game fits")).toBeVisible();
  await search(page).fill("demon");
  await expect(titles(page).first()).toHaveText("Canfield");
  await page.getByLabel("Details of Canfield").click();
  const figure = page.getByText(/71\.245 ± 0\.031% winnable \(Blake and Gent\), under other rules/);
  await expect(figure).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Canfield", exact: true }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Canfield");
  await page.goBack();
  await expect(search(page)).toHaveValue("demon");
  await expect(figure).toBeVisible();
  await expect(page.locator(":focus")).toHaveText("Canfield");
});

test("a game that lacks the adviser says so, and comes last by that column", async ({ page }) => {
  await page.route("**/api/v1/atlas", async (route) => {
    const rows = await (await route.fetch()).json();
    await route.fulfill({ json: rows.map((row) => (row.game === "golf" ? { ...row, adviser: null } : row)) });
  });
  await page.goto("/#/atlas");
  await expect(rowOf(page, "golf").locator("td.adviser")).toHaveText("not surveyed");
  for (const order of ["descending", "ascending"]) {
    await page.locator("th.adviser button").press("Enter");
    await expect(page.locator("th.adviser")).toHaveAttribute("aria-sort", order);
    await expect(titles(page).nth(15)).toHaveText("Golf");
  }
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, colorScheme: "dark" });

  test("how to play has strategy for the rules in force, and leads to the game's row", async ({ page, table }) => {
    const lesson = page.getByRole("dialog");
    await table.open("spider", { rules: { suits: "1" } });
    await table.command("Rules");
    await expect(lesson).toContainText("An empty column is worth");
    await expect(lesson).not.toContainText("Build in suit where you can");
    await table.open("spider", { rules: { suits: "4" } });
    await table.command("Rules");
    await expect(lesson).toContainText("Build in suit where you can");
    await expect(lesson).toContainText(/over 99% of deals can be won/);

    await lesson.getByRole("link", { name: "See it in the atlas" }).click();
    await expect(page.locator(":focus")).toHaveText("Spider");
    await expect(page.getByText("Usual rules")).toBeInViewport();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await search(page).fill("spider web");
    await expectAccessible(page);
    await search(page).fill("spider");
    await page.getByRole("link", { name: "Suits: 2" }).click();
    await expect.poll(async () => (await table.api("/tables/spider")).rules.suits).toBe("2");
  });

  test("the home page and the atlas filter by odds, and an undecided game is never called rare", async ({
    page,
    api,
  }) => {
    const games = await api("/games");
    const rare = games.filter(({ odds }) => odds.winnable + odds.unknown < 0.1);
    await page.goto("/");
    await page.getByLabel("Odds").selectOption("Under 10% winnable");
    await expect(page.getByRole("heading", { name: `${rare.length} games` })).toBeVisible();
    await expect(page.locator(".shelf h3:visible").first()).toHaveText("Clock");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);

    await page.goto("/#/atlas");
    await expect(titles(page)).toHaveCount(games.length);
    await page.getByLabel("Odds").selectOption("Mostly luck");
    const lucky = await shownGames(page);
    expect(lucky).toEqual(games.filter(({ odds }) => odds.kind === "luck").map(({ name }) => name));
    expect(lucky).not.toContain("labyrinth");
  });
});
