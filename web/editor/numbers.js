import { MOST } from "./schema.js";

/**
 * "1, 3 5-7" as its numbers. None stands for all, and null for text that is no such list.
 * @param {string} text
 */
export function parseNumbers(text) {
  const items = text
    .toLowerCase()
    .replace(/^\s*all\s*$/, "")
    .replace(/(\d)(?:[-–]\s*|\s+[-–]\s+|\s*to\s*)(?=\d)/g, "$1…")
    .split(/[\s,;]+|and/);
  const numbers = [];
  for (const item of items.filter(Boolean)) {
    const [, first, last = first] = /^(-?\d+)(?:…(\d+))?$/.exec(item) ?? [];
    if (!first || Number(last) < Number(first) || Number(last) > MOST || Number(first) < -MOST) return null;
    for (let number = Number(first); number <= Number(last); number++) numbers.push(number);
  }
  return numbers;
}
