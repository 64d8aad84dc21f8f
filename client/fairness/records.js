/** Fetches what the server keeps of a finished round. */

import { urlOf } from "../kit/assets.js";

/** @typedef {import("../protocol.js").RoomMessage} RoomMessage */

/**
 * 0 if there is none yet.
 * @param {RoomMessage} room
 */
export function lastFinishedRound(room) {
  return room.status === "playing" ? room.round - 1 : room.round;
}

/**
 * @param {string} code
 * @param {number} round
 */
export function recordUrl(code, round) {
  return urlOf(`api/rooms/${code}/rounds/${round}`);
}

/**
 * @param {string} code
 * @param {number} round
 * @returns {Promise<import("../protocol.js").GameRecord>}
 */
export function fetchRecord(code, round) {
  return fetchJson(recordUrl(code, round));
}

/**
 * @param {string} code
 * @param {number} round
 * @param {number | null} seat whose view to give; null for a watcher's
 * @returns {Promise<import("../protocol.js").ReplayStep[]>}
 */
export function fetchSteps(code, round, seat) {
  return fetchJson(`${recordUrl(code, round)}/replay${seat === null ? "" : `?seat=${seat}`}`);
}

/** @param {string} url */
async function fetchJson(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.json();
}
