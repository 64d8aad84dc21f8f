/** What the lobby, the result and the TV all say about the round to come. */

import { isolate, listOf, t } from "../../kit/i18n.js";
import { may, seatsLacking } from "../../state/selectors.js";
import { offer } from "../../ui/controls.jsx";

/** @import { RoomMessage } from "../../protocol.js" */

// A longer list would push the main button off a phone's screen.
export const MOST_NAMED = 3;

/**
 * That more must sit down or some get up, if so.
 * @param {RoomMessage} room
 */
export function seatsNote(room) {
  const count = seatsLacking(room);
  if (count === 0) return "";
  return count > 0 ? t("lobby.waiting", { count }) : t("lobby.tooMany");
}

/**
 * "Waiting for Ana and Ben", or for the host's word if all are ready.
 * @param {RoomMessage} room
 * @param {string[]} [except] ids of members not to name
 */
export function waitingNote(room, except = []) {
  const slow = room.members.filter(
    ({ id }) => room.waiting_for.includes(id) && !except.includes(id),
  );
  const host = room.members.find(({ seat }) => seat !== null && seat === room.host);
  const onlyHost = slow.every((member) => member === host);
  if (room.open_seating && host && onlyHost) {
    return except.includes(host.id) ? "" : t("lobby.waitingForHost", { name: isolate(host.name) });
  }
  if (slow.length > MOST_NAMED) return t("lobby.notReady", { count: slow.length });
  const names = listOf(slow.map(({ name }) => isolate(name)));
  return slow.length > 0 ? t("waitingFor", { names }) : "";
}

/**
 * For the host of a room with fixed seats, some of them free: the offer to take those away.
 * @param {import("../room/prompts.js").Inside} inside
 */
export function playWithFewer({ state, room, actions }) {
  const count = room.seats.filter(Boolean).length;
  const fits = count < room.seats.length && room.seat_counts.includes(count);
  if (!fits || !may(state, "configure")) return null;
  return offer(t("seat.fewer", { count }), () => {
    actions.send({ type: "configure", seats: count });
    actions.agree();
  });
}
