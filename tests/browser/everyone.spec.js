import { expect, expectAccessible, isPlayedThrough, PHONE, test } from "./support/fixtures.js";
import { BY_HAND, winningLine } from "./support/table.js";
import { typeLine } from "./support/typist.js";

/** A deal of each game that is quick to solve. */
const WINNABLE = {
  klondike: "9",
  "double-klondike": "11",
  freecell: "3",
  spider: "1",
  yukon: "13",
  penguin: "12",
  "flower-garden": "3",
  florentine: "59",
  golf: "4",
  "tri-peaks": "2",
  pyramid: "3",
  accordion: "6",
  harbacue: "6",
  colorado: "7",
  labyrinth: "10",
  clock: "12",
};

for (const [game, deal] of Object.entries(WINNABLE).filter(([game]) => isPlayedThrough(game))) {
  test(`${game} is won by keyboard alone`, async ({ page, table }) => {
    const moves = winningLine(game, deal);
    await table.open(game, { deal, settings: BY_HAND });
    await page.keyboard.press("ArrowRight");
    await page.evaluate(typeLine, { game, moves });
    expect(await table.view()).toMatchObject({ status: "won", moves: moves.length });
    await expect(table.notice).toContainText("You won");
    await expect(table.notice).toBeFocused();
  });
}

test("Pyramid is won by keyboard from the home page on", async ({ page, table }) => {
  await table.open("pyramid", { deal: "3" });
  await page.goto("/#/");
  await page.locator(".shelf").getByRole("link", { name: "Pyramid", exact: true }).press("Enter");
  await table.rest();
  await page.keyboard.press("ArrowRight");
  for (const move of winningLine("pyramid", "3")) await table.playByKeys(move);
  await expect(table.notice).toContainText("You won");
});

test("keys move by pile, depth and zone, and the focus follows a card", async ({ page, table }) => {
  await table.open("freecell", { settings: BY_HAND });
  const steps = [
    ["3", "2 of hearts, column 3, top of 7, free"],
    ["ArrowUp", "8 of diamonds, column 3, under 1 card, covered"],
    ["ArrowLeft", "9 of clubs, column 2, top of 7, free"],
    ["Enter", "9 of clubs, cell 1, free"],
    ["Tab", "foundation of clubs, empty"],
    ["Shift+Tab", "9 of clubs, cell 1, free"],
    ["u", "9 of clubs, column 2, top of 7, free"],
    ["Control+Shift+Z", "9 of clubs, cell 1, free"],
    ["8", "10 of clubs, column 8, top of 6, free"],
    ["Tab", "New deal"],
  ];
  for (const [key, name] of steps) {
    await page.keyboard.press(key);
    await table.rest();
    await expect(page.locator(":focus"), key).toHaveAccessibleName(name);
  }
});

test("letter keys can be turned off", async ({ page, table }) => {
  await table.open("klondike", { moves: ["draw"], settings: { letterKeys: false } });
  for (const key of ["d", "d", "n", "Control+z"]) await page.keyboard.press(key);
  await table.rest();
  expect(await table.view()).toMatchObject({ deal: "1", moves: 0 });
});

test("a screen reader hears each action once, and can ask for more", async ({ page, table }) => {
  await table.open("spider");
  await expect(table.card("4H")).toHaveAccessibleName("4 of hearts, column 5, top, 4 face down, free");
  await table.card("3S").dispatchEvent("click");
  await expect(table.spoken).toHaveText(/^3 of spades to 4 of hearts\. Revealed \w+ of \w+\.$/);
  await page.keyboard.press("5");
  const answers = {
    r: "column 5: 4 face down, 4 of hearts, 3 of spades",
    l: /^\d+ moves\. .*Jack of clubs to Queen of clubs/,
    s: /^Score 499/,
  };
  for (const [key, words] of Object.entries(answers)) {
    await page.keyboard.press(key);
    await expect(table.spoken).toHaveText(words);
  }
});

test("an undo names the move that it takes back, and a redeal as a redeal", async ({ page, table }) => {
  await table.open("klondike", { moves: [...Array(7).fill("draw"), "redeal"] });
  await page.keyboard.press("u");
  await expect(table.spoken).toHaveText(/^Undone: turn the waste over\. \w+ of \w+ on the waste\.$/);
  await table.open("la-belle-lucie", { moves: ["redeal"] });
  await page.keyboard.press("u");
  await expect(table.spoken).toHaveText("Undone: redeal.");
  await page.keyboard.press("Control+Shift+z");
  await expect(table.spoken).toHaveText("Redone: redeal.");
});

test("each card of the pyramid says where it is and whether it is free", async ({ table }) => {
  await table.open("pyramid", { deal: "3" });
  await expect(table.card("QD")).toHaveAccessibleName("queen of diamonds, row 6, place 1, covered");
  await expect(table.card("7C")).toHaveAccessibleName("7 of clubs, row 7, place 2, free");
});

test("axe finds no fault in the home page or a table of each family", async ({ page, table }) => {
  await page.goto("/");
  await expect(page.locator(".card").first()).toBeVisible();
  await expectAccessible(page);
  for (const game of ["spider", "flower-garden", "golf", "pyramid", "harbacue", "colorado", "labyrinth", "clock"]) {
    await table.open(game);
    await expectAccessible(page);
  }
});

for (const [where, device] of Object.entries({
  "in the light": {},
  "on a dark phone": { ...PHONE, colorScheme: "dark" },
})) {
  test.describe(where, () => {
    test.use(device);

    test("axe finds no fault in any dialog or notice", async ({ page, table }) => {
      await table.open("klondike");
      for (const command of ["Menu", "Deal by number", "House rules", "Settings", "Keys"]) {
        await table.command(command);
        await expect(page.getByRole("dialog", { name: command === "Menu" ? "Klondike" : command })).toBeVisible();
        await expectAccessible(page);
        await page.keyboard.press("Escape");
      }
      await table.command("Pause");
      await expect(table.notice).toBeVisible();
      await expectAccessible(page);
      await table.open("pyramid", { deal: "3", moves: winningLine("pyramid", "3") });
      await expect(table.notice).toBeVisible();
      await expectAccessible(page);
    });
  });
}
