import { launchOptions } from "./support/chromium.js";
import { expect, expectAccessible, test } from "./support/fixtures.js";
import { closeGuestDevices, guestDevice } from "./support/guests.js";
import { Table } from "./support/table.js";

/** The browser takes this name for the loopback address, and yet does not count its pages as secure. */
const CLUB = "club.test";

test.use({
  launchOptions: { ...launchOptions, args: [...launchOptions.args, `--host-resolver-rules=MAP ${CLUB} 127.0.0.1`] },
});

test.afterEach(closeGuestDevices);

const atClub = (address) => address.replace("127.0.0.1", CLUB);
const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();

/** Deals the cards that are left, and folds none. */
async function dealOut(page, cards) {
  const table = new Table(page);
  for (let dealt = 0; dealt < cards; dealt++) {
    await table.click(table.top("s"));
    await table.rest();
  }
}

async function stop(page) {
  // The last card may have left no move, which ends the game by itself.
  const route = page.url().replace("#/seat", "api/v1/tables");
  const { status } = await page.evaluate(async (route) => (await fetch(route)).json(), route);
  if (status === "playing") {
    await new Table(page).command("Stop here");
    await press(page, "Stop");
  }
  await page.locator(".notice").getByRole("button", { name: "Standings" }).click();
}

test("three players race at Harbacue to its standings, across a restart, outside a secure context", async ({
  browser,
  server,
}) => {
  const pages = [await guestDevice(browser, {}), await guestDevice(browser), await guestDevice(browser)];
  const [host, ada, bo] = pages;
  await host.goto(atClub(server.address));
  expect(await host.evaluate(() => isSecureContext)).toBe(false);
  await host.getByRole("link", { name: "Matches" }).click();
  await press(host, "New match");
  await host.getByRole("combobox", { name: "Game" }).selectOption("harbacue");
  await host.getByText("House rules").click();
  await host.locator("details select", { has: host.locator('option[value="52"]') }).selectOption("6");
  await host.getByLabel("Your name").fill("Host");
  await expectAccessible(host);
  await press(host, "Call the match");

  await expect(host.getByText("--host 0.0.0.0")).toBeVisible();
  const invitation = atClub(await host.getByRole("textbox", { name: "Link" }).inputValue());
  for (const [guest, name] of [
    [ada, "Ada"],
    [bo, "<i>Bo</i>"],
  ]) {
    await guest.goto(invitation);
    await guest.getByLabel("Your name").fill(name);
    if (guest === ada) await expectAccessible(guest);
    await press(guest, "Join");
    await expect(host.getByRole("rowheader", { name })).toBeVisible();
  }
  await press(host, "Start the race");
  for (const page of pages) await new Table(page).rest();
  const firstCards = await Promise.all(pages.map((page) => new Table(page).faces("t1")));
  expect(new Set(firstCards.flat()).size).toBe(1);

  await dealOut(ada, 2);
  await server.stop();
  await expect(bo.getByRole("alert")).toContainText("not answering");
  await server.start();
  await ada.reload();
  await expect(new Table(ada).board.locator("[data-face]")).toHaveCount(3);
  await expect(bo.locator(".leaders")).toContainText("Ada");
  await expectAccessible(ada);
  await dealOut(ada, 3);
  for (const page of pages) {
    await expect(page.getByRole("alert")).toBeEmpty();
    await stop(page);
  }

  // Nobody folded a pile.
  for (const page of pages) {
    await expect(page.getByRole("heading", { name: /wins|tie/ })).toBeVisible();
    await expect(page.getByRole("cell", { name: "6 piles" })).toHaveCount(3);
    await expect(page.getByText(/Par: \d piles?/)).toBeVisible();
  }
  await expectAccessible(host);
  await bo.getByRole("link", { name: /^Ada:/ }).click();
  await expect(bo.getByText(/Move 0 of 5/)).toBeVisible();
  const [results] = await Promise.all([ada.waitForEvent("download"), ada.getByText("Results as CSV").click()]);
  expect(await results.failure()).toBeNull();
  await press(ada, "Rematch");
  await expect(ada.getByRole("heading", { name: "League" })).toBeVisible();
  await press(host, "Go to the rematch");
  await expect(host.getByRole("button", { name: "Start the race" })).toBeVisible();
  expect(pages.flatMap((page) => page.faults)).toEqual([]);
});

test("players take turns on one device", async ({ page, api, table }) => {
  const { id } = await api("/matches", { game: "clock", terms: { format: "deadline", deals: 2, minutes: 60 } });
  await page.goto(`/#/match/${id}`);
  for (const [button, name] of [
    ["Take a seat", "Ada"],
    ["Add a player on this device", "Bo"],
  ]) {
    await press(page, button);
    await page.getByRole("dialog").getByRole("textbox").fill(name);
    await press(page, "Join");
  }
  await page.getByRole("link", { name: "Play as Bo" }).click();
  await press(page, "Play it out");
  await table.notice.getByRole("button", { name: "Next deal" }).click();
  await expect(page.locator(".subtitle")).toHaveText("Deal 2 of 2 · Bo");
  await press(page, "Play it out");
  await table.notice.getByRole("button", { name: "Standings" }).click();
  await expect(page.getByRole("heading", { name: "1 of 2 finished" })).toBeVisible();
  await expect(page.getByRole("link", { name: /^Play as/ })).toHaveText(["Play as Ada"]);
});

test("a daily deal that is won starts a streak, and gives a result to paste", async ({ page, table }) => {
  await page.goto("/#/daily/clock");
  await page.getByRole("link", { name: "Play today’s deal" }).click();
  await expect(page.locator(".subtitle")).toContainText("Daily deal");
  await press(page, "Play it out");
  await table.notice.getByRole("button", { name: "Daily calendar" }).click();
  await expect(page.getByRole("heading", { name: "1 day in a row" })).toBeVisible();
  await expect(page.getByRole("textbox", { name: "Your result" })).toHaveValue(
    /^Patience: Clock, \d{4}-\d\d-\d\d\nWon/,
  );
  await expect(page.locator('[aria-current="date"]')).toHaveAccessibleName(/done/);
  await expectAccessible(page);
});
