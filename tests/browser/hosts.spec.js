import { expect, expectAccessible, PHONE, test } from "./support/fixtures.js";
import { closeGuestDevices, guestDevice } from "./support/guests.js";
import { Table } from "./support/table.js";

test.use(PHONE);
test.afterEach(closeGuestDevices);

const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
const TERMS = { format: "deadline", deals: 1, minutes: 60 };

async function join(browser, invitation, name) {
  const guest = await guestDevice(browser);
  await guest.goto(invitation);
  await guest.getByLabel("Your name").fill(name);
  await press(guest, "Join");
  await guest.getByRole("link", { name: "Play", exact: true }).click();
  await new Table(guest).rest();
  return guest;
}

async function draw(page) {
  const table = new Table(page);
  await table.touch(table.top("s"));
  await table.rest();
}

test("a pairing link waits for a press, and works once", async ({ page, browser, server }) => {
  await page.goto("/#/matches");
  await press(page, "Pair your phone");
  await expectAccessible(page);
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  const [previewer, phone] = [await guestDevice(browser), await guestDevice(browser)];
  for (const device of [previewer, phone]) await device.goto(link);
  await expect(previewer.getByRole("heading", { name: "Be the host here" })).toBeVisible();
  await expectAccessible(previewer);

  await press(phone, "Use this browser");
  await expect(phone.getByRole("link", { name: "Bring a deal" })).toBeVisible();
  await expect(phone).toHaveURL(`${server.origin}/#/`);
  await press(previewer, "Use this browser");
  await expect(previewer.getByRole("alert").first()).toContainText("has been used");

  await press(page, "Sign out my other devices");
  await expect(page.getByRole("status")).toContainText("Only this browser");
  await phone.reload();
  await expect(phone.getByRole("heading", { name: "This table is private" })).toBeVisible();
});

test("a removed guest is told, and a withdrawn invitation lets nobody in", async ({ page, api, browser, server }) => {
  await page.goto(`/#/match/${(await api("/matches", { game: "golf", terms: TERMS })).id}`);
  const field = page.getByRole("textbox", { name: "Link" });
  const invitation = await field.inputValue();
  const ada = await join(browser, invitation, "Ada");

  await press(page, "Remove Ada");
  await page.getByRole("switch", { name: "Withdraw the invitation too" }).check();
  await press(page, "Remove");
  await expect(ada.getByText("The host removed you from this match.")).toBeVisible();
  await expect(field).not.toHaveValue(invitation);
  await ada.goto(invitation);
  await expect(ada.getByText("has been withdrawn")).toBeVisible();
  await ada.goto(`${server.origin}/#/matches`);
  await expect(ada.getByText("The host removed you from this match.")).toBeVisible();
  await expectAccessible(ada);
});

test("guests hear that a match was ended, changed and deleted", async ({ page, api, browser }) => {
  const first = await api("/matches", { game: "golf", terms: TERMS, group_name: "Fridays" });
  const { url } = await api(`/matches/${first.id}/invitations`, {});
  const [ada, bo] = [await join(browser, url, "Ada"), await join(browser, url, "Bo")];
  for (const guest of [ada, bo]) await draw(guest);
  await page.goto(`/#/match/${first.id}`);
  await press(page, "End the match");
  await press(page, "End it");
  await expect(ada.locator(".leaders")).toContainText("The host ended the match.");
  await ada.locator(".notice").getByRole("button", { name: "Standings" }).click();
  await expect(ada.getByRole("list", { name: "Replays" }).getByRole("link")).toHaveCount(2);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Export the games").click()]);
  expect(await download.failure()).toBeNull();
  await press(page, "Remove Bo");
  await press(page, "Remove");
  await expect(ada.getByRole("list", { name: "Replays" }).getByRole("link")).toHaveText([/^Ada/]);

  await press(page, "Delete the match");
  await press(page, "Delete");
  await expect(page.getByRole("heading", { name: "The same cards for everyone" })).toBeVisible();
  await expect(ada.getByText("The host deleted this match.")).toBeVisible();
});

test("a host who leaves their name empty only watches the group's next match", async ({ page, api }) => {
  await api("/matches", { game: "golf", terms: TERMS, group_name: "Fridays", name: "Host" });
  await page.goto("/#/matches");
  await press(page, "New match");
  await page.getByRole("radio", { name: "Fridays" }).check();
  await press(page, "Call the match");
  await expect(page.getByRole("button", { name: "Take a seat" })).toBeVisible();
});

test("a guest is offered nothing that only the host can do", async ({ api, browser, server }) => {
  const { id } = await api("/matches", { game: "golf", terms: TERMS });
  const ada = await join(browser, (await api(`/matches/${id}/invitations`, {})).url, "Ada");
  await ada.goto(`${server.origin}/#/`);
  await expect(ada.getByRole("link", { name: "History" })).toBeVisible();
  await expect(ada.getByRole("link", { name: /Bring a deal|Invent/ })).toHaveCount(0);
  await ada.goto(`${server.origin}/#/history`);
  await expect(ada.getByRole("link", { name: "Export" })).toBeVisible();
  await expect(ada.getByRole("button", { name: "Import" })).toHaveCount(0);
  await ada.goto(`${server.origin}/#/play/golf`);
  await press(ada, "Menu");
  await expect(ada.getByRole("button", { name: "House rules" })).toBeVisible();
  await expect(ada.getByRole("button", { name: "Invent a variant" })).toHaveCount(0);
});
