/** What this browser keeps for itself: which of a household is playing, and where each last was. */

const PREFIX = `patience ${location.pathname.replace(/[^/]*$/, "")}`;

/**
 * A browser that refuses storage throws, and then remembers nothing.
 * @param {(storage: Storage) => string | null | void} use
 */
function attempt(use) {
  try {
    return use(localStorage) ?? null;
  } catch {
    return null;
  }
}

/** Their number, or null for the first player. A tab keeps its person until it is loaded again. */
export const person = attempt((storage) => storage.getItem(`${PREFIX} person`) || null);

/**
 * Starts the page again as another person.
 * @param {number | null} id
 */
export function become(id) {
  attempt((storage) => storage.setItem(`${PREFIX} person`, String(id ?? "")));
  location.reload();
}

/**
 * @param {"table" | "daily"} what
 * @param {string} game
 */
export function remember(what, game) {
  attempt((storage) => storage.setItem(`${PREFIX} ${what} ${person}`, game));
}

/** @param {"table" | "daily"} what */
export function recall(what) {
  return attempt((storage) => storage.getItem(`${PREFIX} ${what} ${person}`));
}

/**
 * Whether a table has offered its first choices, and the player has yet to make one or begin a game.
 * @param {string} game
 */
export function isChoosing(game) {
  return attempt((storage) => storage.getItem(choosingKey(game))) !== null;
}

/**
 * @param {string} game
 * @param {boolean} choosing
 */
export function setChoosing(game, choosing) {
  attempt((storage) => (choosing ? storage.setItem(choosingKey(game), "") : storage.removeItem(choosingKey(game))));
}

/** @param {string} game */
const choosingKey = (game) => `${PREFIX} choosing ${game} ${person}`;
