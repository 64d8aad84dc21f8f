/** Notes what this browser saw and sent, so that a record can later be held against it. */

import { recall, remember } from "../kit/storage.js";
import { chainOf, newSeed, prepare } from "./chain.js";

/** @typedef {import("../protocol.js").RoomMessage} RoomMessage */

/**
 * @typedef {object} Contribution entropy that this browser gave
 * @property {string} entropy
 * @property {string} [member] for whom. Seats are not settled until the round starts
 * @property {string} [name] in place of `member`, in notes from before rooms had members
 * @property {number} [after] the table's last round at the time
 * @property {string} [terms] under which it was last given. It lapses when they change
 * @property {boolean} accepted the member turned ready in answer to it
 * @property {string} [seed] of the chain whose head it is. It never leaves this device
 * @property {number[]} [sentAt] for each link, the seq at which it was first sent
 * @property {string} [taken] the link of the latest move that the server confirmed
 *
 * @typedef {object} Notes on one commitment, since a round has no number until it starts
 * @property {string[]} commitments that one. Notes that are joined up may have more
 * @property {number} [tableId]
 * @property {number} [after] the table's last round, if it was shown between rounds
 * @property {number} [round] if it was shown in play
 * @property {Contribution[]} gifts
 * @property {Record<string, string>} held whose each of this browser's seats was, once play began
 * @property {{game: string, bots: boolean[]}} [table] as it was in play, with an entry per seat
 *
 * @typedef {{you: number | null, events: any[], by?: string | null}} Sight
 * @typedef {Record<string, Sight[]>} Shown every version, by seq
 */

const ROUNDS_NOTED = 40;
const ROUNDS_WATCHED = 8;
const MAX_SIGHTS_LENGTH = 200_000;
const MAX_LISTED = 24;
// A member who turns ready later than this may be answering another device.
const ANSWER_MS = 4000;

/**
 * This tab's own contributions, since another tab may overwrite the stored list.
 * @type {Map<string, {id: string, gift: Contribution, answerBy: number}>}
 */
const given = new Map();

/**
 * Call it when sending `ready`. A new commitment always gets entropy that the server has not seen.
 * @param {RoomMessage} room
 */
export function entropyFor(room) {
  sawRoom(room);
  const id = idOf(room);
  const member = room.me ?? "";
  const gift =
    notesOf(room).gifts.find((one) => one.member === member && one.after === room.round) ??
    newGift(member, room);
  // Only a member's first entropy stands, and a stand-in makes a seat look ready without any.
  const isFirst = !isReady(room) && room.status !== "playing";
  if (isFirst || !given.has(gift.entropy)) {
    given.set(gift.entropy, { id, gift, answerBy: isFirst ? Date.now() + ANSWER_MS : 0 });
  }
  sawRoom(room);
  return gift.entropy;
}

/**
 * @param {string} member
 * @param {RoomMessage} room
 * @returns {Contribution}
 */
function newGift(member, { round, terms }) {
  const seed = newSeed();
  return { entropy: chainOf(seed)[0], seed, member, after: round, terms, accepted: false };
}

/**
 * Call it when sending `act`. The server says where the chain stands, so two tabs cannot disagree.
 * @param {RoomMessage} room
 * @param {import("../protocol.js").StateMessage} state the latest
 * @returns {string | null} null if this device has no link to give
 */
export function linkFor(room, { chain, seq }) {
  if (!chain) return null;
  const notes = notesOf(room);
  for (const gift of notes.gifts) {
    const links = gift.seed && gift.member === room.me ? chainOf(gift.seed) : [];
    const at = links.indexOf(chain);
    if (at < 0 || at + 1 === links.length) continue;
    gift.sentAt ??= [];
    gift.sentAt[at] ??= seq;
    keep("notes", idOf(room), notes, ROUNDS_NOTED);
    return links[at + 1];
  }
  return null;
}

/**
 * @param {RoomMessage} room as it was when the link was sent
 * @param {string} link that of a move which the server has confirmed
 */
export function linkWasTaken(room, link) {
  const notes = notesOf(room);
  const gift = notes.gifts.find(
    ({ seed, member }) => seed && member === room.me && chainOf(seed).includes(link),
  );
  if (!gift) return;
  gift.taken = link;
  keep("notes", idOf(room), notes, ROUNDS_NOTED);
}

/**
 * @param {RoomMessage} room
 * @param {boolean} [afterGap] it opens a connection, so it answers nothing that was sent before
 */
export function sawRoom(room, afterGap = false) {
  if (room.outside) return;
  for (const mine of given.values()) {
    if (afterGap && mine.gift.member === room.me) mine.answerBy = 0;
  }
  const id = idOf(room);
  const notes = notesOf(room);
  const before = JSON.stringify(notes);
  const { gifts } = notes;
  notes.tableId = room.table;
  notes[room.status === "playing" ? "round" : "after"] ??= room.round;
  for (const [entropy, mine] of given) {
    const isListed = gifts.some((gift) => gift.entropy === entropy);
    if (mine.id === id && !isListed && gifts.length < MAX_LISTED) gifts.push(mine.gift);
  }
  for (const gift of gifts) followGift(gift, room);
  for (const { seed } of gifts) if (seed) prepare(seed);
  if (room.status === "playing") noteTable(notes, room);
  if (JSON.stringify(notes) !== before) keep("notes", id, notes, ROUNDS_NOTED);
}

/**
 * @param {RoomMessage} room
 * @param {import("../protocol.js").StateMessage} state
 */
export function sawState(room, { round, seq, events, by }) {
  const id = `${room.code}.${round}`;
  /** @type {Shown} */
  const sights = recall(`sights.${id}`, {});
  const versions = sights[seq] ?? [];
  if (versions.some((seen) => JSON.stringify(seen.events) === JSON.stringify(events))) return;
  const more = { ...sights, [seq]: [...versions, { you: (room.played ?? room).you, events, by }] };
  if (JSON.stringify(more).length <= MAX_SIGHTS_LENGTH) keep("sights", id, more, ROUNDS_WATCHED);
}

/**
 * @param {Notes} notes
 * @param {RoomMessage} room with a round in play
 */
function noteTable(notes, { game, seats, you, terms }) {
  if (you !== null) notes.held[you] ??= seats[you]?.member ?? "";
  if (notes.table) return;
  // A bot that finishes for someone who left plays with that person's entropy.
  notes.table = { game, bots: seats.map((player) => Boolean(player?.bot && !player.leaving)) };
  for (const gift of notes.gifts) {
    const lapsedUnseen = gift.terms !== undefined && gift.terms !== terms;
    if (lapsedUnseen) gift.accepted = false;
  }
}

/**
 * @param {Contribution} gift
 * @param {RoomMessage} room
 */
function followGift(gift, room) {
  const isOwn = room.me === gift.member;
  if (room.status !== "playing" && (room.me === null || (isOwn && !isReady(room)))) {
    // There is no answer yet, or the entropy has lapsed, or its member has left.
    gift.accepted = false;
    return;
  }
  const mine = given.get(gift.entropy);
  if (!isOwn || !mine) return;
  const hasStandIn = room.you !== null && room.seats[room.you]?.stand_in;
  if (!hasStandIn && Date.now() < mine.answerBy) {
    gift.accepted = true;
    gift.terms = room.terms;
  }
  mine.answerBy = 0;
}

/** @param {RoomMessage} room */
function isReady({ me, members }) {
  return members.some(({ id, ready }) => id === me && ready);
}

/** @param {RoomMessage} room */
function idOf({ code, commitment }) {
  return `${code}.${commitment}`;
}

/**
 * @param {RoomMessage} room
 * @returns {Notes}
 */
function notesOf(room) {
  return recall(`notes.${idOf(room)}`, { commitments: [room.commitment], gifts: [], held: {} });
}

/**
 * Stores a value. The room that has most of its kind gives up its oldest, so that a slow game
 * outlasts any number of quick ones elsewhere.
 * @param {string} kind
 * @param {string} id
 * @param {unknown} value
 * @param {number} limit
 */
function keep(kind, id, value, limit) {
  /** @type {string[]} */
  const before = recall(kind, []);
  const ids = [...before.filter((other) => other !== id), id];
  if (ids.length > limit) {
    const counts = ids.map((one) => ids.filter((other) => isSameRoom(one, other)).length);
    const [old] = ids.splice(counts.indexOf(Math.max(...counts)), 1);
    remember(`${kind}.${old}`, null);
  }
  if (before.at(-1) !== id) remember(kind, ids);
  remember(`${kind}.${id}`, value);
}

/**
 * @param {string} id
 * @param {string} other
 */
function isSameRoom(id, other) {
  return id.split(".")[0] === other.split(".")[0];
}
