/** Shows the screen that the address asks for. */

import { ROOT, urlOf } from "../kit/assets.js";
import { direction, language, loadTexts } from "../kit/i18n.js";
import { guardAgainstDoubleTaps } from "../kit/taps.js";
import { readCode } from "./codes.js";
import { need } from "./loading.js";
import { keepTokens } from "./saved-rooms.js";

export async function start() {
  guardAgainstDoubleTaps();
  const [route, argument = ""] = location.pathname.slice(ROOT.pathname.length).split("/");
  const inRoom = route === "r" || route === "my-seat";
  const code = readCode(argument);
  if (route === "my-seat") {
    const tokens = location.hash.match(/[\w-]+/g) ?? [];
    history.replaceState(history.state, "", urlOf(`r/${code}`));
    if (tokens.length) keepTokens(code, tokens);
  }

  /** @type {Promise<{show(argument: string): Promise<void>}>} */
  let loading;
  if (inRoom) loading = import("./room.js");
  else if (route === "rules") loading = import("./rules.js");
  else loading = import("./home.js");
  const [screen] = await need(Promise.all([loading, loadTexts("shell")]));
  document.documentElement.lang = language;
  document.documentElement.dir = direction;
  await screen.show(inRoom ? code : argument.toLowerCase());
}
