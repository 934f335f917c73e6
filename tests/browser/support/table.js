import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import { patience } from "./server.js";
import { askSite, isOnSite } from "./site.js";

/** Settings under which the table plays only the moves that it is given, and the solver rests. */
export const BY_HAND = { autoPlay: false, autoFinish: false, showStatus: false };

/** The solver's winning moves for a deal. */
export function winningLine(game, deal, rules = {}) {
  const { verdict, solution } = patience(["solve", "--file", "-"], { game, deal, rules });
  expect(verdict).toBe("winnable");
  return solution;
}

/** A table in the page, worked as a player would work it. Moves are in the notation of records. */
export class Table {
  constructor(page) {
    this.page = page;
    this.board = page.getByRole("application");
    this.notice = page.locator(".notice");
    this.toast = page.getByRole("status");
    this.spoken = page.locator("#spoken");
  }

  async api(path, data, method = data ? "POST" : "GET") {
    if (isOnSite(this.page)) return askSite(this.page, method, path, data);
    const response = await this.page.request.fetch(`/api/v1${path}`, { method, data });
    if (!response.ok()) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  }

  /** Deals a game and plays `moves` on the server, then shows its table. */
  async open(game, { deal = "1", rules = {}, moves = [], settings } = {}) {
    this.game = game;
    if (settings && settings !== this.settings) {
      this.settings = settings;
      await this.api("/settings", settings, "PATCH");
      // A page reads its settings once, as it loads.
      await this.page.goto("about:blank");
    }
    let view = await this.act({ type: "deal", deal, rules });
    for (const move of moves) view = await this.act({ type: "move", move, auto_play: false, auto_finish: false }, view);
    await this.show();
  }

  /** Loads the table as the server has it. */
  async show() {
    const address = `#/play/${this.game}`;
    if (this.page.url().endsWith(address)) await this.page.reload();
    else await this.page.goto(`./${address}`);
    await expect(this.page).toHaveTitle(new RegExp(this.game.replaceAll("-", "."), "i"));
    await this.rest();
  }

  /** The server's view. */
  view() {
    return this.api(`/tables/${this.game}`);
  }

  /** Acts behind the page's back. */
  async act(action, view) {
    const { seq } = view ?? (await this.view());
    return this.api(`/tables/${this.game}`, { seq, id: randomUUID(), action });
  }

  /** Waits until the server has answered every gesture and the cards lie still. */
  async rest() {
    await this.page.waitForFunction(() => {
      const board = document.querySelector(".board[data-resting]");
      const isDrawn = board?.querySelector(".pile") || document.querySelector('.notice[data-status="paused"]');
      return board && isDrawn && !board.getAnimations({ subtree: true }).length;
    });
  }

  pile(id) {
    return this.board.locator(`[data-pile="${id}"]`);
  }

  card(face) {
    return this.board.locator(`[data-face="${face}"]`);
  }

  /** The top card of a pile, or its empty place. */
  top(id) {
    return this.pile(id).locator(".place, .card").last();
  }

  /** What the page shows in a pile: each face, or null for a back. */
  faces(id) {
    return this.pile(id)
      .locator(".card")
      .evaluateAll((cards) => cards.map((card) => card.dataset.face ?? null));
  }

  /** Asserts that the page shows exactly what the server has. */
  async expectInStep() {
    const { piles } = (await this.view()).board;
    const shown = await this.board
      .locator(".pile")
      .evaluateAll((piles) =>
        piles.map((pile) => [pile.dataset.pile, [...pile.querySelectorAll(".card")].map((card) => card.dataset.face)]),
      );
    expect(shown).toEqual(piles.map(({ id, cards }) => [id, cards.map(({ face }) => face ?? undefined)]));
  }

  /** A point near a card's top left corner, which shows however the card is covered. */
  corner(locator) {
    return locator.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width * 0.12, y: y + height * 0.06, width, height };
    });
  }

  /** Uses a command from the toolbar, or else the menu. */
  async command(name) {
    const tool = this.page.locator(".toolbar").getByRole("button", { name, exact: true });
    if (await tool.isVisible()) return tool.click({ force: true });
    await this.page.getByRole("button", { name: "Menu" }).click();
    await this.page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
  }

  async click(locator) {
    const { x, y } = await this.corner(locator);
    await this.page.mouse.click(x, y);
  }

  async touch(locator) {
    const { x, y } = await this.corner(locator);
    await this.page.touchscreen.tap(x, y);
  }

  /** Drags with the mouse until one corner is on the other, or `miss` card widths to its right. */
  async drag(from, to, miss = 0) {
    const [start, end] = await Promise.all([this.corner(from), this.corner(to)]);
    const { mouse } = this.page;
    await mouse.move(start.x, start.y);
    await mouse.down();
    await mouse.move(end.x + miss * end.width, end.y + end.height * 0.25);
    await mouse.up();
  }

  /** The card to take hold of for a move, and where to put it, if anywhere. */
  async ends(move) {
    const { offers, piles } = (await this.view()).board;
    const offer = offers.find((offer) => offer.move === move);
    expect(offer, `${move} is offered`).toBeDefined();
    const depth = piles.find(({ id }) => id === offer.from).cards.findIndex(({ id }) => id === offer.card);
    const from = depth < 0 ? this.top(offer.from) : this.pile(offer.from).locator(".card").nth(depth);
    return { from, to: offer.to && !offer.draws ? this.top(offer.to) : null, draws: offer.draws };
  }

  async playByMouse(move) {
    const { from, to } = await this.ends(move);
    await (to ? this.drag(from, to) : this.click(from));
    await this.rest();
  }

  async playByKeys(move) {
    const { from, to, draws } = await this.ends(move);
    if (draws) await this.page.keyboard.press("d");
    for (const end of draws ? [] : [from, to].filter(Boolean)) {
      await this.focusByArrows(end);
      await this.page.keyboard.press("Space");
    }
    await this.rest();
  }

  async focusByArrows(locator) {
    const target = await locator.elementHandle();
    for (let presses = 0; presses < 150; presses++) {
      const key = await target.evaluate((target) => {
        const here = document.activeElement;
        if (here === target) return null;
        const isAhead = here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
        if (here.parentElement === target.parentElement) return isAhead ? "ArrowDown" : "ArrowUp";
        return isAhead ? "ArrowRight" : "ArrowLeft";
      });
      if (!key) return;
      await this.page.keyboard.press(key);
    }
    throw new Error(`The arrow keys do not reach ${locator}.`);
  }
}
