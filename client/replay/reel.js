/** Loads a finished round as scenes, one for each step. */

import { fetchPeople, fetchRecord, fetchSteps, nameIn } from "../fairness/records.js";
import { loadGame } from "../kit/games.js";
import { t } from "../kit/i18n.js";
import { seatColours } from "../kit/marks.js";

/** @import { GameRecord, Person, RoomMessage, SeatInfo } from "../protocol.js" */

/**
 * @typedef {object} Reel
 * @property {import("../games/contract.js").GameModule} game the round's, whatever is on the table
 * @property {import("./projector.js").Frame[]} frames
 * @property {boolean} endedEarly
 */

/**
 * @param {RoomMessage} room
 * @param {number} round
 * @returns {Promise<Reel>}
 */
export async function loadReel(room, round) {
  const [record, people] = await Promise.all([
    fetchRecord(room.code, round),
    fetchPeople(room.code, round),
  ]);
  const seats = record.entropy.map((_, seat) => formerPlayer(room, record, people, seat));
  const own = seats.findIndex(({ member }) => member === room.me);
  const you = own < 0 ? null : own;
  const [game, steps] = await Promise.all([
    loadGame(record.game),
    fetchSteps(room.code, round, you),
  ]);
  const colours = seatColours(game, seats);
  const table = {
    options: record.options,
    you,
    side: you ?? 0,
    legal: [],
    seats,
    name: (/** @type {number} */ seat) => nameIn(record, seat),
    colourOf: (/** @type {number} */ seat) => colours[seat],
  };
  const frames = steps.map(({ view, events }) => ({ scene: { ...table, view }, events }));
  return { game, frames, endedEarly: record.ended_early };
}

/**
 * A player of the round, with the face that they have now or left with.
 * @param {RoomMessage} room
 * @param {GameRecord} record
 * @param {Record<string, Person>} people
 * @param {number} seat
 * @returns {SeatInfo}
 */
function formerPlayer(room, record, people, seat) {
  const name = record.names[seat] || t("player", { number: seat + 1 });
  // A round from before rooms had members has only names to go by.
  const member =
    record.members[seat] ?? Object.keys(people).find((id) => people[id].name === name) ?? "";
  const seated = (room.played ?? room).seats.find((player) => player?.member === member);
  return {
    name,
    member,
    face: people[member]?.face ?? seat,
    colour: seated?.colour ?? null,
    points: record.points?.[seat] ?? 0,
    online: true,
    ready: false,
    bot: people[member]?.bot ?? false,
    level: null,
    stand_in: false,
    leaving: false,
    wins: 0,
    may: [],
  };
}
