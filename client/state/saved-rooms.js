/** The rooms that this browser is in, with the tokens that make it a member. */

import { recall, remember } from "../kit/storage.js";

/**
 * @typedef {object} SavedRoom
 * @property {string[]} tokens more than one when players share the device
 * @property {string} [joining] a token sent in a join whose answer has not been seen
 * @property {{ token: string, wasLast: boolean }} [former] with which whoever left is known again
 * @property {string} [claiming] which of `tokens` only asks for a seat
 * @property {string} [watching] the watcher's name, which may be empty
 * @property {import("./room-state.js").Local} [local]
 * @property {import("./room-state.js").Pending[]} [unsent] chat lines that were never confirmed
 * @property {number} [missingSince] when the server first said that there is no such room
 * @property {string | null} [title]
 * @property {string} [game]
 * @property {string[]} [names]
 * @property {number} [seen] when it was last open
 */

const ROOMS_KEPT = 200;
// What one tab has read or muted, the others have too. What it has agreed to is its own.
const SHARED_BY_TABS = [
  "chatRead",
  "noticesRead",
  "friendlySeen",
  "missed",
  "muted",
  "chatMuted",
  "notifyAsked",
];

/** @type {((code: string) => void)[]} */
const watchers = [];

/** @param {(code: string) => void} watcher called when a room's tokens or game may have changed */
export function watchMemberships(watcher) {
  watchers.push(watcher);
}

/** @returns {Record<string, SavedRoom>} the latest first */
export function savedRooms() {
  return recall("rooms", {});
}

/**
 * @param {string} code
 * @returns {SavedRoom}
 */
export function savedRoom(code) {
  return savedRooms()[code] ?? { tokens: [] };
}

/**
 * @param {string} code
 * @param {Partial<SavedRoom> | null} changes `null` forgets the room
 * @returns {boolean} whether other pages will find it
 */
export function saveRoom(code, changes) {
  const rooms = Object.entries(savedRooms()).filter(([other]) => other !== code);
  if (changes) rooms.unshift([code, { ...savedRoom(code), ...changes, seen: Date.now() }]);
  const kept = remember("rooms", Object.fromEntries(rooms.slice(0, ROOMS_KEPT)));
  if (!changes || changes.tokens || changes.game) for (const watcher of watchers) watcher(code);
  return kept;
}

/**
 * Adds memberships that were kept elsewhere, and takes nothing away.
 * @param {{ code: string, game: string, tokens: string[] }[]} restored the latest first
 */
export function restoreRooms(restored) {
  const rooms = { ...savedRooms() };
  for (const { code, game, tokens } of restored) {
    const held = savedRoom(code);
    // It counts as just seen, so that a home-screen app opens with the way back in sight.
    const kept = { game, seen: Date.now(), ...held };
    rooms[code] = { ...kept, tokens: [...new Set([...tokens, ...held.tokens])] };
  }
  remember("rooms", rooms);
}

/**
 * Adds to the tokens held, so that a bad one can never push out a good one.
 * @param {string} code
 * @param {string[]} tokens
 */
export function keepTokens(code, tokens) {
  const held = savedRoom(code);
  const joining = tokens.some((token) => token === held.joining) ? undefined : held.joining;
  const former = tokens.some((token) => token === held.former?.token) ? undefined : held.former;
  return saveRoom(code, { tokens: [...new Set([...held.tokens, ...tokens])], joining, former });
}

/**
 * @param {string} code
 * @param {string} token
 */
export function forgetToken(code, token) {
  saveRoom(code, { tokens: savedRoom(code).tokens.filter((held) => held !== token) });
}

/**
 * The token that HTTP requests about this room carry, which a shut door asks for.
 * @param {string} code
 * @returns {string | undefined}
 */
export function tokenFor(code) {
  return savedRoom(code).tokens[0];
}

/**
 * @param {string} code
 * @param {import("./room-state.js").Local} changes
 */
export function saveLocal(code, changes) {
  saveRoom(code, { local: { ...savedRoom(code).local, ...changes } });
}

/**
 * A missing room keeps its tokens, since its store may yet be restored from a backup.
 * @param {string} code
 * @param {boolean} missing
 */
export function markMissing(code, missing) {
  const rooms = savedRooms();
  if (!rooms[code] || missing === Boolean(rooms[code].missingSince)) return;
  const missingSince = missing ? Date.now() : undefined;
  remember("rooms", { ...rooms, [code]: { ...rooms[code], missingSince } });
}

/**
 * Saves each change to a room's `local`. Only what changed is written, so tabs undo nothing of
 * each other's.
 * @param {import("./store.js").Store} store
 */
export function keepLocalSaved(store) {
  /** @type {Record<string, unknown>} */
  let saved = store.state.local;
  store.subscribe(({ code, local }) => {
    const changes = Object.entries(local).filter(([key, value]) => value !== saved[key]);
    saved = local;
    if (changes.length > 0) saveLocal(code, Object.fromEntries(changes));
  });
}

/**
 * What another tab has changed in a room's `local`.
 * @param {import("./room-state.js").RoomState} state
 */
export function changedElsewhere({ code, local }) {
  /** @type {Record<string, unknown>} */
  const here = local;
  const changes = Object.entries(savedRoom(code).local ?? {}).filter(
    ([key, value]) =>
      SHARED_BY_TABS.includes(key) && JSON.stringify(value) !== JSON.stringify(here[key]),
  );
  return changes.length > 0 ? Object.fromEntries(changes) : null;
}
