/** Gathers all that `witness.js` noted of one round. */

import { recall } from "../kit/storage.js";

/** @import { Notes, Shown } from "./witness.js" */

/**
 * @param {string} code
 * @param {{ round: number | null, commitment: string, entropy?: string[] }} round
 *   its record, or as much as is known before there is one
 * @returns {{ notes: Notes, sights: Shown }}
 */
export function testimonyOn(code, { round, commitment, entropy = [] }) {
  const all = notesOnRoom(code);
  const own = all.filter(
    (notes) =>
      notes.round === round ||
      notes.commitments.includes(commitment) ||
      notes.gifts.some((gift) => entropy.includes(gift.entropy)),
  );
  const related = all.filter((one) => own.some((other) => one === other || isRival(one, other)));
  const notes = {
    commitments: [...new Set(related.flatMap(({ commitments }) => commitments))],
    gifts: related.flatMap(({ gifts }) => gifts),
    held: Object.assign({}, ...related.map(({ held }) => held)),
    table: related.find(({ table }) => table)?.table,
  };
  return { notes, sights: recall(`sights.${code}.${round}`, {}) };
}

/**
 * @param {string} code
 * @returns {Notes[]}
 */
function notesOnRoom(code) {
  /** @type {string[]} */
  const ids = recall("notes", []);
  return ids.flatMap((id) => {
    const [room, key] = id.split(".");
    const notes = room === code && recall(`notes.${id}`, /** @type {Notes | null} */ (null));
    // While a room had one table, notes were kept under the round's number.
    return notes ? [notes.tableId ? notes : { ...notes, round: Number(key) }] : [];
  });
}

/**
 * Whether a commitment was shown between rounds for what must be the same round as another.
 * @param {Notes} one
 * @param {Notes} other
 */
function isRival({ tableId, after }, other) {
  if (after === undefined || tableId !== other.tableId) return false;
  return after === other.after || after + 1 === other.round;
}
