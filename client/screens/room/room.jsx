/** A room's address. This wires the state, the network and the screens together. */

import { keepAwake } from "../../device/wake-lock.js";
import { loadStyle } from "../../kit/assets.js";
import { listGames } from "../../kit/games.js";
import { need } from "../../kit/loading.js";
import { createActions, signOuts } from "../../net/actions.js";
import { Session } from "../../net/session.js";
import { initialState } from "../../state/room-state.js";
import { changedElsewhere, keepLocalSaved, savedRoom, saveRoom } from "../../state/saved-rooms.js";
import { isSlow, roomOf } from "../../state/selectors.js";
import { Store } from "../../state/store.js";
import { showScreen } from "../../ui/page.jsx";
import { showEntrance } from "../entrance.jsx";
import { Frame } from "./frame.jsx";
import { keepRendererLoaded } from "./renderer.js";

/** @import { GameInfo } from "../../protocol.js" */
/** @import { RoomState } from "../../state/room-state.js" */

/** @param {string} code */
export async function show(code) {
  const [games] = await need(Promise.all([listGames(), loadStyle("styles/in-room.css")]));
  enter(code, games);
}

/**
 * The tokens to connect with. The empty one watches.
 * @param {import("../../state/saved-rooms.js").SavedRoom} saved
 */
function tokensOf({ tokens, joining, watching }) {
  const held = joining ? [...tokens, joining] : tokens;
  return tokens.length === 0 && watching !== undefined ? [...held, ""] : held;
}

/**
 * @param {string} code
 * @param {GameInfo[]} games
 */
function enter(code, games) {
  const saved = savedRoom(code);
  const tokens = tokensOf(saved);
  if (tokens.length === 0) {
    showEntrance(code, games, null, () => enter(code, games));
    return;
  }
  const pending = saved.unsent?.filter(({ token }) => tokens.includes(token));
  const store = new Store(initialState(code, tokens, { games, local: saved.local, pending }));
  keepLocalSaved(store);
  keepRendererLoaded(store);
  const session = new Session(store);
  const actions = createActions(store, session, reenter);
  const unsubscribe = store.subscribe(follow);
  addEventListener("storage", followOtherTabs);
  signOuts.onmessage = ({ data }) => tokens.includes(data) && actions.signOut(data);
  showScreen(<Frame store={store} commands={actions} />);

  /** @param {RoomState} state */
  function follow(state) {
    const room = roomOf(state);
    keepAwake(room?.status === "playing" && !isSlow(room.turn_seconds));
    const shutOut = room?.outside && state.identities.every(({ token }) => !token);
    if (shutOut) saveRoom(code, { watching: undefined });
    if (!state.ended && !shutOut) return;
    leave();
    showEntrance(code, games, state.ended?.why ?? null, () => enter(code, games));
  }

  function followOtherTabs() {
    const changes = changedElsewhere(store.state);
    if (changes) actions.note(changes);
  }

  function leave() {
    keepAwake(false);
    unsubscribe();
    removeEventListener("storage", followOtherTabs);
    signOuts.onmessage = null;
    session.close();
    showScreen(null);
  }

  function reenter() {
    leave();
    enter(code, games);
  }
}
