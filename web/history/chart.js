/** How often each score was reached, as bars that a screen reader reads as a list. */

import { h } from "../dom.js";
import { capitalised, counted } from "../text.js";

/** @typedef {{score: number, count: number}} Tally */
/** @typedef {{from: number, to: number, count: number}} Bar */

/** A pack's worth, so that each number of piles or cards has a bar of its own. */
const MOST_SINGLE_SCORES = 53;
const MOST_RANGES = 16;
const FEWEST_BARS = 8;
/** The digits that fit along the axis on a phone. */
const AXIS_DIGITS = 28;
/** Past this many bars there is room for the tallest one's count alone. */
const MOST_COUNTED_BARS = 26;

/**
 * The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
 * @param {number} least
 */
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, least)));
  return power * ([1, 2, 5].find((step) => step * power >= least) ?? 10);
}

/**
 * Shares scores among bars of equal width, with none left out between the lowest and the highest.
 * @param {Tally[]} tallies at least one
 * @returns {Bar[]}
 */
export function barsFor(tallies) {
  const scores = tallies.map(({ score }) => score);
  const [lowest, highest] = [Math.min(...scores), Math.max(...scores)];
  const span = highest - lowest + 1;
  const width = span <= MOST_SINGLE_SCORES ? 1 : roundStep(span / MOST_RANGES);
  // Spare bars go below the scores where they can, since a win's score may be the highest that there is.
  const start = Math.min(lowest, Math.max(1, highest - FEWEST_BARS + 1));
  const first = Math.floor(start / width) * width;
  const length = Math.max(FEWEST_BARS, Math.floor((highest - first) / width) + 1);
  const bars = Array.from({ length }, (_, index) => {
    const from = first + index * width;
    return { from, to: from + width - 1, count: 0 };
  });
  for (const { score, count } of tallies) bars[Math.floor((score - first) / width)].count += count;
  return bars;
}

/**
 * @param {Tally[]} tallies at least one
 * @param {string} unit what a score counts, such as "piles"
 * @param {number | null} best the score to pick out
 */
export function scoreChart(tallies, unit, best) {
  const bars = barsFor(tallies);
  const tallest = Math.max(...bars.map(({ count }) => count));
  const digits = Math.max(...bars.map(({ from }) => String(from).length));
  const labelEvery = Math.ceil((bars.length * digits) / AXIS_DIGITS);

  const items = bars.map(({ from, to, count }, index) => {
    const words = `${from === to ? from : `${from} to ${to}`}: ${counted(count, "game")}`;
    const showsCount = count === tallest || (count > 0 && bars.length <= MOST_COUNTED_BARS);
    const column = h("span", { class: "bar", "aria-hidden": "true", "data-count": showsCount && count });
    column.style.height = `${(100 * count) / tallest}%`;
    return h(
      "li",
      { class: best !== null && from <= best && best <= to && "best", title: words, "aria-hidden": !count && "true" },
      h("span", { class: "visually-hidden" }, words),
      column,
      index % labelEvery === 0 && h("span", { class: "tick", "aria-hidden": "true" }, String(from)),
    );
  });
  return h(
    "figure",
    { class: "chart" },
    h("figcaption", {}, `${capitalised(unit)} at the end, and how often`),
    h("ol", { class: bars[0].to > bars[0].from && "ranges" }, items),
  );
}
