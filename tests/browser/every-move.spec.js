import { randomUUID } from "node:crypto";
import { expect, test } from "./support/fixtures.js";
import { tryOffers } from "./support/gestures.js";

/** PATIENCE_SEED varies the deals and the play, PATIENCE_MOVES lengthens it, and PATIENCE_GAMES picks the games, or "all". */
const SEED = Number(process.env.PATIENCE_SEED ?? 19);
const MOVES = Number(process.env.PATIENCE_MOVES ?? 24);
const NAMED = process.env.PATIENCE_GAMES?.split(",");
const SHARDS = 4;
/** Of the further games, one in so many is tried unless some are named. */
const SAMPLED = 10;
/** Its foundations lie within its tableau, where mirroring can cover them. */
const WINGED = "fortress";
/** The boards of an upright phone, of one on its side, and of a desktop. */
const SIZES = [
  { width: 360, height: 480, mirrored: false },
  { width: 500, height: 316, mirrored: true },
  { width: 1240, height: 690, mirrored: false },
];

/** The usual rules and, in the games on the front shelf, each house rule at its two ends. */
async function ruleSets(api, { name, shelf }) {
  const { house_rules } = await api(`/games/${name}`);
  const ends = (rule) => [...new Set([rule.values[0], rule.values.at(-1)])].filter((value) => value !== rule.default);
  const varied = house_rules.flatMap((rule) => ends(rule).map((value) => ({ [rule.name]: value })));
  return [{}, ...(shelf === "front" ? varied : [])];
}

/** What makes one offer a different task from another: where its ends lie, and what else its card could do. */
function kindOf(offer, { piles, offers }) {
  const pile = (id) => piles.find((pile) => pile.id === id);
  const aim = ({ to, draws }) => [draws, pile(to)?.zone, !pile(to)?.cards.length].join();
  const rivals = offers.filter(({ card, move }) => card === offer.card && move !== offer.move);
  const clashes = rivals.some(({ to }) => to === offer.to);
  const isTop = pile(offer.from).cards.at(-1)?.id === offer.card;
  const untargeted = rivals.some(({ to, draws }) => draws || !to);
  return [pile(offer.from).zone, isTop, aim(offer), offer.sure, clashes, untargeted].join();
}

/** The views of a random game. */
async function* viewsOf(api, game, rules) {
  const path = `/tables/${game}`;
  let view = await api(path);
  const act = (action) => api(path, { seq: view.seq, id: randomUUID(), action });
  view = await act({ type: "deal", deal: String(SEED), rules });
  const { layout } = view;
  let random = SEED;
  for (let turn = 0; turn < MOVES && view.board.offers.length; turn++) {
    yield { layout, board: view.board, name: `${game} ${JSON.stringify(rules)} after ${turn} moves` };
    random = (random * 48271) % 2147483647;
    const { move } = view.board.offers[random % view.board.offers.length];
    view = await act({ type: "move", move, auto_play: false, auto_finish: false });
  }
}

for (let shard = 0; shard < SHARDS; shard++) {
  test(`every legal move can be made by pointer alone and by keyboard alone, part ${shard + 1}`, async ({
    page,
    api,
    server,
  }) => {
    test.slow();
    const isPicked = ({ name, shelf }, index) =>
      NAMED
        ? NAMED.includes(name) || NAMED.includes("all")
        : shelf === "front" || name === WINGED || (index + SEED) % SAMPLED === 0;
    const all = (await api("/games")).filter(isPicked);
    const games = all.filter((_, index) => index % SHARDS === shard);
    test.skip(NAMED !== undefined && !games.length);
    const [cases, ambiguous] = [[], []];
    for (const game of games) {
      const tried = new Set();
      for (const rules of await ruleSets(api, game)) {
        for await (const view of viewsOf(api, game.name, rules)) {
          // A draw has a gesture of its own, a tap on the stock.
          const gestures = view.board.offers.map(({ card, to, draws }) => (draws ? "stock" : `${card} to ${to}`));
          if (new Set(gestures).size < gestures.length) ambiguous.push(view.name);
          const isNew = (kind) => !tried.has(kind) && tried.add(kind);
          const offers = view.board.offers.filter((offer) => isNew(kindOf(offer, view.board)));
          if (offers.length) cases.push({ ...view, offers });
        }
      }
    }
    expect(ambiguous).toEqual([]);
    expect(cases.length).toBeGreaterThanOrEqual(games.length);
    await page.goto(`${server.origin}/#/nowhere`);
    await expect(page.getByRole("heading")).toBeVisible();
    expect(await page.evaluate(tryOffers, { cases, sizes: SIZES })).toEqual([]);
  });
}
