import { expect, GAMES, test } from "../support/fixtures.js";
import { Server } from "../support/server.js";
import { Table } from "../support/table.js";

const HOUSE_RULED = [
  ["klondike", { draw: 1 }],
  ["klondike", { passes: 3 }],
  ["harbacue", { moves: "forced" }],
];
/** Well past the look through Klondike's stock, and into Golf's exact table. */
const MOVES = 45;
const MOVES_A_CHANCE = 20;

/** The moves that the adviser plays, with its chance now and then. */
async function follow(table, game, rules) {
  table.game = game;
  const heard = [];
  let view = await table.act({ type: "deal", deal: "7", rules });
  for (let played = 0; played < MOVES; played++) {
    const { hint } = await table.api(`/tables/${game}/hint`, { fair: true });
    if (!hint) break;
    heard.push(hint.move);
    // A chance passes between the site's Workers as text, which can change its last digit.
    if (played % MOVES_A_CHANCE === 0) heard.push((await table.api(`/tables/${game}/chance`)).win_chance.toFixed(9));
    view = await table.act({ type: "move", move: hint.move, auto_play: false, auto_finish: false }, view);
  }
  return heard;
}

for (const [game, rules] of [...GAMES.map((game) => [game, {}]), ...HOUSE_RULED]) {
  test(`the site advises as a server does in ${game} ${JSON.stringify(rules)}`, async ({ table, browser }) => {
    const server = await new Server().start();
    const page = await browser.newPage({ baseURL: server.origin });
    try {
      await page.request.get(server.address);
      const native = await follow(new Table(page), game, rules);
      expect(native.length).toBeGreaterThan(2);
      expect(await follow(table, game, rules)).toEqual(native);
    } finally {
      await page.close();
      await server.dispose();
    }
  });
}
