/** The words of a rule file, read from its JSON Schema. */

/** @typedef {Record<string, any>} Schema */
/**
 * What a word can be set to. It may take several of these forms.
 * @typedef {object} Word
 * @property {string} about
 * @property {any} usual its value when it is left out, if it then has one
 * @property {Array<string | number>} choices
 * @property {boolean} [isFlag]
 * @property {boolean} [isText]
 * @property {[least: number, most: number]} [range]
 * @property {Word} [items] those of a list
 * @property {Record<string, Word>} [table] its own words
 * @property {Word} [entries] those of a table whose keys are names
 */

/** No pile, and no kind of pile, numbers more. */
export const MOST = 256;
/** Those of every family that change play. The rest name the game, or offer choices. */
const SHARED = ["pack", "thoughtful"];

/**
 * @param {Schema} schema
 * @param {string} family
 * @returns {Record<string, Word>}
 */
export function wordsOf(schema, family) {
  /** @type {Schema[]} */
  const families = schema.anyOf;
  const own = families.find(({ properties }) => properties.family.const === family)?.properties ?? {};
  const keys = Object.keys(own).filter((key) => !(key in schema.properties));
  return Object.fromEntries([
    ...SHARED.map((key) => [key, wordOf(schema.properties[key])]),
    ...keys.map((key) => [key, wordOf(own[key])]),
  ]);
}

/**
 * @param {Schema} schema
 * @returns {Word}
 */
function wordOf(schema) {
  /** @type {Word} */
  const word = { about: aboutOf(schema), usual: schema.default ?? undefined, choices: [] };
  for (const form of formsOf(schema)) {
    const types = [form.type].flat();
    /** @type {any[]} */
    const values = ("const" in form ? [form.const] : (form.enum ?? [])).filter((/** @type {any} */ v) => v !== null);
    if (values.includes(true) || types.includes("boolean")) word.isFlag = true;
    else if (values.length) word.choices.push(...values);
    else if (types.includes("integer")) word.range = [form.minimum ?? -MOST, Math.min(form.maximum ?? MOST, MOST)];
    else if (types.includes("string")) word.isText = true;
    else if (types.includes("array")) word.items = wordOf(form.items);
    else if (form.properties) word.table = mapValues(form.properties, wordOf);
    else if (form.additionalProperties) word.entries = wordOf(form.additionalProperties);
  }
  return word;
}

/**
 * @param {Schema} schema
 * @returns {Schema[]}
 */
function formsOf(schema) {
  return (schema.oneOf ?? schema.anyOf)?.flatMap(formsOf) ?? [schema];
}

/** @param {Schema} schema */
function aboutOf(schema) {
  return (schema.description ?? "").replaceAll("\n", " ").replaceAll("`", "");
}

/**
 * @template From, To
 * @param {Record<string, From>} table
 * @param {(value: From) => To} change
 * @returns {Record<string, To>}
 */
function mapValues(table, change) {
  return Object.fromEntries(Object.entries(table).map(([key, value]) => [key, change(value)]));
}

/**
 * Each word that holds no other words by name, under its dotted key.
 * @param {Record<string, Word>} words
 * @returns {Array<[key: string, word: Word]>}
 */
export function leavesOf(words, prefix = "") {
  return Object.entries(words).flatMap(([name, word]) =>
    word.table && formsIn(word).length === 1 ? leavesOf(word.table, `${prefix}${name}.`) : [[prefix + name, word]],
  );
}

/** @typedef {"choice" | "flag" | "number" | "text" | "list" | "table" | "entries"} Form */

/**
 * @param {Word} word
 * @returns {Form[]}
 */
export function formsIn({ choices, isFlag, range, isText, items, table, entries }) {
  const has = { choice: choices.length, flag: isFlag, number: range, text: isText, list: items, table, entries };
  return /** @type {Form[]} */ (Object.entries(has).flatMap(([form, present]) => (present ? [form] : [])));
}

/**
 * @param {Word} word
 * @param {unknown} value
 * @returns {Form}
 */
export function formOf(word, value) {
  if (Array.isArray(value)) return "list";
  if (typeof value === "object") return word.table ? "table" : "entries";
  if (value === undefined || word.choices.some((choice) => choice === value)) return "choice";
  return typeof value === "number" ? "number" : word.isFlag ? "flag" : "text";
}

/**
 * A value to begin with.
 * @param {Word} word
 * @param {Form} [form]
 */
export function firstValue(word, form = formsIn(word)[0]) {
  if (word.usual !== undefined && formOf(word, word.usual) === form) return structuredClone(word.usual);
  const number = Math.max(word.range?.[0] ?? 1, 1);
  return { choice: word.choices[0], flag: false, number, text: "", list: [], table: {}, entries: {} }[form];
}
