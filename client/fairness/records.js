/** Fetches what the server keeps of a finished round. */

import { isolate, t } from "../kit/i18n.js";
import { request } from "../net/api.js";
import { tokenFor } from "../state/saved-rooms.js";

/** @typedef {import("../protocol.js").RoomMessage} RoomMessage */

/**
 * The latest first. Tables share one run of numbers, and some may still be playing theirs.
 * @param {RoomMessage} room
 * @param {number} [known] a round that has begun, perhaps at a table that has since closed
 */
export function finishedRounds({ tables }, known = 0) {
  const latest = Math.max(known, ...tables.map(({ round }) => round));
  return Array.from({ length: latest }, (_, back) => latest - back).filter(
    (number) => !tables.some(({ round, status }) => round === number && status === "playing"),
  );
}

/**
 * @param {string} code
 * @param {number} round
 * @returns {Promise<import("../protocol.js").GameRecord>}
 */
export function fetchRecord(code, round) {
  return fetchAsMember(code, `rounds/${round}`);
}

/**
 * @param {string} code
 * @param {number} round
 * @param {number | null} seat whose view to give; null for a watcher's
 * @returns {Promise<import("../protocol.js").ReplayStep[]>}
 */
export function fetchSteps(code, round, seat) {
  return fetchAsMember(code, `rounds/${round}/replay${seat === null ? "" : `?seat=${seat}`}`);
}

/**
 * Those who played a round, by id, whether or not they are still in the room.
 * @param {string} code
 * @param {number} round
 */
export async function fetchPeople(code, round) {
  /** @type {import("../protocol.js").HistoryPage} */
  const page = await fetchAsMember(code, `history?limit=1&before=${round + 1}`);
  return page.people;
}

/**
 * @param {import("../protocol.js").GameRecord} record
 * @param {number} seat
 */
export function nameIn(record, seat) {
  // Someone who has left may have taken their name along.
  return isolate(record.names[seat] || t("player", { number: seat + 1 }));
}

/**
 * Behind a shut door, only members get anything.
 * @param {string} code
 * @param {string} path below the room's
 */
function fetchAsMember(code, path) {
  return request(`rooms/${code}/${path}`, undefined, tokenFor(code));
}
