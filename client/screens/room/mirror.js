/** Mirrors what is on screen on `<body>`, for outside checks to wait on. */

import { useLayoutEffect } from "preact/hooks";
import { setAttribute } from "../../kit/dom.js";
import { isOnline, roomOf } from "../../state/selectors.js";

/**
 * @param {import("../../state/room-state.js").RoomState} state
 * @param {import("../table/round.js").Round | null} round
 * @param {boolean} isDrawn a screen shows the state
 * @returns {"online" | "connecting" | "reconnecting"}
 */
export function useMirror(state, round, isDrawn) {
  const room = roomOf(state);
  const waiting = room && !isOnline(state) ? "reconnecting" : "connecting";
  const connection = isOnline(state) && isDrawn ? "online" : waiting;
  useLayoutEffect(() => {
    const data = {
      connection,
      status: room?.outside ? "outside" : room?.status,
      you: round?.shown ? round.shown.you : room?.you,
      seq: round?.shown?.state.seq,
      busy: round?.busy,
    };
    for (const [name, value] of Object.entries(data)) {
      setAttribute(document.body, `data-${name}`, value);
    }
  });
  useLayoutEffect(
    () => () => {
      for (const name of Object.keys(document.body.dataset)) delete document.body.dataset[name];
    },
    [],
  );
  return connection;
}
