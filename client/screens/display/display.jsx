/** A room on a big screen. It listens and draws, and asks only which table to follow. */

import { useRef } from "preact/hooks";
import { titleOf } from "../../kit/games.js";
import { t } from "../../kit/i18n.js";
import { explain } from "../../net/api.js";
import { Connection } from "../../net/connection.js";
import { initialState } from "../../state/room-state.js";
import { isBusy, isOnline, rendererOf, roomOf } from "../../state/selectors.js";
import { Store } from "../../state/store.js";
import { later } from "../../ui/dialog.jsx";
import { useStore } from "../../ui/hooks.js";
import { showScreen, useTitle } from "../../ui/page.jsx";
import { RoomContext } from "../../ui/room.js";
import { useMirror } from "../room/mirror.js";
import { keepRendererLoaded } from "../room/renderer.js";
import { useRound } from "../table/round.js";
import { TvDoorstep, TvLobby } from "./lobby.jsx";
import { TvResult } from "./result.jsx";
import { TvRound } from "./round.jsx";

/** @type {import("../table/round.js").Host} */
const ONLOOKER = { act() {}, hint() {}, loadResult: async () => TvResult };
const TvNight = later(async () => (await import("../night/tv.jsx")).TvNight);
const NO_ACTIONS = /** @type {import("../../ui/room.js").Actions} */ ({});

/**
 * @param {import("./index.jsx").Pass} pass
 * @param {import("../../protocol.js").GameInfo[]} games
 * @returns {Promise<import("../../state/room-state.js").Reason>} once it is turned away for good
 */
export function runDisplay({ code, id, token }, games) {
  const store = new Store(initialState(code, [token], { games }));
  keepRendererLoaded(store);

  function forgetChat() {
    const ids = store.state.chat.map((line) => line.id);
    store.dispatch({ type: "heard", token, message: { type: "chat_removed", ids } });
  }

  return new Promise((refused) => {
    const connection = new Connection(
      code,
      { type: "hello", token },
      {
        heard(message) {
          // Lines may be deleted while it is not told, and all that remain will be sent again.
          const isRoom = message.type === "room";
          if (isRoom && (!isOnline(store.state) || !message.display_chat)) forgetChat();
          store.dispatch({ type: "heard", token, message });
        },
        dropped: (trouble) => store.dispatch({ type: "dropped", token, trouble }),
        refused,
      },
    );
    const watch = (/** @type {number} */ table) => connection.send({ type: "watch", table });
    showScreen(<Display store={store} number={id} watch={watch} />);
  });
}

/** @param {{ store: Store, number: string, watch: (table: number) => void }} props */
function Display({ store, number, watch }) {
  const state = useStore(store);
  const room = roomOf(state);
  const renderer = rendererOf(state);
  // The choice of table must outlast the wait for another game's renderer.
  const game = useRef(renderer);
  game.current = renderer ?? game.current;
  const round = useRound(state, ONLOOKER);
  const connection = useMirror(state, round, Boolean(renderer));
  const [{ trouble }] = state.identities;
  useTitle(room && renderer ? `${titleOf(room.game)} · Your Turn` : "Your Turn");
  const table = room && renderer && (
    <>
      {room.outside ? <TvDoorstep number={number} /> : room.status === "waiting" && <TvLobby />}
      {round && <TvRound key={round.id} round={round} />}
    </>
  );
  return (
    <>
      <main class="tv-screen">
        {room && game.current && (
          <RoomContext value={{ state, room, game: game.current, round, actions: NO_ACTIONS }}>
            {isBusy(room) ? <TvNight watch={watch}>{table}</TvNight> : table}
          </RoomContext>
        )}
      </main>
      <p class="tv-link" role="status">
        {connection !== "online" && (trouble ? explain(trouble) : t(`link.${connection}`))}
      </p>
    </>
  );
}
