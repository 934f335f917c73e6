/** Ending a game by hand. */

import { counted } from "../text.js";

/** @import { TableView } from "../types.js" */

/**
 * What the player should know before they stop with cards in the stock that would count against them.
 * @param {TableView} view
 */
export function undealtWarning({ undealt, result }) {
  if (!undealt) return "";
  const cards = `${counted(undealt, "card")} ${undealt === 1 ? "is" : "are"}`;
  return `${cards} still in the stock, and each counts as a pile, so your result would be ${result}.`;
}
