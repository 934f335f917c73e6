/**
 * What the court figures share. A head is drawn about the middle of its face, looking left; a held
 * thing about the fist that holds it; clothes on the card itself, open where the halves meet.
 */

/**
 * One shape: its paint, a class of courts.css, and its path.
 *
 * @typedef {[paint: string, path: string]} Shape
 */

/**
 * @typedef {object} Figure
 * @property {"left" | "right"} looks
 * @property {string} colouring Classes of courts.css that set the skin and the hair.
 * @property {Shape[]} [behind] Hair or a veil, falling behind the shoulders.
 * @property {Shape[]} clothes
 * @property {Shape[]} [emblem] Drawn once, over the join.
 * @property {Shape[]} head
 * @property {Shape[]} holds
 */

/**
 * Circles of one radius, as a path.
 *
 * @param {number} radius
 * @param {...[x: number, y: number]} centres
 */
export function discs(radius, ...centres) {
  const arc = `a${radius} ${radius} 0 0 0`;
  return centres.map(([x, y]) => `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0z`).join("");
}

/**
 * A flower head of round petals, as a path.
 *
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {number} petals
 */
export function rosette(x, y, radius, petals) {
  const corners = Array.from({ length: petals + 1 }, (_, petal) => {
    const angle = ((petal + 0.5) * 2 * Math.PI) / petals;
    return `${(x + radius * Math.sin(angle)).toFixed(1)} ${(y - radius * Math.cos(angle)).toFixed(1)}`;
  });
  return `M${corners.join("A1 1 0 0 1 ")}z`;
}

/** @type {Shape[]} */
export const FACE = [
  ["skin", "M-8.5-11h17V1C8.5 8 3 12.5-1.5 12.5-5.5 12.5-8.5 7-8.5 1z"],
  ["blush", discs(2.1, [4.2, 2.8]) + discs(1.3, [-6.4, 2.8])],
  ["white fine", "M-7.3-2.2q2-2 4 0-2 1.5-4 0zm7.8 0q2.4-2.2 4.8 0-2.4 1.6-4.8 0z"],
  ["ink", discs(0.95, [-5.6, -2.4], [2.4, -2.4])],
  ["line", "M-7.4-5.1q2.8-1.7 4.8.2.7 3.7-1 7.7 1.2.9 2.8.3M.3-5q2.8-1.9 5.6 0"],
];

/** @type {Shape[]} */
export const PROFILE = [
  [
    "skin",
    "M-7-11c-1 3-1.2 5-.8 7.5l-3 6q.8 1.2 2.7 1.2l-.3 2.3.9 1-.4 1.2.6.8c-1 3 1 4 3.8 3.5C3 11.5 8.5 8 8.5 1v-12z",
  ],
  ["blush", discs(2.2, [-1.4, 3])],
  ["white fine", "M-5.8-3.2q2.4-.9 4.6 1.1-2.4 1.2-4.4.6z"],
  ["ink", discs(0.95, [-4.6, -2.3])],
  ["line", "M-6.6-5.4q3.4-1.4 6.4.8M-7.5 7q2 .3 3.1-.6"],
];

/** @type {Shape} */
export const SMILE = ["line", "M-4.6 6.6q2.8 1.5 5.6-.2M-2.8 9h1.8"];

/** @type {Shape} */
export const LIPS = ["red plain", "M-4.7 6.8q1.5-1.6 2.6-.8 1.1-.8 3 .7-2.8 3.4-5.6.1z"];

/** @type {Shape[]} */
export const FIST = [
  ["gold", "M-3.5 3.5h7l1.5 5q-5 2-10 0z"],
  ["skin", "M-3-4h4.5Q4-4 4-1.5v3Q4 4.4 1.5 4.4H-3a1 1 0 0 1 0-2.1 1 1 0 0 1 0-2.1 1 1 0 0 1 0-2.1A1 1 0 0 1-3-4z"],
  ["line fine", "M-3-1.9h3M-3 .2h3m-3 2.1h3"],
];

/** @type {Shape} */
export const STAFF = ["gold", "M-1-38h2V-3h-2z"];
