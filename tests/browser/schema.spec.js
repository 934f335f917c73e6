import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import Ajv from "ajv";
import { parse } from "smol-toml";

const ROOT = new URL("../../", import.meta.url);
const read = (path) => readFileSync(new URL(path, ROOT), "utf8");
const SCHEMA = JSON.parse(read("docs/rule-file.schema.json"));
const validate = new Ajv({ allowUnionTypes: true, strictTypes: false }).compile(SCHEMA);
const accepts = (text) => validate(parse(text));

test("the schema accepts every built-in game", () => {
  const files = readdirSync(new URL("games", ROOT), { recursive: true }).filter((file) => file.endsWith(".toml"));
  expect(files.length).toBeGreaterThan(30);
  expect(files.filter((file) => !accepts(read(`games/${file}`)))).toEqual([]);
});

test("the schema takes what a variant may say, and refuses mistakes", () => {
  const variant = 'title = "Mine"\nparent = "klondike"\n';
  for (const words of [
    'timed = "yes"',
    "rules.draw = 1",
    "house-rules.draw = false",
    "house-rules.draw.values = [2]",
  ]) {
    expect(accepts(variant + words), words).toBe(true);
  }
  for (const words of [
    "cels = 2",
    'tableau.build = "color"',
    "pack.decks = 5",
    "house-rules.draw = true",
    "version = 2",
  ]) {
    expect(accepts(variant + words), words).toBe(false);
  }
  expect(accepts('title = "Mine"\nfamily = "chaining"\ncells = 2')).toBe(false);
  expect(accepts('title = "Mine"')).toBe(false);
});
