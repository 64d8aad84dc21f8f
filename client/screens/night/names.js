/** What tables, stages and the people at them are called. */

import { isolate, listOf, t } from "../../kit/i18n.js";

/** @import { Person, RoomMessage, TournamentInfo } from "../../protocol.js" */

/** @typedef {Pick<Person, "name" | "face"> & { ready?: boolean, online?: boolean }} Someone */
/** @typedef {Record<string, Someone>} People by their ids */

/**
 * The members, and the entrants who have left.
 * @param {RoomMessage} room
 * @returns {People}
 */
export function peopleOf({ members, people }) {
  return { ...people, ...Object.fromEntries(members.map((one) => [one.id, one])) };
}

/**
 * @param {People} people
 * @param {string} id
 */
export function nameOf(people, id) {
  return people[id]?.name || t("someone");
}

/**
 * Ready to stand in a sentence.
 * @param {People} people
 * @param {string[]} ids
 */
export function namesOf(people, ids) {
  return listOf(ids.map((id) => isolate(nameOf(people, id))));
}

/**
 * @param {RoomMessage} room
 * @param {number | null} id
 */
export function tableWith(room, id) {
  return room.tables.find((table) => table.id === id);
}

/** @param {import("../../protocol.js").TableInfo} table */
export function statusOf({ paused, status }) {
  return t(`tables.is.${paused ? "paused" : status}`);
}

/**
 * @param {TournamentInfo} tournament
 * @param {number} number from 1
 */
export function stageName({ stages, last_stage }, number) {
  if (last_stage) return t("stage.of", { number, last: last_stage });
  return stages[number - 1].length === 1 ? t("stage.final") : t("stage", { number });
}
