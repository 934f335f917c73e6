/**
 * Times a Spider table in Chromium with the CPU slowed four times, and exits with 1 if a target is missed.
 *
 *     cargo build --release && PATIENCE=target/release/patience node benches/table.js
 */

import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/browser/support/chromium.js";
import { Server } from "../tests/browser/support/server.js";
import { Table } from "../tests/browser/support/table.js";

const SLOWDOWN = 4;
const SCREENS = { desktop: { width: 1440, height: 860 }, phone: { width: 390, height: 750 } };
const LOADS = 5;
const DEALS = 4;
const MOVES_A_DEAL = 4;
const STEPS_A_DRAG = 30;

/**
 * @param {number[]} values
 * @param {number} share
 */
function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/**
 * A page with nothing cached, signed in and slowed down.
 * @param {import("@playwright/test").Browser} browser
 * @param {Server} server
 * @param {{width: number, height: number}} viewport
 */
async function freshPage(browser, server, viewport) {
  const page = await browser.newPage({ baseURL: server.origin, viewport });
  await page.request.get(server.address);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  return page;
}

/**
 * The bytes sent for a page, and the time until the frame that has its cards is painted.
 * @param {import("@playwright/test").Page} page
 * @param {string} address
 */
async function load(page, address) {
  await page.addInitScript(() => {
    window.painted = new Promise((resolve) => {
      const look = () =>
        document.querySelector(".card") ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
      look();
    });
  });
  await page.goto(address);
  const milliseconds = await page.evaluate(() => window.painted);
  await page.waitForLoadState("networkidle");
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
  );
  await page.close();
  return { milliseconds, kilobytes: bytes / 1000 };
}

/** In the page: notes each frame's length while cards move, and how long each release takes to show. */
function startMeters() {
  const meters = { frames: [], responses: [] };
  let last = null;
  const frame = (now) => {
    if (last !== null) meters.frames.push(now - last);
    last = document.querySelector(".held") || document.getAnimations().length ? now : null;
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
  const painted = (start) => setTimeout(() => meters.responses.push(performance.now() - start));
  document.querySelector(".board").addEventListener("pointerup", ({ timeStamp }) => {
    requestAnimationFrame(() => painted(timeStamp));
  });
  return meters;
}

/**
 * @param {Table} table
 * @param {string} move
 */
async function dragSlowly(table, move) {
  const { from, to } = await table.ends(move);
  const [start, end] = [await table.corner(from), await table.corner(to)];
  await table.page.mouse.move(start.x, start.y);
  await table.page.mouse.down();
  await table.page.mouse.move(end.x, end.y + end.height / 2, { steps: STEPS_A_DRAG });
  await table.page.mouse.up();
}

/**
 * Deals, drags and deals rounds from the stock.
 * @param {import("@playwright/test").Page} page
 */
async function play(page) {
  const table = new Table(page);
  await table.open("spider");
  const meters = await page.evaluateHandle(startMeters);
  for (let deal = 0; deal < DEALS; deal++) {
    await page.keyboard.press("n");
    await table.rest();
    for (let turn = 0; turn < 2 * MOVES_A_DEAL; turn++) {
      const { offers } = (await table.view()).board;
      const offer = offers.find(({ draws }) => draws === (turn % 2 === 1)) ?? offers[0];
      await (offer.draws ? table.click(table.top("s")) : dragSlowly(table, offer.move));
      await table.rest();
    }
  }
  const readings = await meters.jsonValue();
  await page.close();
  return readings;
}

const server = await new Server().start();
const browser = await chromium.launch(launchOptions);
const rows = [];
try {
  for (const [screen, viewport] of Object.entries(SCREENS)) {
    const note = (measure, value, target, isMet) =>
      rows.push({ screen, measure, value: +value.toFixed(1), target, isMet });
    const loads = [];
    for (let run = 0; run < LOADS; run++)
      loads.push(await load(await freshPage(browser, server, viewport), "/#/play/spider"));
    const home = await load(await freshPage(browser, server, viewport), "/");
    const playable = percentile(
      loads.map(({ milliseconds }) => milliseconds),
      0.5,
    );
    const { frames, responses } = await play(await freshPage(browser, server, viewport));
    const smooth = (100 * frames.filter((length) => length <= 17).length) / frames.length;
    const response = percentile(responses, 0.95);
    note("table, first load (KB)", loads[0].kilobytes, "< 200", loads[0].kilobytes < 200);
    note("home page, first load (KB)", home.kilobytes, "< 200", home.kilobytes < 200);
    note(`playable after (ms, median of ${LOADS})`, playable, "< 1000", playable < 1000);
    note(`frames within 17 ms (% of ${frames.length})`, smooth, ">= 95", smooth >= 95);
    note(`a move shows (ms, 95% of ${responses.length})`, response, "< 50", response < 50);
  }
} finally {
  await browser.close();
  await server.dispose();
}
console.table(rows);
process.exitCode = rows.every(({ isMet }) => isMet) ? 0 : 1;
