/** Where each card of a pile lies. */

import { settings } from "../settings.js";
import { isUpright } from "./geometry.js";

/** @import { CardView, Slot } from "../types.js" */
/** @import { Geometry, Point } from "./geometry.js" */
/**
 * @typedef {object} Fanned
 * @property {Point[]} points one for each card, from the bottom
 * @property {boolean} cramped the pile is meant to be read, but is squeezed too tight for that
 */

const FACE_UP_SHARE = 0.28;
const FACE_DOWN_SHARE = 0.09;
const LARGE_PRINT_SHARE = 0.37;
/** Where there is height to spare, a column opens out until so many faces or backs would fill it. */
const ROOMY_FACES = { count: 13, share: 0.48 };
const ROOMY_BACKS = { count: 26, share: 0.24 };
const UPRIGHT_FACES = { count: 11, share: 0.52 };
const UPRIGHT_BACKS = { count: 14, share: 0.38 };
const WIDEST_ACROSS_SHARE = 0.55;
const FINGER_STEP = 27;
const READABLE_STEP = 16;
const READABLE_SHARE = 0.14;
const TIGHTEST_FACE_DOWN_STEP = 3;
/** A squared pile grows one visible edge thicker with each so many cards. */
const CARDS_PER_EDGE = 8;
const MOST_EDGES = 3;

/**
 * @param {CardView[]} cards
 * @param {Slot} slot
 * @param {Geometry} geometry
 * @returns {Fanned}
 */
export function fanOut(cards, slot, geometry) {
  const { fan } = slot;
  const { card, pitch, floor } = geometry;
  if (fan.kind === "down") {
    const room = fan.reach === null ? floor - slot.y - card.height : fan.reach * pitch.height;
    /** @type {(least: number, roomy: typeof ROOMY_FACES) => number} */
    const opened = (least, { count, share }) => Math.max(least, Math.min(room / count, card.height * share));
    const [faces, backs] = isUpright(geometry.table) ? [UPRIGHT_FACES, UPRIGHT_BACKS] : [ROOMY_FACES, ROOMY_BACKS];
    const backStep = opened(card.height * FACE_DOWN_SHARE, backs);
    const { offsets, step } = squeeze(cards, room, opened(faceUpStep(geometry), faces), backStep);
    const cramped = step < Math.min(Math.max(READABLE_STEP, card.height * READABLE_SHARE), faceUpStep(geometry));
    return { points: offsets.map((offset) => ({ x: slot.x, y: slot.y + offset })), cramped };
  }
  if (fan.kind === "across") return { points: across(cards, slot, fan, geometry), cramped: false };
  const edge = Math.max(1.5, card.width / 50);
  const points = cards.map((_, index) => {
    const rise = Math.min(Math.floor(index / CARDS_PER_EDGE), MOST_EDGES) * edge;
    return { x: slot.x, y: slot.y - Math.round(rise) };
  });
  return { points, cramped: false };
}

/**
 * Opens a pile over the middle of the table, in as many columns as it takes to read every face.
 * Cards with no face to read stay where they are.
 * @param {CardView[]} cards
 * @param {Slot} slot
 * @param {Geometry} geometry
 * @returns {Fanned}
 */
export function spreadOut(cards, slot, geometry) {
  const { table, card, pitch } = geometry;
  const faces = cards.filter(({ face }) => face);
  const margin = pitch.height - card.height;
  const room = table.height - card.height - 2 * margin;
  const roomy = faceUpStep(geometry) * 1.15;
  const wanted = Math.ceil(faces.length / Math.max(1, Math.floor(room / roomy) + 1));
  const columns = Math.max(1, Math.min(wanted, Math.floor(table.width / pitch.width)));
  const rows = Math.ceil(faces.length / columns);
  const step = Math.min(roomy, room / Math.max(1, rows - 1));
  const span = (columns - 1) * pitch.width + card.width;
  const left = Math.max(0, Math.min(slot.x - (span - card.width) / 2, table.width - span - 2));
  const top = Math.min(slot.y, margin + room - (rows - 1) * step);
  const points = fanOut(cards, slot, geometry).points.map((point, index) => {
    const place = faces.indexOf(cards[index]);
    if (place < 0) return point;
    return { x: Math.round(left + Math.floor(place / rows) * pitch.width), y: Math.round(top + (place % rows) * step) };
  });
  return { points, cramped: false };
}

/** @param {Geometry} geometry */
function faceUpStep({ card }) {
  const share = settings.largePrint ? LARGE_PRINT_SHARE : FACE_UP_SHARE;
  return Math.max(card.height * share, Math.min(FINGER_STEP, card.height * 0.42));
}

/**
 * @param {CardView[]} cards
 * @param {Slot} slot
 * @param {Extract<Slot["fan"], {kind: "across"}>} fan
 * @param {Geometry} geometry
 * @returns {Point[]}
 */
function across(cards, slot, { reach, shown, bundle, rows }, { card, pitch }) {
  // Rows that have thinned out close up into fewer.
  const perRow = Math.ceil(cards.length / Math.min(rows, Math.ceil(cards.length / Math.floor(reach + 1.01))));
  const squared = Math.max(0, cards.length - (shown ?? cards.length));
  // Bundles are counted from the top, where they leave, so that a short one lies at the bottom.
  const short = (bundle - (cards.length % bundle)) % bundle;
  const leaders = cards.slice(squared, squared + perRow).filter((_, index) => !index || (index + short) % bundle === 0);
  const widest = rows > 1 ? pitch.width : card.width * WIDEST_ACROSS_SHARE;
  const { offsets } = squeeze(leaders, reach * pitch.width, widest, card.width * 0.16);
  // A row that has a line to itself stays in the middle as it shrinks.
  const left = slot.x + (slot.outlined ? 0 : Math.round((reach * pitch.width - (offsets.at(-1) ?? 0)) / 2));
  return cards.map((_, index) => {
    const place = Math.max(0, index - squared);
    const offset = offsets[Math.floor(((place % perRow) + short) / bundle)];
    return { x: left + offset, y: slot.y + Math.round(Math.floor(place / perRow) * pitch.height) };
  });
}

/**
 * Each card's distance from the first. If `room` is short, backs give way before faces do.
 * @param {CardView[]} cards
 * @param {number} room
 * @param {number} faceStep
 * @param {number} backStep
 */
function squeeze(cards, room, faceStep, backStep) {
  const covered = cards.slice(0, -1);
  const faces = covered.filter(({ face }) => face).length;
  const backs = covered.length - faces;
  const tightest = Math.min(TIGHTEST_FACE_DOWN_STEP, backStep, room / Math.max(1, covered.length));
  const back = backs && Math.max(tightest, Math.min(backStep, (room - faces * faceStep) / backs));
  const step = faces ? Math.min(faceStep, (room - backs * back) / faces) : faceStep;
  let offset = 0;
  const offsets = cards.map(({ face }) => {
    const here = Math.round(offset);
    offset += face ? step : back;
    return here;
  });
  return { offsets, step };
}
