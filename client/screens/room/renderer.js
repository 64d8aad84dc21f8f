/** Fetches the module that draws whichever game the room is playing. */

import { loadGame } from "../../kit/games.js";
import { need } from "../../kit/loading.js";
import { roomOf } from "../../state/selectors.js";

/** @param {import("../../state/store.js").Store} store */
export function keepRendererLoaded(store) {
  let wanted = "";
  store.subscribe(async (state) => {
    const id = roomOf(state)?.game;
    if (!id || id === wanted) return;
    wanted = id;
    const module = await need(loadGame(id));
    if (id === wanted) store.dispatch({ type: "rendererLoaded", id, module });
  });
}
