import { readFileSync } from "node:fs";
import { cardName } from "../../web/board/words.js";
import { expect, expectAccessible, PHONE, test } from "./support/fixtures.js";
import { patience } from "./support/server.js";
import { BY_HAND } from "./support/table.js";

const BOARD = readFileSync(new URL("../fixtures/files/freecell-1.txt", import.meta.url), "utf8");

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("a pasted board is explained until it is right, then solved and played", async ({ page, table }) => {
  await page.goto("/#/bring");
  await page.getByLabel("Link or deal").fill(BOARD.replace("JD", "JC"));
  await button(page, "Open").click();
  await expect(page.locator(".found")).toContainText(/JC is there twice.*JD is missing/);
  await expectAccessible(page);

  await page.getByLabel("Link or deal").fill(BOARD);
  await button(page, "Open").click();
  await button(page, "Solve").click();
  await expect(page.locator(".brought > header")).toContainText(/It can be won. Step through the \d+ moves/);
  await expectAccessible(page);
  await button(page, "The end").click();
  await expect(page.locator(".step")).toContainText("score 52");
  await button(page, "Play on").click();
  await expect(page.locator(".brought > header")).toContainText("The game is over here");
  await button(page, "The deal").click();
  await button(page, "Play it").click();
  await table.rest();
  expect(await table.faces("t1")).toEqual(patience(["deal", "freecell", "1"]).piles.tableau[0]);
});

test("a dropped file of several records offers each", async ({ page }) => {
  await page.goto("/#/bring");
  const text = '{"game": "golf", "deal": 7}\n{"game": "golfe", "deal": 1}\n{"game": "yukon", "deal": 9}\n';
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "games.jsonl"));
    return dropped;
  }, text);
  await page.getByLabel("Link or deal").dispatchEvent("drop", { dataTransfer });
  await expect(page.locator(".found")).toContainText(/Line 2: .*did you mean `golf`/);
  await page.getByRole("link", { name: "Yukon Deal 9" }).click();
  await expect(page.getByRole("heading", { name: "Yukon" })).toBeVisible();
});

test("a past game is shared as a file at the move on show", async ({ page, table }) => {
  await table.open("golf", { moves: ["draw", "draw", "draw"], settings: BY_HAND });
  await page.goto(`/#/replay/${(await table.view()).play}`);
  await button(page, "Next move").click();
  await button(page, "Share").click();
  await page.getByRole("radio", { name: "Position" }).check();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save file").click()]);

  await page.goto("/#/bring");
  await page.locator('input[type="file"]').setInputFiles(await download.path());
  await expect(page.getByText("Set position")).toBeVisible();
  await expect(page.locator('[data-pile="w"] .card')).toHaveCount(2);
});

test("a table that reads two ways is shown both ways to choose from", async ({ page }) => {
  const { tableau, reserve } = patience(["deal", "flower-garden", "7"]).piles;
  const rows = tableau.map((_, depth) => tableau.map((column) => column[depth]).join(" "));
  await page.goto("/#/bring");
  await page.getByLabel("Link or deal").fill(`Reserve: ${reserve.join(" ")}\n${rows.join("\n")}`);
  await button(page, "Open").click();
  await expect(page.getByRole("group", { name: "How to read it" }).locator(".table-picture")).toHaveCount(2);
  await expectAccessible(page);
  await button(page, "In rows, as on the screen").click();
  await expect(page.locator(".brought > header")).toContainText("Flower GardenRead in rows");
  await expect(page.locator(`[data-pile="t1"] [data-face="${tableau[0][5]}"]`)).toBeVisible();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a Klondike is entered by its visible cards, and played on with advice", async ({ page }) => {
    const moves = [];
    const real = () => patience(["deal", "--file", "-"], { game: "klondike", deal: "1", moves }).piles;
    const pick = (card) => button(page, cardName({ face: card.toUpperCase() })).tap();
    await page.goto("/#/enter/klondike");
    await page.getByLabel("Only the cards that I can see").check();
    const { tableau, waste } = real();
    for (const card of [...tableau.map((column) => column.at(-1)), ...waste]) await pick(card);
    await button(page, "Play or solve it").tap();
    await expect(page.locator(".subtitle")).toContainText("42 unknown cards");
    await expect(page.locator(".counsel")).toContainText(/Chance to win: \d+%/);

    await page.locator('[data-face="AH"]').tap();
    moves.push("AH:t6-f3");
    await expect(page.locator(".naming")).toContainText("Which card turned up in column 6?");
    await expectAccessible(page);
    await pick(real().tableau[5].at(-1) === "2H" ? "3H" : "2H");
    await button(page, "Undo").tap();
    await expect(page.locator(".naming")).toBeVisible();
    await page.reload();
    await pick(real().tableau[5].at(-1));
    await expect(page.locator(".subtitle")).toContainText("41 unknown cards");

    await button(page, "Play it").tap();
    moves.push("draw");
    for (const [index, card] of real().waste.slice(-3).entries()) {
      await expect(page.locator(".subtitle")).toContainText(`${41 - index} unknown cards`);
      await pick(card);
    }
    await expect(page.locator('[data-pile="w"] .card').last()).toHaveAttribute("data-face", real().waste.at(-1));
    await button(page, "Can it be won?").tap();
    await expect(page.locator(".counsel")).toContainText(/\d+ of \d+ guesses at the 38 unknown cards/);
  });

  test("a real table is entered card by card, and plays as that deal does", async ({ page, table, api }) => {
    const { piles } = patience(["deal", "klondike", "24"]);
    const [last, ...others] = [...piles.tableau.flat(), ...piles.waste, ...piles.stock.toReversed()].reverse();
    const names = others.reverse().map((card) => cardName({ face: card.toUpperCase() }));
    await page.goto("/#/enter/klondike");
    await page.getByRole("group", { name: "The pack" }).evaluate((pack, names) => {
      for (const name of names) pack.querySelector(`[aria-label="${name}"]`).click();
    }, names);
    await button(page, "Play or solve it").tap();
    await expect(page.locator(".picks .fault")).toHaveText(`${last.toUpperCase()} is missing.`);
    await expectAccessible(page);

    await page.reload();
    await button(page, cardName({ face: last.toUpperCase() })).tap();
    await button(page, "Play or solve it").tap();
    await button(page, "Play it").tap();
    await table.rest();
    const { play } = await api("/tables/klondike");
    expect(JSON.parse((await api(`/plays/${play}/shares`)).deal.file).piles).toEqual(piles);
  });
});
