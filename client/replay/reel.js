/** Loads a finished round as scenes, one for each step. */

import { fetchRecord, fetchSteps, nameIn } from "../fairness/records.js";
import { loadGame } from "../kit/games.js";
import { t } from "../kit/i18n.js";
import { seatColours } from "../kit/marks.js";

/** @import { GameRecord, RoomMessage, SeatInfo } from "../protocol.js" */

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
  const record = await fetchRecord(room.code, round);
  const you = formerSeat(room, record);
  const [game, steps] = await Promise.all([
    loadGame(record.game),
    fetchSteps(room.code, round, you),
  ]);
  const seats = record.entropy.map((_, seat) => formerPlayer(room, record, seat));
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
 * The room knows who sat where in the round on its table. In an earlier one, names must tell.
 * @param {RoomMessage} room
 * @param {GameRecord} record
 */
function formerSeat(room, { round, names }) {
  if (room.status === "finished" && room.round === round) return (room.played ?? room).you;
  const me = room.members.find(({ id }) => id === room.me);
  return me && names.includes(me.name) ? names.indexOf(me.name) : null;
}

/**
 * A player of the round, with the face and colour that they have now if they are still here.
 * @param {RoomMessage} room
 * @param {GameRecord} record
 * @param {number} seat
 * @returns {SeatInfo}
 */
function formerPlayer(room, record, seat) {
  const name = record.names[seat] || t("player", { number: seat + 1 });
  const seated = (room.played ?? room).seats.find((player) => player?.name === name);
  const member = room.members.find((one) => one.name === name);
  const moves = record.moves.filter((move) => move.seat === seat);
  const isAllBots = moves.length > 0 && moves.every(({ by }) => by === "bot");
  return {
    name,
    member: seated?.member ?? member?.id ?? "",
    face: (seated ?? member)?.face ?? seat,
    colour: seated?.colour ?? null,
    points: record.points?.[seat] ?? 0,
    online: true,
    ready: false,
    bot: seated?.bot ?? (!member && isAllBots),
    level: null,
    stand_in: false,
    leaving: false,
    wins: 0,
    may: [],
  };
}
