/** A round's people and events in words. */

import { isolate, t } from "../../kit/i18n.js";
import { seatColours } from "../../kit/marks.js";
import { seatingOf } from "../../state/selectors.js";

/** @import { GameModule, Scene } from "../../games/contract.js" */

/**
 * What stays the same through the scenes of the round on the table.
 * @param {GameModule} game
 * @param {import("../../protocol.js").RoomMessage} room
 * @param {number | null} you
 * @returns {Omit<Scene, "view">}
 */
export function tableOf(game, room, you) {
  // Someone who has left may have taken their name along.
  const seats = seatingOf(room).seats.map(
    (one) => one && { ...one, name: one.name || t("someone") },
  );
  const colours = seatColours(game, seats);
  return {
    options: room.options,
    you,
    side: you ?? 0,
    legal: [],
    seats,
    name: (seat) => isolate(seats[seat]?.name ?? t("player", { number: seat + 1 })),
    colourOf: (seat) => colours[seat],
  };
}

/**
 * That a move was not its player's own, or null.
 * @param {Pick<import("../../protocol.js").RecapStep, "by" | "mover">} move
 * @param {Pick<Scene, "name" | "seats">} scene
 */
export function tellMover({ by, mover = null }, scene) {
  if (mover === null) return null;
  const name = scene.name(mover);
  if (by === "timer") return t("told.timedOut", { name });
  return by === "bot" && !scene.seats[mover]?.bot ? t("told.byBot", { name }) : null;
}

/**
 * One sentence for an event, or null. The events that all games share are told here.
 * @param {GameModule} game
 * @param {any} event
 * @param {Scene} scene
 */
export function tellEvent(game, event, scene) {
  if (event.type === "won") return t("told.won", { name: scene.name(event.seat) });
  if (event.type === "resigned") return t("told.resigned", { name: scene.name(event.seat) });
  if (event.type === "took_back") return t("told.tookBack", { name: scene.name(event.seat) });
  if (event.type === "ended") return t(`told.ended.${event.reason}`);
  if (event.type === "hidden") return null;
  return game.tell(event, scene);
}
