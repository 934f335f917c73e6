import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "@playwright/test";

const WEB = new URL("../../web/", import.meta.url);

/** Each folder imports only from those before it. The first is the top of web/. */
const FOLDERS =
  ". cards board dialogs learn play history coach daily solo home atlas editor bring matches challenges".split(" ");

/** What only the site has is bundled, and stands on top of the page. */
const isOfThePage = (path) => !path.startsWith("site/");
const files = readdirSync(WEB, { recursive: true })
  .map((path) => path.replaceAll("\\", "/"))
  .filter(isOfThePage);
const sources = new Map(
  files.filter((path) => path.endsWith(".js")).map((path) => [path, readFileSync(new URL(path, WEB), "utf8")]),
);

function imports(path, pattern) {
  return [...sources.get(path).matchAll(pattern)].map(([, address]) => posix.join(posix.dirname(path), address));
}

const atOnce = (path) => imports(path, /^import (?:[^";]* from )?"(.+)";/gm);
const later = (path) => imports(path, /(?:await |=> )import\("(.+?)"\)/g);
const stylesOf = (path) => imports(path, /loadStyles\(new URL\("(.+?)"/g);

test("the page's folders import in one direction, and every module is used", () => {
  const level = (path) => FOLDERS.indexOf(path.includes("/") ? path.split("/")[0] : ".");
  const links = [...sources.keys()].flatMap((from) => [...atOnce(from), ...later(from)].map((to) => [from, to]));
  expect(links.filter(([from, to]) => from !== "main.js" && level(to) > level(from))).toEqual([]);
  expect(new Set(["main.js", ...links.map(([, to]) => to)])).toEqual(new Set(sources.keys()));
});

test("a module that loads when it is wanted goes through `later`", () => {
  const bare = /(?<!later\(\(\) => )\bimport\("/;
  const code = (path) => sources.get(path).replace(/\/\*\*.*?\*\//gs, "");
  expect([...sources.keys()].filter((path) => bare.test(code(path)))).toEqual([]);
});

const INDEX = new URL("index.html", WEB);

/** A module, all that it imports, and their style sheets. */
function filesOf(module) {
  const needed = new Set([module]);
  for (const path of needed) for (const next of atOnce(path)) needed.add(next);
  return [...needed, ...[...needed].flatMap(stylesOf)].sort();
}

function preloadOf(path) {
  return `<link rel=${path.endsWith(".css") ? '"preload" as="style"' : '"modulepreload"'} href="/${path}">`;
}

test("index.html preloads what the home page and a table import; UPDATE_SNAPSHOTS=1 rewrites the lists", () => {
  const [main, home, table] = ["main.js", "home/page.js", "solo/page.js"].map(filesOf);
  expect([home, table].map((files) => files.includes("play/pointer.js"))).toEqual([false, true]);
  const shared = new Set([...main, ...home.filter((path) => table.includes(path))]);
  const lines = [...shared]
    .filter((path) => !["main.js", "preload.js"].includes(path))
    .sort()
    .map(preloadOf);
  for (const [part, files] of Object.entries({ home, table })) {
    const own = files.filter((path) => !shared.has(path)).map((path) => `  ${preloadOf(path)}`);
    lines.push(`<template id="${part}-files">`, ...own, "</template>");
  }
  const others = readFileSync(INDEX, "utf8").replace(/^.*(preload"|<\/?template).*\n/gm, "");
  const current = others.replace("  </head>", `${lines.map((line) => `    ${line}\n`).join("")}  </head>`);
  if (process.env.UPDATE_SNAPSHOTS) writeFileSync(INDEX, current);
  expect(readFileSync(INDEX, "utf8")).toBe(current);
});

test("each style sheet is linked by index.html or loaded by one module", () => {
  const linked = [...readFileSync(INDEX, "utf8").matchAll(/"stylesheet" href="\/(.+?)"/g)].map(([, path]) => path);
  const loaded = [...sources.keys()].flatMap(stylesOf);
  expect([...linked, ...loaded].sort()).toEqual(files.filter((path) => path.endsWith(".css")).sort());
});
