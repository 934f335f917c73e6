import { expect, expectAccessible, GAMES, PHONE, test } from "./support/fixtures.js";
import { followHints } from "./support/hints.js";

test.use(PHONE);

const DOUBLE_TAP_MS = 400;

const button = (scope, name) => scope.getByRole("button", { name });
const welcomeOf = (page) => page.getByRole("region", { name: "First game" });
const guideOf = (page) => page.getByRole("region", { name: "Guide" });

test("a first opening offers its main choice in one tap, and remembers it", async ({ page, table, api }) => {
  table.game = "klondike";
  await table.show();
  expect((await table.view()).rules.draw).toBe("3");
  await expectAccessible(page);
  await welcomeOf(page).getByRole("switch", { name: "Winnable deals only" }).click();
  await expect.poll(async () => (await table.view()).seq).toBe(1);
  await table.show();
  await button(welcomeOf(page), "Draw one").click();
  await expect(page.locator(".subtitle")).toContainText("draw 1");
  await expect(welcomeOf(page)).toBeHidden();

  await table.show();
  await expect(welcomeOf(page)).toBeHidden();
  expect((await table.act({ type: "deal" })).rules.draw).toBe("1");
  expect(await api("/settings")).toEqual({ deals: "winnable", levels: { klondike: "draw-one" } });
});

test("whoever just starts to play is asked nothing more", async ({ page, table }) => {
  table.game = "golf";
  await table.show();
  await expect(welcomeOf(page)).toBeVisible();
  await table.playByMouse("draw");
  await expect(welcomeOf(page)).toBeHidden();
  await expect(page.getByRole("region", { name: "Coach" })).toBeVisible();
});

const isThorough = process.env.PATIENCE_GAMES === "all";
for (const game of isThorough ? GAMES : ["klondike", "harbacue"]) {
  test(`the guided deal of ${game} is played by taps, and is in no statistic`, async ({ page, table }) => {
    table.game = game;
    await table.show();
    await button(welcomeOf(page), "Teach me").click();
    await expect(guideOf(page)).toContainText("1 of");
    const { guide } = await table.view();
    for (const [index, { move, says }] of guide.steps.entries()) {
      await expect(guideOf(page)).toContainText(says);
      await expect(table.board.locator(".hinted").first()).toBeVisible();
      const { from, to } = await table.ends(move);
      // Either ring will do. Where the table asks, a second tap takes the guide's choice.
      const ring = index % 2 && to ? to : from;
      for (let taps = 0; taps < 2 && (await table.view()).moves === index; taps++) {
        await page.waitForTimeout(DOUBLE_TAP_MS);
        await table.touch(ring);
        await table.rest();
      }
    }
    await expect(guideOf(page)).toContainText(guide.parting);
    await button(guideOf(page), "Play on").click();
    await expect(guideOf(page)).toBeHidden();
    expect(await table.view()).toMatchObject({ practice: true, moves: guide.steps.length });
    if (!isThorough) return;
    test.slow();
    await (game === "clock" ? button(page, "Play it out").click() : page.evaluate(followHints));
    await expect(table.notice).toContainText("You won");
    expect(await table.api("/statistics")).toEqual([]);
  });
}

test("the guide outlasts a reload and a move of one's own, and is skipped in a tap", async ({ page, table }) => {
  await table.open("spider", { rules: { suits: 2 } });
  await table.command("Rules");
  await expect(page.getByRole("dialog")).toContainText(/Gestures.*Marks on the table.*Gold ring/);
  await button(page.getByRole("dialog"), "Teach me").click();
  await expect(page.locator("#spoken-aside")).toContainText("1 of");
  await table.playByMouse((await table.view()).guide.steps[0].move);
  await table.show();
  await expect(guideOf(page)).toContainText("2 of");
  await expectAccessible(page);
  await table.playByMouse("draw");
  await button(guideOf(page), "Go back").click();
  await expect(guideOf(page)).toContainText("2 of");
  await button(guideOf(page), "Skip").click();
  await expect(guideOf(page)).toBeHidden();
  expect(await table.view()).toMatchObject({ practice: false, rules: { suits: "2" } });
});

test("whoever asked to be taught goes on at the easiest level, in daily deals too", async ({ page, table }) => {
  table.game = "spider";
  await table.show();
  await button(welcomeOf(page), "Teach me").click();
  await expect(guideOf(page)).toContainText("1 of");
  await page.goto("./#/");
  await expect(page.getByRole("link", { name: "Today’s Spider One suit" })).toBeVisible();
  await table.show();
  await button(guideOf(page), "Skip").press("Enter");
  await expect(welcomeOf(page)).toBeVisible();
  await expect(table.board.locator(":focus")).toHaveCount(1);
  expect(await table.view()).toMatchObject({ practice: false, level: "one-suit" });
});

test("the guide's rings outlast a refused move, and skipping goes back to one's game", async ({ page, table }) => {
  await table.open("klondike", { moves: ["draw"] });
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await table.command("Rules");
  await button(page.getByRole("dialog"), "Teach me").click();
  await expect(table.board.locator(".ghost")).toBeAttached();
  await table.rest();
  await table.drag(table.card("6C"), table.card("8S"));
  await expect(table.toast).not.toBeEmpty();
  await table.rest();
  await expect(table.board.locator(".hinted")).toHaveCount(2);
  await button(guideOf(page), "Skip").click();
  await expect(page.locator(".subtitle")).toHaveText("Deal 1");
  expect((await table.view()).moves).toBe(1);
});

test("the cards come down an upright screen, and a small one shows the whole menu", async ({ page, table }) => {
  await table.open("klondike", { moves: ["draw"] });
  const [board, last] = [await table.board.boundingBox(), await table.top("t7").boundingBox()];
  expect(last.y + last.height - board.y).toBeGreaterThan(0.65 * board.height);
  await page.setViewportSize({ width: 360, height: 640 });
  await button(page, "Menu").click();
  await expect(button(page.getByRole("dialog"), "Settings")).toBeInViewport({ ratio: 1 });
});

test("a phone can read the long reserves of Aces and Kings, and Alhambra's", async ({ table }) => {
  for (const game of ["aces-and-kings", "alhambra"]) {
    await table.open(game);
    const { piles } = (await table.view()).board;
    const cards = table.pile(piles.find(({ zone }) => zone === "reserve").id).locator(".card");
    const [one, next] = [await table.corner(cards.nth(0)), await table.corner(cards.nth(1))];
    expect(one.width).toBeGreaterThan(55);
    expect(Math.hypot(next.x - one.x, next.y - one.y)).toBeGreaterThan(20);
  }
});

test("a phone has court figures, a move count, large print and the stock by the thumb", async ({ page, table }) => {
  await table.open("klondike", { moves: ["draw"], settings: { autoPlay: false } });
  await expect(page.locator("header .gauges").getByText("Moves")).toBeVisible();
  await expect(table.card("QH").locator(".figure")).toBeVisible();
  const rankHeight = async () => (await table.card("QH").locator(".rank").boundingBox()).height;
  const [usual, { width }] = [await rankHeight(), await table.corner(table.top("s"))];

  await table.command("Settings");
  for (const name of ["Large print", "Stock by my thumb"]) await page.getByRole("switch", { name }).click();
  await page.keyboard.press("Escape");
  expect(await rankHeight()).toBeGreaterThan(1.5 * usual);
  const [stock, waste] = await Promise.all(["s", "w"].map((pile) => table.corner(table.top(pile))));
  expect([stock.width, stock.x > 320, stock.y > 540, waste.y > 540]).toEqual([width, true, true, true]);
  await table.touch(table.top("s"));
  await expect.poll(async () => (await table.view()).moves).toBe(2);
});

test("Harbacue's cards are large until its row needs the room", async ({ page, table }) => {
  const width = async () => (await table.corner(table.top("s"))).width;
  for (const [piles, least] of [
    [20, 65],
    [35, 50],
  ]) {
    await table.open("harbacue", { moves: Array(piles - 1).fill("draw"), settings: { showStatus: false } });
    expect(await width()).toBeGreaterThan(least);
    await page.keyboard.press("d");
    await expect.poll(width).toBeLessThan(least);
    await table.rest();
    const [last, stock] = await Promise.all([`t${piles + 1}`, "s"].map((pile) => table.corner(table.top(pile))));
    expect(last.y + last.height).toBeLessThan(stock.y);
  }
});

test("a card is found by its name or its rank, unless it lies face down", async ({ page, table }) => {
  await table.open("klondike");
  const name = page.getByRole("textbox", { name: "By name" });
  await page.keyboard.press("/");
  await name.fill("kd");
  await name.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("No such card is in view.");
  await expectAccessible(page);
  await name.fill("the Queen of hearts");
  await name.press("Enter");
  await expect(table.toast).toHaveText("Queen of hearts: column 1.");
  await expect(table.card("QH")).toBeFocused();

  await table.command("Find a card");
  await page.getByRole("button", { name: "A", exact: true }).click();
  await expect(table.board.locator(".sought")).toHaveCount(3);
  await table.playByMouse("draw");
  await expect(table.board.locator(".sought")).toHaveCount(0);
});
