import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./support/fixtures.js";

const WEB = new URL("../../web/", import.meta.url);

test("the style sheets keep to what Safari 16.4 reads", () => {
  const sheets = readdirSync(WEB, { recursive: true }).filter((path) => path.endsWith(".css"));
  const nested = /^ *[^@\s][^{};]*\{[^{}]*\{/m;
  const newer = /light-dark\(|@scope|@starting-style|\(from |\blinear\(|:popover-open/;
  const faulty = sheets.filter((path) => {
    const rules = readFileSync(new URL(path, WEB), "utf8").replace(/\/\*.*?\*\//gs, "");
    return newer.test(rules) || nested.test(rules.replace(/@(media|supports|container|keyframes)[^{]*\{/g, "@;"));
  });
  expect(sheets.length).toBeGreaterThan(10);
  expect(faulty).toEqual([]);
});

test("the page works without the functions that came after Safari 16.4", async ({ page, table }) => {
  await page.addInitScript(() => {
    delete AbortSignal.any;
    delete Map.groupBy;
    delete Object.groupBy;
    delete Promise.withResolvers;
    delete URL.canParse;
    delete window.requestIdleCallback;
    delete Element.prototype.checkVisibility;
  });
  await table.open("klondike");
  await table.playByMouse("draw");
  await expect(page.locator(".status")).toContainText(/winnable/i);
  await page.goto("/#/enter/freecell");
  await expect(page.getByRole("group", { name: "The pack" }).getByRole("button")).toHaveCount(52);
  await page.goto("/#/invent/golf");
  await expect(page.locator(".card").first()).toBeVisible();
});

test("a theme that is chosen outranks the system's", async ({ page, table }) => {
  const papers = { light: "rgb(247, 241, 229)", dark: "rgb(25, 23, 21)" };
  for (const theme of ["system", "light", "dark"]) {
    await table.open("golf", { settings: { theme } });
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      await expect(page.locator("body")).toHaveCSS("background-color", papers[theme] ?? papers[colorScheme]);
    }
  }
});

test("an older browser is told so, and no other", async ({ page }) => {
  const warning = page.getByText("This browser is too old");
  await page.goto("/");
  await expect(page.getByRole("heading", { name: "Patience" })).toBeVisible();
  await expect(warning).toBeHidden();
  const body = readFileSync(new URL("styles/base.css", WEB), "utf8").replace("1lh", "1unknown");
  await page.route("**/base.css", (route) => route.fulfill({ body, contentType: "text/css" }));
  await page.reload();
  await expect(warning).toBeVisible();
});

test("a dialog or a page that is asked for while the server restarts opens when it is back", async ({
  page,
  table,
  server,
}) => {
  await table.open("golf");
  for (const [command, opened] of [
    ["Rules", page.getByRole("dialog")],
    ["Statistics", page.getByRole("link", { name: "History of all games" })],
  ]) {
    await server.stop();
    await table.command(command);
    await expect(page.getByRole("alert")).toContainText("The server is not answering");
    await server.start();
    await expect(opened).toBeVisible();
    await page.keyboard.press("Escape");
  }
});

test("a tab left open across an upgrade starts again before it loads a new module", async ({ page, table }) => {
  await table.open("golf", { moves: ["draw"] });
  await page.route("**/index.html", (route) => route.fulfill({ headers: { etag: '"newer"' } }));
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await Promise.all([page.waitForEvent("load"), table.command("Rules")]);
  expect(asked.filter((url) => url.includes("how-to-play"))).toEqual([]);
  await table.rest();
  await table.expectInStep();
  await table.command("Rules");
  await expect(page.getByRole("dialog")).toBeVisible();
});

test("a part that does not load is explained in plain words", async ({ page, table }) => {
  await table.open("golf");
  await page.route("**/learn.css", (route) => route.abort());
  await table.command("Rules");
  await expect(table.toast).toContainText("Part of the page did not load");
});
