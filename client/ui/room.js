/** How a component inside a room, on a phone or a TV, gets at the one state. */

import { createContext } from "preact";
import { useContext } from "preact/hooks";

/**
 * @typedef {import("../net/actions.js").Actions & { open(dialog: string, subject?: string): void }} Actions
 */

/**
 * @typedef {object} InRoom
 * @property {import("../state/room-state.js").RoomState} state
 * @property {import("../protocol.js").RoomMessage} room
 * @property {import("../games/contract.js").GameModule} game
 * @property {import("../screens/table/round.js").Round | null} round
 * @property {Actions} actions a TV has none, so what it shares with phones takes none
 */

export const RoomContext = createContext(/** @type {InRoom | null} */ (null));

export function useRoom() {
  return /** @type {InRoom} */ (useContext(RoomContext));
}
