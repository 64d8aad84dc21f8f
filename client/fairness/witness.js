/** Notes what this browser saw and sent, so that a record can later be held against it. */

import { recall, remember } from "../kit/storage.js";

/** @typedef {import("../protocol.js").RoomMessage} RoomMessage */

/**
 * @typedef {object} Gift entropy that this browser gave
 * @property {string} entropy
 * @property {string} commitment the one it had been shown first
 * @property {number} seat
 * @property {string} name follows the player if the seats are renumbered
 * @property {boolean} accepted the seat turned ready in answer to it
 *
 * @typedef {object} Notes
 * @property {string[]} commitments each one shown for this round
 * @property {Gift[]} gifts
 * @property {Record<string, string>} held the names of this browser's seats, once play began
 * @property {{game: string, bots: boolean[]}} [table] as it was in play, with an entry per seat
 *
 * @typedef {Record<string, {you: number | null, events: any[]}[]>} Sights every version, by seq
 */

const ROUNDS_NOTED = 40;
const ROUNDS_WATCHED = 8;
const MAX_SIGHTS_LENGTH = 200_000;
const MAX_LISTED = 24;
// A seat that turns ready later than this may be answering another device.
const ANSWER_MS = 4000;

/**
 * This tab's own gifts, since another tab may overwrite the stored list.
 * @type {Map<string, {id: string, gift: Gift, answerBy: number}>}
 */
const given = new Map();

/**
 * @param {string} code
 * @param {number} round
 * @returns {{notes: Notes, sights: Sights}}
 */
export function testimony(code, round) {
  return { notes: notesOf(`${code}.${round}`), sights: recall(`sights.${code}.${round}`, {}) };
}

/**
 * Call it when sending `ready`. A new commitment always gets entropy that the server has not seen.
 * @param {RoomMessage} room
 */
export function entropyFor(room) {
  sawRoom(room);
  const id = idOf(room);
  const { commitment } = room;
  const seat = room.you ?? -1;
  const player = room.seats[seat];
  const gift = notesOf(id).gifts.find(
    (earlier) => earlier.seat === seat && earlier.commitment === commitment,
  ) ?? { entropy: randomHex(), commitment, seat, name: player?.name ?? "", accepted: false };
  // Only a seat's first entropy stands, and a stand-in makes a seat look ready without any.
  const isFirst = player && !player.ready && room.status !== "playing";
  if (isFirst || !given.has(gift.entropy)) {
    given.set(gift.entropy, { id, gift, answerBy: isFirst ? Date.now() + ANSWER_MS : 0 });
  }
  sawRoom(room);
  return gift.entropy;
}

/**
 * @param {RoomMessage} room
 * @param {boolean} [afterGap] it opens a connection, so it answers nothing that was sent before
 */
export function sawRoom(room, afterGap = false) {
  for (const mine of given.values()) {
    if (afterGap && mine.gift.seat === room.you) mine.answerBy = 0;
  }
  const id = idOf(room);
  const notes = notesOf(id);
  const before = JSON.stringify(notes);
  const { commitments, gifts } = notes;
  if (!commitments.includes(room.commitment) && commitments.length < MAX_LISTED) {
    commitments.push(room.commitment);
  }
  for (const [entropy, mine] of given) {
    const isListed = gifts.some((gift) => gift.entropy === entropy);
    if (mine.id === id && !isListed && gifts.length < MAX_LISTED) gifts.push(mine.gift);
  }
  for (const gift of gifts) followGift(gift, room);
  if (room.status === "playing") {
    if (room.you !== null) notes.held[room.you] = room.seats[room.you]?.name ?? "";
    notes.table ??= { game: room.game, bots: room.seats.map((player) => player?.bot === true) };
  }
  if (JSON.stringify(notes) !== before) keep("notes", id, notes, ROUNDS_NOTED);
}

/**
 * @param {RoomMessage} room
 * @param {import("../protocol.js").StateMessage} state
 */
export function sawState(room, { round, seq, events }) {
  const id = `${room.code}.${round}`;
  /** @type {Sights} */
  const sights = recall(`sights.${id}`, {});
  const versions = sights[seq] ?? [];
  if (versions.some((seen) => JSON.stringify(seen.events) === JSON.stringify(events))) return;
  const more = { ...sights, [seq]: [...versions, { you: room.you, events }] };
  if (JSON.stringify(more).length <= MAX_SIGHTS_LENGTH) keep("sights", id, more, ROUNDS_WATCHED);
}

/**
 * @param {Gift} gift
 * @param {RoomMessage} room
 */
function followGift(gift, room) {
  const player = room.seats[gift.seat];
  const isWaiting = room.status !== "playing";
  if (isWaiting && (room.you === null || (room.you === gift.seat && !player?.ready))) {
    // The seat has not answered yet, or it was given up and its entropy with it.
    gift.accepted = false;
  } else if (room.you === gift.seat) {
    const mine = given.get(gift.entropy);
    if (!mine) return;
    if (!player?.stand_in && Date.now() < mine.answerBy) gift.accepted = true;
    mine.answerBy = 0;
  }
}

/**
 * The round that the room's commitment is for.
 * @param {RoomMessage} room
 */
function idOf(room) {
  return `${room.code}.${room.status === "playing" ? room.round : room.round + 1}`;
}

/**
 * @param {string} id
 * @returns {Notes}
 */
function notesOf(id) {
  return recall(`notes.${id}`, { commitments: [], gifts: [], held: {} });
}

/**
 * Stores a value, and forgets the oldest of its kind.
 * @param {string} kind
 * @param {string} id
 * @param {unknown} value
 * @param {number} limit
 */
function keep(kind, id, value, limit) {
  /** @type {string[]} */
  const ids = recall(kind, []);
  if (!ids.includes(id)) {
    const all = [...ids, id];
    for (const old of all.slice(0, -limit)) remember(`${kind}.${old}`, null);
    remember(kind, all.slice(-limit));
  }
  remember(`${kind}.${id}`, value);
}

function randomHex() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
