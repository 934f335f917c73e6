/** A gesture does what the player meant, and the table says it in their words. */

import { expect, PHONE, test } from "./support/fixtures.js";
import { BY_HAND, winningLine } from "./support/table.js";

const SIDEWAYS = { width: 640, height: 360 };

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Plays on the server, drawing where it can, until the view is as wanted, and shows the table. */
async function playUntil(table, isWanted) {
  let view = await table.view();
  while (!isWanted(view)) {
    const next = view.board.offers.find(({ draws }) => draws) ?? view.board.offers[0];
    view = await table.act({ type: "move", move: next.move }, view);
  }
  await table.show();
}

test.describe("on a phone", () => {
  test.use(PHONE);

  test("a stock card with a partner on the waste can be drawn, or paired", async ({ table }) => {
    await table.open("pyramid", { deal: "19" });
    await playUntil(table, ({ board }) => board.piles[0].cards.at(-1).face === "JS");
    expect((await table.faces("w")).at(-1)).toBe("2S");
    await table.touch(table.card("JS"));
    await expect(table.toast).toContainText("Tap again to draw");
    await table.touch(table.card("JS"));
    await table.rest();
    expect((await table.faces("w")).slice(-2)).toEqual(["2S", "JS"]);
    await table.command("Undo");
    await table.rest();
    for (const face of ["JS", "2S"]) await table.touch(table.card(face));
    await expect(table.card("JS")).toHaveCount(0);
  });

  test("no notice puts a button where the last tap was", async ({ page, table }) => {
    await table.open("golf", { settings: BY_HAND });
    await playUntil(table, ({ status }) => status === "dead-end");
    const tool = (name) => page.locator(".toolbar").getByRole("button", { name });
    const buttons = table.notice.getByRole("button");
    const gapsTo = (point) =>
      buttons.evaluateAll((all, { x, y }) => {
        const boxes = all.map((button) => button.getBoundingClientRect());
        return boxes.map(({ left, right, top, bottom }) => Math.max(left - x, x - right, top - y, y - bottom));
      }, point);
    for (const size of [PHONE.viewport, SIDEWAYS]) {
      await page.setViewportSize(size);
      await table.show();
      const point = await middleOf(buttons.first());
      await tool("Undo").dispatchEvent("click");
      await expect(table.notice).toBeHidden();
      await page.mouse.click(point.x, point.y, { button: "right" });
      await tool("Redo").dispatchEvent("click");
      await expect(table.notice).toBeVisible();
      expect(Math.min(...(await gapsTo(point)))).toBeGreaterThan(20);
    }
  });

  test("on its side, a dialog shows that it scrolls, and Play it out covers nothing", async ({ page, table }) => {
    await page.setViewportSize(SIDEWAYS);
    await table.open("clock", { deal: "3" });
    const finish = await page.getByRole("button", { name: "Play it out" }).boundingBox();
    const strip = await page.locator(".coach").evaluate((coach) => {
      return coach.getBoundingClientRect().right - Number.parseFloat(getComputedStyle(coach).paddingRight);
    });
    expect(strip).toBeLessThanOrEqual(finish.x);

    await table.command("Settings");
    await expect(page.getByText("More ↓")).toBeVisible();
    await page.locator(".dialog-body").evaluate((body) => body.scrollTo(0, body.scrollHeight));
    await expect(page.getByText("More ↓")).toBeHidden();
  });

  test("the home page is where it was left", async ({ page, table }) => {
    await page.goto("/");
    const game = page.getByRole("link", { name: "Labyrinth", exact: true });
    await game.scrollIntoViewIfNeeded();
    const scrolled = await page.evaluate(() => scrollY);
    expect(scrolled).toBeGreaterThan(500);
    await game.press("Enter");
    await table.rest();
    await page.getByRole("link", { name: "All games" }).click();
    await expect.poll(() => page.evaluate(() => scrollY)).toBe(scrolled);
  });
});

test("a double-click deals one round, deals one game and opens one dialog, but undoes twice", async ({
  page,
  table,
}) => {
  const devtools = await page.context().newCDPSession(page);
  /** The times are given, so that a busy machine cannot make two clicks of it. */
  async function doubleClick(locator, between = () => {}) {
    const [point, start] = [await middleOf(locator), Date.now() / 1000];
    for (const clickCount of [1, 2]) {
      const click = { ...point, clickCount, button: "left", timestamp: start + clickCount / 10 };
      for (const type of ["mousePressed", "mouseReleased"]) {
        await devtools.send("Input.dispatchMouseEvent", { type, ...click });
      }
      if (clickCount === 1) await between();
    }
    await table.rest();
  }
  const tool = (name) => page.locator(".toolbar").getByRole("button", { name, exact: true });

  await table.open("spider", { moves: ["draw"], settings: BY_HAND });
  await doubleClick(table.top("s"));
  expect((await table.view()).moves).toBe(2);
  await doubleClick(tool("Undo"));
  const { moves, seq } = await table.view();
  expect(moves).toBe(0);
  await doubleClick(tool("New deal"));
  expect((await table.view()).seq).toBe(seq + 1);
  await doubleClick(tool("Rules"), () => expect(page.getByRole("dialog")).toBeVisible());
  await expect(page.locator("dialog[open]")).toHaveCount(1);
});

test("a stock that is clicked again straight after Undo deals again", async ({ page, table }) => {
  const devtools = await page.context().newCDPSession(page);
  await table.open("spider", { settings: BY_HAND });
  const [stock, start] = [await middleOf(table.top("s")), Date.now() / 1000];
  const undo = await middleOf(page.locator(".toolbar").getByRole("button", { name: "Undo", exact: true }));
  for (const [count, point] of [stock, undo, stock].entries()) {
    const click = { ...point, clickCount: 1, button: "left", timestamp: start + count / 10 };
    for (const type of ["mousePressed", "mouseReleased"]) {
      await devtools.send("Input.dispatchMouseEvent", { type, ...click });
    }
    await table.rest();
    expect((await table.view()).moves).toBe(point === stock ? 1 : 0);
  }
});

test("Escape closes the result, and the focus goes back to the table", async ({ page, table }) => {
  await table.open("golf", { deal: "4", moves: winningLine("golf", "4") });
  await expect(table.notice).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(table.notice).toBeHidden();
  await expect(table.board.locator(":focus")).toHaveCount(1);
});

test("on a mirrored table the right arrow goes right", async ({ page, table }) => {
  await table.open("freecell", { settings: { mirrored: true } });
  await page.keyboard.press("1");
  for (let row = 0; row < 2; row++) {
    const xs = [];
    for (let pile = 0; pile < 8; pile++) {
      xs.push((await page.locator(":focus").boundingBox()).x);
      await page.keyboard.press("ArrowRight");
    }
    expect(xs).toEqual([...new Set(xs)].sort((a, b) => a - b));
  }
});

test("a bad address or deal number is explained in plain words", async ({ page, table }) => {
  await page.goto("/#/play/golf?daily=junk");
  await expect(table.toast).toContainText("“junk” is not a date");
  await page.goto("/#/play/golf?revisit=junk");
  await expect(table.toast).toContainText("no past game");
  await table.command("Deal by number");
  await page.getByLabel("Deal number").fill("junk");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("“junk” is not a deal number");
});

test("a paused game keeps its deal's label after a reload", async ({ page, table }) => {
  await table.open("golf", { deal: "7", moves: ["draw"] });
  await table.act({ type: "pause" });
  await table.show();
  await expect(page.getByRole("button", { name: "Deal 7" })).toBeVisible();
});

test("Winnable deals opens on a winnable deal, and keeps to that once one is dealt", async ({ page, table, api }) => {
  await table.open("golf");
  await table.command("Winnable deals");
  await expect(page.getByRole("combobox", { name: "New deals" })).toHaveValue("winnable");
  expect(await api("/settings")).toEqual({});
  await page.getByRole("dialog").getByRole("button", { name: "New deal" }).click();
  await expect.poll(() => api("/settings")).toEqual({ deals: "winnable" });
});

test("a game that is ended by hand says that it is over", async ({ page, table }) => {
  await table.open("klondike", { deal: "9", moves: ["draw"] });
  await table.command("End the game here");
  await expect(table.notice.getByRole("heading")).toHaveText("Game over");
  await expect(table.notice).toContainText("Result0 points");
  await expect(page.locator(".status strong")).toHaveText("Could have been won");
});
