/** What the pages for brought deals share. */

import { post, query } from "../api.js";
import { loadStyles } from "../dom.js";
import { link } from "../router.js";
import { counted } from "../text.js";

/** @import { Brought, Reading } from "../types.js" */

await loadStyles(new URL("bring.css", import.meta.url));

/**
 * @param {Blob} file in any format that the command reads
 * @param {Record<string, string | undefined>} context the `game` and house rules of a file that names none
 * @param {AbortSignal} signal
 * @returns {Promise<Reading>}
 */
export function readRecords(file, context, signal) {
  return post(`/records/read${query(context)}`, file, { signal, repeatable: true });
}

/**
 * As `readRecords`, for text that should be one record.
 * @param {string} text
 * @param {Record<string, string>} context
 * @param {AbortSignal} signal
 */
export async function readRecord(text, context, signal) {
  const { records, faults } = await readRecords(new Blob([text]), context, signal);
  if (!records.length) throw new Error(faults[0]?.replace(/^line \d+: /, "") ?? "There is no deal in that.");
  return records[0];
}

/**
 * The page for a record. One with unknown cards can only be played beside its real pack.
 * @param {Brought} record
 */
export function addressOf(record) {
  return link(record.unknown ? "beside" : "open", record.link) + query({ read: record.read ?? undefined });
}

/**
 * "Deal 24 · 61 moves played".
 * @param {Brought} record
 */
export function particulars({ deal, played, read }) {
  return [deal ? `Deal ${deal}` : read ? `Read ${read}` : "Set position", played && `${counted(played, "move")} played`]
    .filter(Boolean)
    .join(" · ");
}

/**
 * "the waste", but "column 5".
 * @param {string} pile
 */
export function withArticle(pile) {
  return /\d/.test(pile) ? pile : `the ${pile}`;
}
