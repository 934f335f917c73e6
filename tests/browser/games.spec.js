import { expect, GAMES, test } from "./support/fixtures.js";
import { BY_HAND, winningLine } from "./support/table.js";

test("the home page shows the sixteen games as pictures, and each opens its table", async ({ page, table }) => {
  await page.setViewportSize({ width: 1280, height: 1500 });
  await page.goto("/");
  const tiles = page.getByRole("list").first().getByRole("listitem");
  await expect(tiles.filter({ has: page.locator(".card") })).toHaveCount(16);
  await page.getByRole("link", { name: "Tri-Peaks" }).click();
  await table.rest();
  await expect(table.board.locator(".card")).toHaveCount(52);
});

test("each game shows its odds, and the games can be sorted by them", async ({ page, api }) => {
  await page.goto("/");
  const shelf = page.getByRole("list").first();
  const tile = (title) =>
    shelf.getByRole("listitem").filter({ has: page.getByRole("link", { name: title, exact: true }) });
  await expect(tile("Klondike")).toContainText("82% winnable Skill and luck");
  await expect(tile("FreeCell")).toContainText("Over 99% winnable A puzzle");
  await expect(tile("Clock")).toContainText("8% winnable Mostly luck");

  await page.getByLabel("Sort by").selectOption("Least often winnable");
  await expect(shelf.getByRole("link").first()).toHaveText("Clock");
  await page.getByLabel("Sort by").selectOption("Most skill");
  await expect(shelf.getByRole("link").last()).toHaveText("Clock");
  await expect.poll(() => api("/settings")).toEqual({ order: "skill" });
  await page.reload();
  await expect(shelf.getByRole("link").last()).toHaveText("Clock");
});

test("a move can be made in each game, and the page never holds a face-down card", async ({ page, table }) => {
  for (const game of GAMES) {
    await test.step(game, async () => {
      await table.open(game, { deal: "3", settings: BY_HAND });
      await table.playByMouse((await table.view()).board.offers[0].move);
      const { moves, board } = await table.view();
      expect(moves).toBe(1);
      await table.expectInStep();
      const cards = board.piles.flatMap(({ cards }) => cards);
      expect(cards.filter(({ down, face }) => down && face)).toEqual([]);
      await expect(page.locator(".card-face")).toHaveCount(cards.filter(({ down }) => !down).length);
    });
  }
});

test("Klondike is won by real drags", async ({ table }) => {
  test.slow();
  await table.open("klondike", { deal: "9", settings: BY_HAND });
  for (const move of winningLine("klondike", "9")) await table.playByMouse(move);
  await expect(table.notice).toContainText("You won");
  for (const pile of ["f1", "f2", "f3", "f4"]) expect(await table.faces(pile)).toHaveLength(13);
});

test("undoing a win and winning again counts once", async ({ table, api }) => {
  await table.open("pyramid", { deal: "3", moves: winningLine("pyramid", "3") });
  await table.command("Undo");
  await expect(table.notice).toBeHidden();
  await table.command("Redo");
  await expect(table.notice).toContainText("You won");
  expect(await api("/statistics")).toMatchObject([{ played: 1, won: 1 }]);
});

test("Harbacue shows its piles all along, and ends on their number", async ({ page, table }) => {
  await table.open("harbacue", { rules: { cards: "3" }, deal: "6", settings: { showScore: false } });
  await expect(page.locator("header .gauges")).toContainText("Piles + stock3");
  for (const move of ["draw", "draw", "5S:t3-t2"]) await table.playByMouse(move);
  await expect(table.notice.getByRole("heading")).toHaveText("2 piles");
});

test("a dead end is called, and offers a way out", async ({ table }) => {
  await table.open("golf", { settings: BY_HAND });
  for (let view = await table.view(); view.status === "playing"; ) {
    view = await table.act({ type: "move", move: view.board.offers.at(-1).move }, view);
  }
  await table.show();
  await expect(table.notice).toContainText("No moves are left");
  await table.notice.getByRole("button", { name: "Restart" }).click();
  await expect(table.notice).toBeHidden();
  expect(await table.view()).toMatchObject({ deal: "1", moves: 0 });
});

test("Clock plays itself out", async ({ page, table }) => {
  await table.open("clock", { deal: "12" });
  await page.getByRole("button", { name: "Play it out" }).click();
  await expect(table.notice).toContainText("You won");
});

test("a deal is chosen by its number, and a bad number is explained", async ({ page, table }) => {
  await table.open("freecell", { deal: "2" });
  await table.command("Deal by number");
  await page.getByLabel("Deal number").fill("0");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(/deal/i);
  await page.getByLabel("Deal number").fill("1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Deal 1" })).toBeVisible();
  await expect.poll(() => table.faces("t1")).toEqual(["JD", "KD", "2S", "4C", "3S", "6D", "6S"]);
});

test("an address names a deal and its rules, and a reload resumes it", async ({ page, table }) => {
  await page.goto("/#/play/klondike?deal=1&draw=1");
  await expect(page.getByRole("button", { name: "Deal 1 · draw 1" })).toBeVisible();
  await table.rest();
  await table.click(table.top("s"));
  await table.rest();
  await page.reload();
  await expect(table.pile("s").locator(".card")).toHaveCount(22);
});

test("house rules change the table, and one can change another's default", async ({ page, table }) => {
  await table.open("klondike");
  await table.command("House rules");
  await page.getByRole("dialog").getByRole("radio", { name: "Vegas" }).check();
  await expect(page.getByRole("radiogroup", { name: /passes/i }).getByLabel("3")).toBeChecked();
  await page.getByRole("switch", { name: /Show hidden cards/ }).check();
  await page.getByRole("button", { name: "Same cards" }).click();
  await expect(page.locator(".card-face")).toHaveCount(52);
  await expect(page.locator("header .gauges")).toContainText("Redeals2Score-52");
  expect((await table.view()).deal).toBe("1");
});

test("undo and redo take a draw of three, a restart and a new deal, also after a reload", async ({ table }) => {
  await table.open("klondike");
  const opening = await table.faces("w");
  await table.playByMouse("draw");
  const drawn = await table.faces("w");
  await table.show();
  const steps = [
    ["Undo", opening],
    ["Redo", drawn],
    ["Restart", opening],
    ["Undo", drawn],
    ["New deal", null],
    ["Undo", drawn],
  ];
  for (const [command, waste] of steps) {
    await table.command(command);
    await table.rest();
    if (waste) expect(await table.faces("w"), command).toEqual(waste);
    else expect((await table.view()).deal).not.toBe("1");
  }
});

test("a pause hides the table, stops the clock and refuses moves", async ({ page, table }) => {
  await table.open("klondike", { moves: ["draw"] });
  await table.command("Pause");
  await expect(table.notice).toContainText("Paused");
  await expect(page.locator(".card")).toHaveCount(0);
  for (const key of ["d", "u", "f", "Enter"]) await page.keyboard.press(key);
  await table.rest();
  expect(await table.view()).toMatchObject({ moves: 1, status: "paused", clock: { running: false } });
  await table.notice.getByRole("button", { name: "Resume" }).click();
  await expect(page.locator(".card")).toHaveCount(52);
});

test("settings take effect at once and are kept", async ({ page, table, api }) => {
  await table.open("klondike");
  await table.command("Settings");
  for (const choice of ["Dark", "Claret", "Four-colour"]) await page.getByRole("radio", { name: choice }).check();
  await page.getByRole("switch", { name: "Show the clock" }).uncheck();
  await expect(page.locator("header .gauges")).not.toContainText("Time");
  await expect
    .poll(() => api("/settings"))
    .toEqual({ theme: "dark", felt: "claret", pack: "four-colour", showClock: false });
  await table.show();
  const root = await page.locator("html").evaluate((html) => ({ ...html.dataset }));
  expect(root).toMatchObject({ theme: "dark", felt: "claret", pack: "four-colour" });
});
