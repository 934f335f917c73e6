import { expect, GAMES, test } from "./support/fixtures.js";

const UPRIGHT = { width: 360, height: 640 };
const SIDEWAYS = { width: 640, height: 360 };
const SCREENS = [UPRIGHT, SIDEWAYS, { width: 820, height: 1100 }, { width: 1440, height: 860 }];

async function resize(page, size) {
  await page.setViewportSize(size);
  await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
}

/** The width of the cards, and whatever is off the table or too small to press. */
function measure(page) {
  return page.evaluate(() => {
    const table = document.querySelector(".board").getBoundingClientRect();
    const boxes = (selector) =>
      [...document.querySelectorAll(selector)].map((one) => [one, one.getBoundingClientRect()]);
    const isIn = (box, { left, top, right, bottom }) =>
      box.left >= left - 1 && box.top >= top - 1 && box.right <= right + 1 && box.bottom <= bottom + 1;
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const strays = boxes(".card:not(.sunk), .place").filter(([, box]) => !isIn(box, table));
    const tools = boxes(".tool").filter(
      ([, box]) => box.width && (Math.min(box.width, box.height) < 44 || !isIn(box, screen)),
    );
    const faults = [...strays, ...tools].map(([one]) => one.ariaLabel ?? one.textContent);
    return { width: boxes(".place")[0][1].width, faults };
  });
}

test("every game fits every screen, with cards large enough to read", async ({ page, table }) => {
  for (const game of GAMES) {
    await table.open(game);
    for (const size of SCREENS) {
      await resize(page, size);
      const { width, faults } = await measure(page);
      expect(faults, `${game} at ${size.width}`).toEqual([]);
      expect(width, `${game} at ${size.width}`).toBeGreaterThanOrEqual(size.width > 640 ? 60 : 33);
    }
  }
});

test("cards are as wide as a phone allows, and grow to fill a 4K screen", async ({ page, table }) => {
  await resize(page, { width: 390, height: 750 });
  for (const [game, least] of Object.entries({ klondike: 52, freecell: 45, "double-klondike": 41, spider: 36.5 })) {
    await table.open(game);
    expect((await measure(page)).width, game).toBeGreaterThanOrEqual(least);
  }
  await resize(page, { width: 3840, height: 2160 });
  expect((await measure(page)).width).toBeGreaterThan(250);
});

test("a tall column stays on a phone held sideways, and opens out to be played from", async ({ page, table }) => {
  const heaping = `AC:t5-f1 5H:t4-t6 TD:t4-t6 2C:t4-f1 3C:t1-f1 9C:t5-t6 3H:t2-t4 5C:t2-t4 7D:t3-t4 6S:t6-t4
    QD:t6-t2 2H:t2-t4 AS:t2-t4`;
  await resize(page, SIDEWAYS);
  await table.open("yukon", { deal: "7", moves: heaping.split(/\s+/) });
  expect(await table.faces("t4")).toHaveLength(20);
  expect((await measure(page)).faults).toEqual([]);

  const column = table.pile("t4").locator("[data-face]");
  await table.click(column.nth(8));
  await expect(table.board).toHaveClass(/spread/);
  expect((await measure(page)).faults).toEqual([]);
  const corners = await column.evaluateAll((cards) => cards.map((card) => card.getBoundingClientRect().toJSON()));
  for (const [index, card] of corners.slice(1).entries()) {
    expect(Math.hypot(card.x - corners[index].x, card.y - corners[index].y)).toBeGreaterThanOrEqual(24);
  }
  const face = await column.nth(8).getAttribute("data-face");
  await page.mouse.move(corners[8].x + 8, corners[8].y + 8);
  await page.mouse.down();
  await page.mouse.move(corners[8].x + 60, corners[8].y + 8);
  await expect(table.board.locator(".held").first()).toHaveAttribute("data-face", face);
});

test("the mirrored table has its stock on the right, and its columns in the same order", async ({ table }) => {
  await table.open("klondike", { settings: { mirrored: true } });
  const [stock, foundation, first, last] = await Promise.all(
    ["s", "f1", "t1", "t7"].map((pile) => table.corner(table.top(pile))),
  );
  expect(stock.x).toBeGreaterThan(foundation.x);
  expect(stock.x).toBeCloseTo(last.x, 0);
  expect(first.x).toBeLessThan(last.x);
});

test("a row that wraps marks the piles one and three back", async ({ table }) => {
  await table.open("accordion", { deal: "6" });
  await table.card("QC").hover();
  const marked = table.board.locator(".in-reach");
  await expect.poll(() => marked.evaluateAll((cards) => cards.map((card) => card.dataset.face))).toEqual(["3H", "7C"]);
});
