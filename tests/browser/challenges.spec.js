import { expect, expectAccessible, PHONE, test } from "./support/fixtures.js";
import { closeGuestDevices, guestDevice } from "./support/guests.js";
import { Server } from "./support/server.js";
import { Table } from "./support/table.js";

test.use(PHONE);
test.afterEach(closeGuestDevices);

const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
const ranking = (page) => page.locator("tbody tr").locator("td.rank, bdi");

async function ownLink(page) {
  await expect(page.getByText("The link carries your result now")).toBeVisible();
  return page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
}

async function takeUp(page, link, name) {
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  await press(page, "Take the challenge");
}

/** Deals all of a short Harbacue and folds nothing, or else folds whatever can be. Gives the piles that are left. */
async function play(page, { deals, folds }) {
  const table = new Table(page);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  let piles = 0;
  for (let deal = 1; deal <= deals; deal++) {
    await table.rest();
    const route = `/tables/${page.url().split("/").at(-1)}`;
    const ask = () => table.api(route);
    let view = await ask();
    for (; !view.seat.closed; view = await ask()) {
      const offer =
        view.board.offers.find(({ draws }) => folds && !draws) ?? view.board.offers.find(({ draws }) => draws);
      if (!offer) {
        await table.command("Stop here");
        await press(page, "Stop");
      } else if (offer.draws) await table.touch(table.top("s"));
      else await table.drag(table.top(offer.from), table.top(offer.to));
      await table.rest();
    }
    piles += view.score;
    await table.notice.getByRole("button", { name: deal < deals ? "Next deal" : "Standings" }).click();
  }
  return piles;
}

test("three browsers, each with its own copy, pass a challenge round", async ({ page: ada, browser, host, onSite }) => {
  test.slow();
  // Each browser has the site to itself, but must be given a server.
  const servers = onSite ? [] : [await new Server().start(), await new Server().start()];
  const friend = async (copy = host) => {
    const page = await guestDevice(browser, { ...PHONE, baseURL: copy.origin });
    if (onSite) host.receive(page.context());
    else await page.goto(copy.address);
    return page;
  };
  try {
    const [bo, cy] = [await friend(servers[0]), await friend(servers[1])];
    await ada.goto("./");
    await ada.getByRole("link", { name: "Challenges" }).click();
    await press(ada, "New challenge");
    await ada.getByRole("combobox", { name: "Game" }).selectOption("harbacue");
    await ada.getByText("House rules").click();
    await ada.locator("details select", { has: ada.locator('option[value="52"]') }).selectOption("4");
    await ada.getByRole("spinbutton", { name: "Deals" }).fill("2");
    await ada.getByRole("switch", { name: "Only winnable deals" }).check();
    await ada.getByLabel("Your name").fill("Ada");
    await expectAccessible(ada);
    await press(ada, "Set the challenge");
    expect(await play(ada, { deals: 2, folds: false })).toBe(8);
    const hash = async (page) => new URL(await ownLink(page)).hash;

    await takeUp(bo, `./${await hash(ada)}`, "<i>Bo</i>");
    await expect(bo.getByRole("heading", { name: "1 result to beat" })).toBeVisible();
    await expect(bo.getByText("Time and fair play are on trust")).toBeVisible();
    await expect(bo.getByRole("list", { name: "Replays" })).toHaveCount(0);
    const best = await play(bo, { deals: 2, folds: true });
    await bo.getByRole("link", { name: /^Ada:/ }).first().click();
    await expect(bo.getByText(/Move \d of 3/)).toBeVisible();
    await bo.getByRole("link", { name: "The challenge" }).click();

    await takeUp(cy, `./${await hash(ada)}`, "Cy");
    await play(cy, { deals: 2, folds: false });
    await ada.goto(`./${await hash(bo)}`);
    await expect(ada.getByText("Added the result of <i>Bo</i>.")).toBeVisible();
    await ada.getByLabel("Their link").fill(`Here is mine: ${await ownLink(cy)}.`);
    await press(ada, "Add their result");
    await expect(ada.getByRole("list", { name: "Replays" }).first().getByRole("link")).toHaveCount(3);
    await expect(ada.getByRole("heading", { name: "<i>Bo</i> leads" })).toBeVisible();
    await expect(ada.getByRole("row").nth(1)).toContainText(`${best} piles`);
    await expectAccessible(ada);

    await cy.goto(`./${await hash(ada)}`);
    await expect(ranking(cy)).toHaveCount(6);
    expect((await ranking(cy).allTextContents()).sort()).toEqual((await ranking(ada).allTextContents()).sort());
    expect([bo, cy].flatMap(({ faults }) => faults)).toEqual([]);
  } finally {
    await Promise.all(servers.map((server) => server.dispose()));
  }
});

test("a friend with no copy plays on the server that set the challenge", async ({ page, api, browser, server }) => {
  const { id } = await api("/challenges", { game: "harbacue", rules: { cards: 3 }, deals: 1 });
  await page.goto(`./#/challenge/${id}`);
  const friend = await guestDevice(browser, { ...PHONE, baseURL: server.origin });
  await takeUp(friend, await page.getByRole("textbox", { name: "Link", exact: true }).inputValue(), "Ada");
  await play(friend, { deals: 1, folds: false });
  await expect(page.getByRole("heading", { name: "1 result to beat" })).toBeVisible();
  await expect(friend.getByRole("button", { name: "Delete" })).toHaveCount(0);
});

test("a link opens from “Bring a deal” too, and one that is cut off says so", async ({ page, api }) => {
  await page.goto("./");
  const { id } = await api("/challenges", { game: "golf", deals: 1 });
  const { everyone } = await api(`/challenges/${id}/links`);
  await page.goto("./#/bring");
  await page.getByRole("textbox").fill(`https://cards.example/#/take/${everyone}`);
  await press(page, "Open");
  await expect(page.getByRole("heading", { name: "Golf challenge" })).toBeVisible();
  for (const part of [everyone.slice(0, -9), ""]) {
    await page.goto(`./#/take/${part}`);
    await expect(page.getByText("damaged or cut off")).toBeVisible();
  }
  await expectAccessible(page);
});

test("a shared deal that is pasted among the challenges opens as a deal", async ({ page, api }) => {
  const [{ link }] = (await api("/records/read", JSON.stringify({ game: "double-klondike", deal: "24" }))).records;
  await page.goto("./#/challenges");
  await page.getByLabel("Their link").fill(`https://cards.example/#/open/${link}`);
  await page.keyboard.press("Enter");
  const [solve, play] = ["Solve", "Play it"].map((name) => page.getByRole("button", { name }));
  await expect(page.getByRole("heading", { name: "Double Klondike" })).toBeVisible();
  expect((await play.boundingBox()).y).toBe((await solve.boundingBox()).y);
});
