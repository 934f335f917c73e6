/**
 * Times a Spider table in Chromium with the CPU slowed four times, and exits with 1 if a target is missed.
 *
 *     cargo build --release && PATIENCE=target/release/patience node benches/table.js
 *
 * Name "desktop" or "phone", and "load" or "play", to measure only those.
 */

import { setTimeout as delay } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { launchOptions } from "../tests/browser/support/chromium.js";
import { Server } from "../tests/browser/support/server.js";
import { Table } from "../tests/browser/support/table.js";

const SLOWDOWN = 4;
const SCREENS = { desktop: { width: 1440, height: 860 }, phone: { width: 390, height: 750 } };
/** Chromium is busy for this long after it opens a window, which is no part of loading a page. */
const NEW_WINDOW_MS = 2000;
const LOADS = 5;
const DEALS = 4;
const MOVES_A_DEAL = 4;
const STEPS_A_DRAG = 30;
/** How long a finger rests on what it taps. */
const TAP_MS = 60;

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
  await delay(NEW_WINDOW_MS);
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
      const watcher = new MutationObserver(() => {
        if (!document.querySelector(".card")) return;
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      });
      watcher.observe(document, { childList: true, subtree: true });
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

/**
 * In the page: notes each frame's length from a press until the cards lie still, and how long each release
 * takes to show. It waits on events, since polling would itself take up much of a slowed frame.
 */
function startMeters() {
  const LEAST_REPORTED_MS = 16;
  const board = document.querySelector(".board");
  const frames = [];
  /** By the time of the release. The browser reports when the frame after it reached the screen. */
  const responses = new Map();
  addEventListener("pointerup", ({ timeStamp }) => responses.set(timeStamp, LEAST_REPORTED_MS));
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntriesByName("pointerup")) responses.set(startTime, duration);
  }).observe({ type: "event", durationThreshold: LEAST_REPORTED_MS });

  let isMoving = false;
  let last = null;
  const frame = (now) => {
    if (last !== null) frames.push(now - last);
    last = isMoving ? now : null;
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);

  const next = (...types) =>
    Promise.race(types.map((type) => new Promise((heard) => addEventListener(type, heard, { once: true }))));
  const changed = () =>
    new Promise((resolve) => new MutationObserver(resolve).observe(board, { attributeFilter: ["data-resting"] }));
  async function watchGesture() {
    await next("pointerdown", "keydown");
    isMoving = true;
    await next("pointerup", "keyup");
    while (!board.hasAttribute("data-resting")) await changed();
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
    isMoving = false;
  }
  return { frames, responses, watchGesture };
}

/**
 * Works out a move's gesture beforehand, so that finding the cards is not timed.
 * @param {Table} table
 * @param {string} move
 */
async function gestureFor(table, move) {
  const { mouse } = table.page;
  const { from, to } = await table.ends(move);
  const [start, end] = [await table.corner(from), to && (await table.corner(to))];
  await mouse.move(start.x, start.y);
  return async () => {
    await mouse.down();
    if (end) await mouse.move(end.x, end.y + end.height / 2, { steps: STEPS_A_DRAG });
    else await delay(TAP_MS);
    await mouse.up();
  };
}

/**
 * Deals, drags and deals rounds from the stock.
 * @param {import("@playwright/test").Page} page
 */
async function play(page) {
  const table = new Table(page);
  await table.open("spider");
  const meters = await page.evaluateHandle(startMeters);
  const time = async (gesture) => {
    const watch = await meters.evaluateHandle(({ watchGesture }) => ({ ended: watchGesture() }));
    const ended = watch.evaluate(({ ended }) => ended);
    await delay(TAP_MS);
    await gesture();
    await ended;
  };
  for (let deal = 0; deal < DEALS; deal++) {
    await time(() => page.keyboard.press("n"));
    for (let turn = 0; turn < 2 * MOVES_A_DEAL; turn++) {
      const { offers } = (await table.view()).board;
      const offer = offers.find(({ draws }) => draws === (turn % 2 === 1)) ?? offers[0];
      await time(await gestureFor(table, offer.move));
    }
  }
  const readings = await meters.evaluate(({ frames, responses }) => ({ frames, responses: [...responses.values()] }));
  await page.close();
  return readings;
}

/**
 * @param {() => Promise<import("@playwright/test").Page>} open
 * @returns {Promise<Array<[measure: string, value: number, target: string, isMet: boolean]>>}
 */
async function timeLoading(open) {
  const loads = [];
  for (let run = 0; run < LOADS; run++) loads.push(await load(await open(), "/#/play/spider"));
  const [{ kilobytes }] = loads;
  const home = await load(await open(), "/");
  const times = loads.map(({ milliseconds }) => milliseconds);
  const playable = percentile(times, 0.5);
  return [
    ["table, first load (KB)", kilobytes, "< 200", kilobytes < 200],
    ["home page, first load (KB)", home.kilobytes, "< 200", home.kilobytes < 200],
    [`playable after (ms, median of ${LOADS})`, playable, "< 1500", playable < 1500],
  ];
}

/** @type {typeof timeLoading} */
async function timePlay(open) {
  const { frames, responses } = await play(await open());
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
