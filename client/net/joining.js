/** Becoming a member, so that however often it is tried, one person joins once. */

import { recall, remember } from "../kit/storage.js";
import { forgetToken, keepTokens, savedRoom, saveRoom } from "../state/saved-rooms.js";
import { Refusal, request } from "./api.js";
import { sleep } from "./backoff.js";

const TRIES = 3;
const TOKEN_BYTES = 24;

/** @param {number} length in bytes */
export function randomHex(length) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Joins, or knocks if the door asks for that.
 * @param {string} code
 * @param {string} name
 * @param {string} [token] asking again with the same one gives the same member
 * @param {number | null} [face] without one, the room gives one that is not yet worn
 */
export async function addMember(code, name, token = randomHex(TOKEN_BYTES), face = null) {
  for (let tried = 1; ; tried++) {
    try {
      await request(`rooms/${code}/members`, { name, token, face });
      keepTokens(code, [token]);
      return;
    } catch (error) {
      const unknown = error instanceof Refusal && ["offline", "store_down"].includes(error.reason);
      if (!unknown || tried === TRIES) throw error;
      await sleep(Math.max(400 * tried, error.retryAfterMs));
    }
  }
}

/**
 * Joins as the owner of this browser. The token is kept before it is sent, so neither a lost answer
 * nor a second tab makes a second member.
 * @param {string} code
 * @param {string} name
 */
export async function join(code, name) {
  const { tokens, joining, former } = savedRoom(code);
  const token = tokens[0] ?? joining ?? former?.token ?? randomHex(TOKEN_BYTES);
  if (tokens.length === 0) saveRoom(code, { joining: token });
  remember("name", name);
  await addMember(code, name, token, recall("face", null));
}

/**
 * Asks to be recognised as a member whose token was lost. The new token watches until answered.
 * @param {string} code
 * @param {string} member
 */
export async function claim(code, member) {
  /** @type {import("../protocol.js").ClaimMade} */
  const { token } = await request(`rooms/${code}/claims`, { member });
  const { claiming } = savedRoom(code);
  // Asking again replaces the earlier request, which is shown only while its token is connected.
  if (claiming) forgetToken(code, claiming);
  saveRoom(code, { watching: undefined, claiming: token });
  keepTokens(code, [token]);
}
