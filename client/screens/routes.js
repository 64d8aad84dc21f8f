/** Shows the screen that the address asks for. */

import { keepRoomsInCookies } from "../device/room-cookies.js";
import { preloadRenderer, ROOT, urlOf } from "../kit/assets.js";
import { pushAddress } from "../kit/back-button.js";
import { readCode } from "../kit/codes.js";
import { direction, language, loadTexts } from "../kit/i18n.js";
import { need } from "../kit/loading.js";
import { guardAgainstDoubleTaps } from "../kit/taps.js";
import { finishUnsubscribing } from "../net/unsubscribing.js";
import { keepTokens, tokenFor } from "../state/saved-rooms.js";
import * as room from "./room/room.jsx";

/** @type {Record<string, () => Promise<{ show(argument: string): unknown }>>} */
const SCREENS = {
  "": () => import("./home.jsx"),
  r: async () => room,
  "my-seat": async () => room,
  rules: () => import("./rules/rules.jsx"),
  tv: () => import("./display/index.jsx"),
};

export async function start() {
  guardAgainstDoubleTaps();
  finishUnsubscribing();
  addEventListener("online", finishUnsubscribing);
  const [route, argument = ""] = location.pathname.slice(ROOT.pathname.length).split("/");
  const inRoom = route === "r" || route === "my-seat";
  const code = readCode(`/r/${argument}`);
  if (route === "my-seat") {
    const tokens = location.hash.match(/[\w-]+/g) ?? [];
    history.replaceState(history.state, "", urlOf(`r/${code}`));
    if (tokens.length) keepTokens(code, tokens);
  } else if (inRoom && code && code !== argument) {
    // Whatever a mail or a chat stuck on the link would be passed on with it.
    history.replaceState(history.state, "", urlOf(`r/${code}`));
  }

  const loading = Object.hasOwn(SCREENS, route) ? SCREENS[route]() : import("./missing.jsx");
  const [screen] = await need(Promise.all([loading, loadTexts("screens"), keepRoomsInCookies()]));
  document.documentElement.lang = language;
  document.documentElement.dir = direction;
  // A newcomer's first screen does not need it, and would have to queue behind it.
  if (!inRoom || tokenFor(code)) preloadRenderer();
  await screen.show(inRoom ? code : argument.toLowerCase());
  if (document.readyState === "complete") installWorker();
  else addEventListener("load", installWorker);
}

/** The page works without it, so a failure waits for the next visit. */
function installWorker() {
  if (!("serviceWorker" in navigator)) return;
  import("../device/offline.js").then(({ install }) => install()).catch(console.warn);
}

/**
 * Goes to a room without loading a new document, which would forget it where storage is blocked.
 * @param {string} code
 */
export async function goToRoom(code) {
  // The document's own relative addresses would otherwise be read against the new path.
  for (const link of document.querySelectorAll("link")) {
    if (/icon|manifest/.test(link.rel)) link.setAttribute("href", link.href);
  }
  for (const script of document.scripts) if (script.src) script.setAttribute("src", script.src);
  pushAddress(urlOf(`r/${code}`));
  await room.show(code);
  scrollTo(0, 0);
}
