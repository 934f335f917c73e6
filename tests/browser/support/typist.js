/**
 * Runs in the page, and plays a line with the arrows, Space and D. Sending each of a long game's thousands of
 * keys from outside would take minutes. As a screen reader's user must, it steps only onto what has a name,
 * and each move must be announced.
 */
export async function typeLine({ game, moves }) {
  const board = document.querySelector(".board");
  const press = (key) => {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
  };
  const changed = () =>
    new Promise((resolve) => new MutationObserver(resolve).observe(board, { attributeFilter: ["data-resting"] }));
  const stops = (pile) => [...board.querySelectorAll(`[data-pile="${pile}"] :is(.place, .card:not(.leaving))`)];

  function pressOn(target) {
    for (let presses = 0; document.activeElement !== target; presses++) {
      const here = document.activeElement;
      if (presses > 150 || !here.ariaLabel) throw new Error(`The arrow keys do not reach ${target.ariaLabel}.`);
      const isAhead = here.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
      if (here.parentElement === target.parentElement) press(isAhead ? "ArrowDown" : "ArrowUp");
      else press(isAhead ? "ArrowRight" : "ArrowLeft");
    }
    press(" ");
  }

  // The site's one module has it, and so has the server's api.js.
  const entry = [...document.querySelectorAll("script[type=module]")].at(-1);
  const { request } = await import(entry.src.replace("main.js", "api.js"));
  const spoken = document.querySelector("#spoken");
  for (const move of moves) {
    if (move === "draw" || move === "redeal") press("d");
    else {
      const { offers, piles } = (await request("GET", `/tables/${game}`)).board;
      const { from, card, to } = offers.find((offer) => offer.move === move);
      pressOn(stops(from)[1 + piles.find(({ id }) => id === from).cards.findIndex(({ id }) => id === card)]);
      if (to) pressOn(stops(to).at(-1));
    }
    spoken.replaceChildren();
    while (!board.hasAttribute("data-resting")) await changed();
    if (!spoken.textContent) throw new Error(`Nothing was announced for ${move}.`);
  }
}
