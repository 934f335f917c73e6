/**
 * Times a Spider table in Chromium with the CPU slowed four times, and exits with 1 if a target is missed.
 *
 *     cargo build --release && PATIENCE=target/release/patience node benches/table.js
 *
 * Name "desktop" or "phone", and "load" or "play", to measure only those. All of it takes some minutes.
 */

import { setTimeout as delay } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/browser/support/chromium.js";
import { Server } from "../tests/browser/support/server.js";
import { notePainting, percentile, play, slowDown } from "./meters.js";

const SCREENS = { desktop: { width: 1440, height: 860 }, phone: { width: 390, height: 750 } };
/** Chromium is busy for this long after it opens a window, which is no part of loading a page. */
const NEW_WINDOW_MS = 2000;
const LOADS = 5;

/**
 * A page with nothing cached, signed in and slowed down.
 * @param {import("@playwright/test").Browser} browser
 * @param {Server} server
 * @param {{width: number, height: number}} viewport
 */
async function freshPage(browser, server, viewport) {
  const page = await browser.newPage({ baseURL: server.origin, viewport });
  await page.request.get(server.address);
  await delay(NEW_WINDOW_MS);
  await slowDown(page);
  return page;
}

/**
 * The bytes sent for a page, and the time until the frame that has its cards is painted.
 * @param {import("@playwright/test").Page} page
 * @param {string} address
 */
async function load(page, address) {
  await notePainting(page);
  await page.goto(address);
  const milliseconds = await page.evaluate(() => window.painted);
  await page.waitForLoadState("networkidle");
  const bytes = await page.evaluate(() =>
    performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0),
  );
  await page.close();
  return { milliseconds, kilobytes: bytes / 1000 };
}

/**
 * @param {() => Promise<import("@playwright/test").Page>} open
 * @param {string} address
 */
async function loadOften(open, address) {
  const loads = [];
  for (let run = 0; run < LOADS; run++) loads.push(await load(await open(), address));
  const times = loads.map(({ milliseconds }) => milliseconds);
  return { kilobytes: loads[0].kilobytes, milliseconds: percentile(times, 0.5) };
}

/**
 * @param {() => Promise<import("@playwright/test").Page>} open
 * @returns {Promise<Array<[measure: string, value: number, target: string, isMet: boolean]>>}
 */
async function timeLoading(open) {
  const [table, home] = [await loadOften(open, "/#/play/spider"), await loadOften(open, "/")];
  return [
    ["table, first load (KB)", table.kilobytes, "< 200", table.kilobytes < 200],
    [`playable after (ms, median of ${LOADS})`, table.milliseconds, "< 1500", table.milliseconds < 1500],
    ["home page, first load (KB)", home.kilobytes, "< 121", home.kilobytes < 121],
    [`its first picture after (ms, median of ${LOADS})`, home.milliseconds, "", true],
  ];
}

/** @type {typeof timeLoading} */
async function timePlay(open) {
  const page = await open();
  const { frames, responses } = await play(page);
  await page.close();
  const smooth = (100 * frames.filter((length) => length <= 17).length) / frames.length;
  const [usual, slow] = [percentile(responses, 0.5), percentile(responses, 0.95)];
  return [
    [`frames within 17 ms (% of ${frames.length})`, smooth, ">= 95", smooth >= 95],
    ["a move shows (ms, median)", usual, "< 50", usual < 50],
    [`a move shows (ms, 95% of ${responses.length})`, slow, "< 50", slow < 50],
  ];
}

/**
 * Those of the choices that the command line names, or all of them.
 * @template T
 * @param {Record<string, T>} choices
 */
function asked(choices) {
  const named = Object.entries(choices).filter(([name]) => process.argv.includes(name));
  return named.length ? named : Object.entries(choices);
}

const server = await new Server().start();
const browser = await chromium.launch(launchOptions);
const rows = [];
try {
  for (const [screen, viewport] of asked(SCREENS)) {
    for (const [, time] of asked({ load: timeLoading, play: timePlay })) {
      const results = await time(() => freshPage(browser, server, viewport));
      for (const [measure, value, target, isMet] of results) {
        rows.push({ screen, measure, value: +value.toFixed(1), target, isMet });
      }
    }
  }
} finally {
  await browser.close();
  await server.dispose();
}
console.table(rows);
process.exitCode = rows.every(({ isMet }) => isMet) ? 0 : 1;
