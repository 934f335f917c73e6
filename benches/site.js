/**
 * Measures the site in Chromium, and exits with 1 if a target is missed.
 *
 *     ./site && cargo build --release && PATIENCE_SITE=target/site PATIENCE=target/release/patience node benches/site.js
 *
 * Name some of "first", "later", "moves", "solver" and "memory" to measure only those. Memory is read from Linux's /proc.
 */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { Device, installed } from "../tests/browser/support/device.js";
import { GAMES, PHONE } from "../tests/browser/support/fixtures.js";
import { BINARY } from "../tests/browser/support/server.js";
import { SITE, Site } from "../tests/browser/support/site.js";
import { Table } from "../tests/browser/support/table.js";
import { notePainting, percentile, play, SLOWDOWN, slowDown } from "./meters.js";

const VISITS = 5;
const NODES_A_DEAL = 1_000_000;
/** Each game gets about this much of the command's time, and the best of its runs counts. */
const MS_A_GAME = 300;
const RUNS = 3;
const MOST_DEALS = 20_000;
const HARD_DEALS = [
  { game: "forty-thieves", deal: "1" },
  { game: "spider", deal: "2", rules: { suits: 4 } },
  { game: "klondike", deal: "1" },
];

/** @typedef {[measure: string, value: number, most: number]} Row */
/** @typedef {(site: Site, device: Device) => Promise<Row[]>} Measure */

/** @type {Measure} */
async function first(site, device) {
  const page = await device.start();
  await slowDown(page);
  const sizeOf = async (names) => {
    const files = await Promise.all(names.map((name) => site.read(name).catch(() => "")));
    return files.reduce((sum, file) => sum + gzipSync(file).length, 0) / 1000;
  };
  // The table asks for the solver once it is drawn, and does not wait for it: here it never comes.
  await device.context.route(/solver-|service-worker/, () => {});
  await page.goto("./");
  await page.getByRole("link", { name: "Klondike", exact: true }).waitFor();
  const home = await sizeOf(site.asked.filter((name) => !name.endsWith(".bin")));
  await page.getByRole("link", { name: "Klondike", exact: true }).click();
  const table = Object.assign(new Table(page), { game: "klondike" });
  await table.rest();
  await table.playByMouse("draw");
  return [
    ["first visit, until the home page shows (KB)", home, Infinity],
    ["first visit, until a move is stored (KB)", await sizeOf(site.asked), 1300],
  ];
}

/** @type {Measure} */
async function later(site, device) {
  const page = await device.start();
  await new Table(page).open("klondike", { moves: ["draw"] });
  await installed(page);
  site.stop();
  const times = { slowed: [], full: [] };
  for (let visit = 0; visit < 2 * VISITS; visit++) {
    await device.context.close();
    const page = await device.start({ offline: true });
    // Chromium is busy for a while after it starts, which is no part of loading a page.
    await page.waitForTimeout(2000);
    if (visit % 2) await slowDown(page);
    await notePainting(page);
    await page.goto("./#/play/klondike");
    times[visit % 2 ? "slowed" : "full"].push(await page.evaluate(() => window.painted));
  }
  return [
    [`later visit offline, playable after (ms, median of ${VISITS})`, percentile(times.slowed, 0.5), 1000],
    ["the same at full speed", percentile(times.full, 0.5), Infinity],
  ];
}

/** In the table's Worker: marks each reply with its time, since a busy page hears of it late. */
function timeReplies() {
  const post = postMessage;
  self.postMessage = (message) => post({ ...message, at: performance.timeOrigin + performance.now() });
}

/** In the page: notes the time from each release to the Worker's reply, and the Worker's part of that. */
function timeStoring() {
  window.stored = [];
  let released = 0;
  addEventListener("pointerup", ({ timeStamp }) => {
    released = timeStamp;
  });
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    if (message.body?.includes?.('"type":"move"')) {
      const sent = performance.now();
      this.addEventListener("message", function note({ data }) {
        if (data.id !== message.id) return;
        const replied = data.at - performance.timeOrigin;
        window.stored.push({ whole: replied - released, worker: replied - sent });
        this.removeEventListener("message", note);
      });
    }
    postMessage.call(this, message);
  };
}

/** @type {Measure} */
async function moves(site, device) {
  const { read } = site;
  site.read = async (name) => (/^table-.*js$/.test(name) ? `(${timeReplies})();${await read(name)}` : read(name));
  // The altered Worker would fail each try at installing.
  const page = await device.start({ viewport: PHONE.viewport, serviceWorkers: "block" });
  await page.addInitScript(timeStoring);
  await slowDown(page);
  const { responses } = await play(page);
  const stored = await page.evaluate(() => window.stored);
  const slowest = (time) => percentile(stored.map(time), 0.95);
  return [
    ["a move shows (ms, median)", percentile(responses, 0.5), Infinity],
    [`a move shows (ms, 95% of ${responses.length})`, percentile(responses, 0.95), 50],
    [`a move is stored (ms, 95% of ${stored.length})`, slowest(({ whole }) => whole), 100],
    // Chromium slows a page and not its Workers.
    [
      "the same if the Worker and disk were slowed too",
      slowest(({ whole, worker }) => whole + (SLOWDOWN - 1) * worker),
      Infinity,
    ],
  ];
}

/**
 * @param {string} game
 * @param {number} deals
 */
function solveNatively(game, deals) {
  const args = ["solve", game, `1..${deals}`, "--node-limit", `${NODES_A_DEAL}`, "--jobs", "1", "--json"];
  const lines = execFileSync(BINARY, args, { encoding: "utf8", maxBuffer: Infinity }).trim().split("\n");
  return lines.map((line) => JSON.parse(line)).map(({ verdict, nodes, cpu_ms }) => [verdict, nodes, cpu_ms]);
}

/** @type {Measure} */
async function solver(site, device) {
  site.read = (name) => (name === "index.html" ? Promise.resolve("<p>") : readFile(`${SITE}-modules/${name}`));
  const page = await device.start();
  await page.goto("./");
  const module = await page.evaluateHandle(async () => {
    const { default: load, solve } = await import("./solver.js");
    await load({ module_or_path: "solver_bg.wasm" });
    return { solve };
  });
  const devtools = await device.context.newCDPSession(page);
  await devtools.send("Performance.enable");
  const processorMs = async () =>
    1000 * (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  // The command gives processor time, and a page has only a clock, so its times are scaled by its share of a core.
  const solveInPage = async (game, deals) => {
    const before = await processorMs();
    const run = await module.evaluateHandle(
      ({ solve }, args) => {
        const began = performance.now();
        return { text: solve(...args), taken: performance.now() - began };
      },
      [game, deals, NODES_A_DEAL],
    );
    const [used, { text, taken }] = [(await processorMs()) - before, await run.jsonValue()];
    const lines = text.trim().split("\n");
    return lines.map((line) => line.split(" ")).map(([verdict, nodes, ms]) => [verdict, nodes, (ms * used) / taken]);
  };
  const time = (run) => run.reduce((sum, [, , milliseconds]) => sum + milliseconds, 0);
  const named = GAMES.filter((game) => process.argv.includes(game));
  const rows = [];
  let differences = 0;
  for (const game of named.length ? named : GAMES) {
    let deals = 10;
    while (deals < MOST_DEALS && time(solveNatively(game, deals)) < MS_A_GAME / 2) deals *= 2;
    const [native, inPage] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      native.push(solveNatively(game, deals));
      inPage.push(await solveInPage(game, deals));
    }
    differences += native[0].filter(
      (deal, index) => `${deal.slice(0, 2)}` !== `${inPage[0][index].slice(0, 2)}`,
    ).length;
    const ratio = Math.min(...inPage.map(time)) / Math.min(...native.map(time));
    rows.push([`${game}, ${deals} deals: times the command's time`, ratio, 2]);
  }
  return [...rows, ["deals whose verdict or count of nodes differs", differences, 0]];
}

/** @type {Measure} */
async function memory(_, device) {
  const page = await device.start();
  const table = Object.assign(new Table(page), { game: "spider" });
  await table.show();
  for (const record of HARD_DEALS) {
    const [{ link }] = (await table.api("/records/read", JSON.stringify(record))).records;
    await table.api("/records/solve", { link, step: 0 });
  }
  const read = ({ id }, field) => readFileSync(`/proc/${id}/status`, "utf8").match(`${field}:\\s*(\\d+)`)[1] / 1024;
  const tabs = (await device.processes()).filter(({ type }) => type === "renderer");
  const [tab] = tabs.toSorted((one, other) => read(other, "VmHWM") - read(one, "VmHWM"));
  return [
    [
      "the tab's own memory at its largest, in the longest searches (MiB)",
      read(tab, "VmHWM") - read(tab, "RssFile"),
      300,
    ],
    ["the same with Chromium's program, which all tabs share", read(tab, "VmHWM"), Infinity],
  ];
}

const measures = [first, later, moves, solver, memory];
const named = measures.filter(({ name }) => process.argv.includes(name));
const rows = [];
for (const measure of named.length ? named : measures) {
  const site = await new Site().start();
  const device = new Device(site, {});
  try {
    rows.push(...(await measure(site, device)));
  } finally {
    await device.dispose();
    site.dispose();
  }
}
console.table(
  rows.map(([measure, value, most]) => ({ measure, value: +value.toFixed(2), most, isMet: value <= most })),
);
process.exitCode = rows.every(([, value, most]) => value <= most) ? 0 : 1;
