/** A room on a big screen. It listens, draws, and never sends a command. */

import { titleOf } from "../../kit/games.js";
import { t } from "../../kit/i18n.js";
import { explain } from "../../net/api.js";
import { Connection } from "../../net/connection.js";
import { initialState } from "../../state/room-state.js";
import { isOnline, rendererOf, roomOf } from "../../state/selectors.js";
import { Store } from "../../state/store.js";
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
const NO_ACTIONS = /** @type {import("../../ui/room.js").Actions} */ ({});

/**
 * @param {import("./index.jsx").Pass} pass
 * @param {import("../../protocol.js").GameInfo[]} games
 * @returns {Promise<import("../../state/room-state.js").Reason>} once it is turned away for good
 */
export function runDisplay({ code, id, token }, games) {
  const store = new Store(initialState(code, [token], { games }));
  keepRendererLoaded(store);
  showScreen(<Display store={store} number={id} />);

  function forgetChat() {
    const ids = store.state.chat.map((line) => line.id);
    store.dispatch({ type: "heard", token, message: { type: "chat_removed", ids } });
  }

  return new Promise((refused) => {
    new Connection(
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
  });
}

/** @param {{ store: Store, number: string }} props */
function Display({ store, number }) {
  const state = useStore(store);
  const room = roomOf(state);
  const game = rendererOf(state);
  const round = useRound(state, ONLOOKER);
  const connection = useMirror(state, round, Boolean(game));
  const [{ trouble }] = state.identities;
  useTitle(room && game ? `${titleOf(room.game)} · Your Turn` : "Your Turn");
  return (
    <>
      <main class="tv-screen">
        {room && game && (
          <RoomContext value={{ state, room, game, round, actions: NO_ACTIONS }}>
            {room.outside ? (
              <TvDoorstep number={number} />
            ) : (
              room.status === "waiting" && <TvLobby />
            )}
            {round && <TvRound key={round.id} round={round} />}
          </RoomContext>
        )}
      </main>
      <p class="tv-link" role="status">
        {connection !== "online" && (trouble ? explain(trouble) : t(`link.${connection}`))}
      </p>
    </>
  );
}
