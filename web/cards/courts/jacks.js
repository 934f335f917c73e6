import { discs, FACE, PROFILE, SMILE, STAFF } from "./parts.js";

/** @typedef {import("./parts.js").Shape} Shape */

/** @type {Shape[]} */
const DOUBLET = [
  ["skin", "M51 39h10v9H51z"],
  ["gold", "M10 70.6C10 59 15 53 27 49.5L76 48c10 3 14 11 14 22.6"],
  [
    "shade",
    "M10 70.6c0-5.2 1-9.2 4-13.2.5 4 .5 9 .5 13.6M18.5 70.6c0-6.2 0-12.2-.7-16.6l4.4-2.4c.8 6 .8 12.8.8 19M90 70.6c0-6.2-1.2-11.2-4-15.2-.5 5-.5 10-.5 15.6M81.5 70.6c0-7.2.3-13.2 1-18.5l-4-2.7C77.3 56 77 63 77 70.6",
  ],
  ["robe", "M27 70.6c0-7.2 0-14.2-1-20.4Q38 46 50 44h12q8 1.5 14 4c-2.5 7-3 14-3 22.6"],
];

/** @type {Shape[]} */
const SASH = [
  ["trim", "M43.3 70.6 67 45.1l8 2.5-18.7 22.6"],
  ["beads", "M69.3 48.7 51.2 68.7"],
];

/** @type {Shape} */
const COLLAR = ["white", "M49.5 43.5 55 48l7.5-4.5 3 4.5-6 5-4.5-5-4 5-5-5z"];

/** @type {Shape[]} */
const BOB = [
  ["hair", "M-9-11c-3 5-3 11-3 17q2 3 6 2h14q4.5 1.5 6.5-2c0-7 0-12-4.5-17z"],
  ["strand", "M11.3-5q1 6 .4 11"],
];

/** @type {Shape[]} */
const LOCKS_IN_PROFILE = [
  ["hair", "M-7.5-11v3.5Q-2-6 1.5-7.5c.5 4 .5 8 0 12C1 10 6 11.5 8 9c3 2.5 7.5 0 6-4.5C12.5 0 14-7 9-12z"],
  ["strand", "M5-6c1 4 0 8 0 12M9-6c1.5 4 .5 8 1.8 12"],
];

/** @type {Shape} */
const FRINGE = ["hair", "M-9-11h18.5V0Q7-3 6.5-7.5 0-6-3-8q-2.5 1.5-6 1.5z"];

/** @type {Record<string, import("./parts.js").Figure>} */
export const JACKS = {
  S: {
    looks: "right",
    colouring: "tan black-haired",
    clothes: [
      ...DOUBLET,
      ["gold plain", "M30 53l6 3 6-3v2.5l-6 3-6-3zm.5 6 5.5 3 6-3v2.5l-6 3-5.5-3zm.5 6 5 3 6-3v2.5l-6 3-5-3z"],
      ...SASH,
      ["steel", "M49 43.5q7 2.5 14 0l3 4.5q-10 7-20 0z"],
    ],
    head: [
      ...PROFILE,
      ...LOCKS_IN_PROFILE,
      ["red", "M0-18c-2-8 10-9.5 13-2 1.5 4 1 8 3 12-6-1-5-10-16-10z"],
      ["steel", "M-9-9c-1-15 20-15 20 0z"],
      ["gold", "M-13-10q13 1 24-.5l4 6Q11-7.5 6-7.5H-9z"],
      ["glint", "M-5.5-13q1-3.5 4.5-4.5"],
    ],
    holds: [STAFF, ["steel", "M0-36c-5-4-3-9 0-15 3 6 5 11 0 15z"], ["red", "M1-33h10l-4 4 4 4H1z"]],
  },
  H: {
    looks: "left",
    colouring: "fair golden-haired",
    clothes: [...DOUBLET, ["beads", "M32 52l2 16M39 51l1 17"], ...SASH, COLLAR],
    head: [
      ...PROFILE,
      ...LOCKS_IN_PROFILE,
      ["white", "M3-15C4-23 12-26 19-23.5 15-21 15-14 3-15z"],
      ["robe", "M-8-11c-8-3-3-9 6-9 10 0 19 6 13 10z"],
      ["gold", "M-8.5-12.5Q1-13.5 11-11v3Q1-10.5-8.5-9.5z"],
      ["trim", discs(2, [5, -12])],
    ],
    holds: [
      ["leaf", "M0-12C-10-20-7-33 1-42c7 10 9 22-1 30z"],
      ["line", "M0-3c0-10 1-20 1-32M.4-17l-4-4.5m4.3-2-4-4.5M.5-19.5l4-4.5M.8-26 4-30"],
    ],
  },
  D: {
    looks: "right",
    colouring: "brown black-haired",
    clothes: [...DOUBLET, ["gold plain", "M33 51l3 4-3 4-3-4zm7 0 3 4-3 4-3-4zm-3.5 7 3 4-3 4-3-4z"], ...SASH, COLLAR],
    head: [
      ...BOB,
      ...FACE,
      SMILE,
      FRINGE,
      ["robe", "M-9.5-11-12-21q12.5-4 25 0l-2.5 10z"],
      ["gold plain", "M-6.5-20.5l2 3.5-1.5 3-2-3zm7-.8 2 4-2 3-2-3zm7 .8 1.5 3.5-2 3-1.5-3z"],
      ["trim", "M-10.5-12.5q11-2.5 22 0v3.7q-11-2.3-22 0z"],
    ],
    holds: [
      ["gold", "M-1-3v-29q0-9-6-14H7Q1-41 1-32v29z"],
      ["gold", `M-7.5-47.5h15v1.8h-15z${discs(1.7, [0, -31])}`],
      ["trim", "M1-28h9.5v14L5.8-11 1-14z"],
      ["gold plain", "M5.8-24.5 8.3-21l-2.5 3.5L3.3-21z"],
    ],
  },
  C: {
    looks: "left",
    colouring: "fair auburn-haired",
    clothes: [...DOUBLET, ["gilt", "M32 52l8 5-8 5 8 5m0-15-8 5 8 5-8 5"], ...SASH, COLLAR],
    head: [
      ...BOB,
      ...FACE,
      SMILE,
      FRINGE,
      ["robe", "M-10-10C-5-18 2-22 8-21l3.5 11z"],
      ["red", "M5-12C5-20 10-25 17-25.5 16-19 12-14 5-12z"],
      ["line fine", "M5-12q4-7 9-11"],
      ["gold", "M-15-8.5Q0-11 12-15.5l1.5 7.5Q0-9.5-15-8.5z"],
    ],
    holds: [STAFF, ["steel", "M0-38.5l-4 2L0-49l4 12.5z"], ["red", "M-1-16l-3.5 3.5v7L-1-9zm2 0 3.5 3.5v7L1-9z"]],
  },
};
