/** Timing a page in Chromium, for the server's benchmark and the site's. */

import { setTimeout as delay } from "node:timers/promises";
import { Table } from "../tests/browser/support/table.js";

export const SLOWDOWN = 4;
const DEALS = 4;
const MOVES_A_DEAL = 4;
const STEPS_A_DRAG = 30;
/** How long a finger rests on what it taps. */
const TAP_MS = 60;

/**
 * @param {number[]} values
 * @param {number} share
 */
export function percentile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];
}

/** @param {import("@playwright/test").Page} page */
export async function slowDown(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
}

/**
 * From the next load on, `window.painted` gives the time at which the frame with the first cards was painted.
 * @param {import("@playwright/test").Page} page
 */
export async function notePainting(page) {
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
export async function play(page) {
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
  return readings;
}
