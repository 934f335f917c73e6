import { expect, expectAccessible, PHONE, test } from "./support/fixtures.js";

const titles = (page) => page.locator(".shelf h3:visible");
const search = (page) => page.getByRole("searchbox", { name: "Find a game" });

test("the sixteen come first, and the rest arrive with their pictures as they are scrolled to", async ({ page }) => {
  const pictured = [];
  page.on("request", (sent) => pictured.push(...(new URL(sent.url()).searchParams.get("games")?.split(",") ?? [])));
  await page.goto("/");
  await expect(titles(page)).toHaveCount(16);
  await expect(page.locator('[data-game="klondike"] .card').first()).toBeVisible();
  expect(pictured.length).toBeLessThanOrEqual(16);

  await page.getByRole("heading", { name: "More games" }).scrollIntoViewIfNeeded();
  await titles(page).nth(16).scrollIntoViewIfNeeded();
  await expect(page.locator(".frame").nth(16).locator(".card").first()).toBeVisible();
  expect(await titles(page).count()).toBeLessThan(100);
});

test("a game is found by any of its names, and Back finds the search as it was", async ({ page }) => {
  await page.goto("/");
  await search(page).fill("bakers  DOZEN solitaire");
  await expect(titles(page).first()).toHaveText(/Baker.s Dozen/);
  for (const [typed, title] of [
    ["40 thieves", "Forty Thieves"],
    ["spider two suits", "Spider (2 Suits)"],
    ["saint helena", "St. Helena"],
    ["beleagured", "Beleaguered Castle"],
    ["neighbor", "Neighbour"],
    ["demon", "Canfield"],
  ]) {
    await search(page).fill(typed);
    await expect(titles(page).first()).toHaveText(title);
  }
  await expect(page.getByText("Also called Demon", { exact: true })).toBeVisible();
  await expectAccessible(page);
  await search(page).press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Canfield");
  await page.goBack();
  await expect(search(page)).toHaveValue("demon");
  await search(page).fill("<b>zzz");
  await expect(page.getByText("No game fits")).toBeVisible();
});

test("a name for house rules opens its parent under them, and resumes it", async ({ page, api }) => {
  const open = async () => {
    await page.goto("/");
    await search(page).fill("relaxed golf");
    await page.getByRole("link", { name: "Relaxed Golf" }).click();
    await expect.poll(async () => (await api("/tables/golf")).rules.wrap).toBe("yes");
    await expect(page).toHaveURL(/#\/play\/golf$/);
    return (await api("/tables/golf")).play;
  };
  expect(await open()).toBe(await open());
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("filters narrow the games, and a random game is one of those", async ({ page, api }) => {
    await page.goto("/");
    await page.getByLabel("Kind").selectOption("Up or down");
    await page.getByLabel("Packs").selectOption("2 packs");
    await expect(titles(page)).toContainText(["Double Golf"]);
    const shown = await titles(page).allTextContents();
    expect(shown.length).toBeLessThan((await api("/games")).length / 20);
    await page.getByRole("button", { name: "Random game" }).click();
    await expect(page).toHaveURL(/#\/play\//);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(new RegExp(shown.join("|")));
  });

  test("favourites and recent games are kept", async ({ page, api }) => {
    const { seq } = await api("/tables/cruel");
    await api("/tables/cruel", { seq, id: "1", action: { type: "deal" } });
    await page.goto("/");
    await page.getByRole("button", { name: "Favourite: Yukon" }).click();
    await expect.poll(async () => (await api("/settings")).favourites).toEqual(["yukon"]);
    await page.reload();
    await expect(page.getByRole("navigation", { name: "Favourites" }).getByRole("link")).toHaveText(["Yukon"]);
    await expect(page.getByRole("navigation", { name: "Recent" }).getByRole("link")).toHaveText(["Cruel"]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await expectAccessible(page);
  });
});
