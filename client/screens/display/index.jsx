/** The addresses under `/tv`: a keypad, a short code, or a room's own code. */

import { loadStyle, urlOf } from "../../kit/assets.js";
import { readCode } from "../../kit/codes.js";
import { listGames } from "../../kit/games.js";
import { loadTexts, t } from "../../kit/i18n.js";
import { need } from "../../kit/loading.js";
import { recall, remember } from "../../kit/storage.js";
import { explain, Refusal, request } from "../../net/api.js";
import { backoffMs, sleep } from "../../net/backoff.js";
import { showScreen } from "../../ui/page.jsx";
import { stayAwake } from "./awake.js";
import { runDisplay } from "./display.jsx";
import { DIGITS, Keypad } from "./keypad.jsx";

/** @typedef {{ code: string, id: string, token: string }} Pass what makes this screen a display */

// Asking again would not change these.
const FINAL = ["room_not_found", "room_deleted", "room_locked", "display_dismissed"];

/** @param {string} argument */
export async function show(argument) {
  const assets = [
    loadTexts("screens/display"),
    // The podium's.
    loadTexts("screens/result"),
    loadStyle("screens/display/style.css"),
  ];
  const [games] = await need(Promise.all([listGames(), ...assets]));
  document.documentElement.classList.add("tv");
  const typed = readCode(argument);
  let code = typed.length > DIGITS ? typed : "";
  let digits = code ? "" : typed;
  let problem = "";
  for (;;) {
    const pass = code ? await passFor(code) : await askForCode(digits, problem);
    const why = pass instanceof Refusal ? pass : await watch(pass, games);
    digits = "";
    problem = explain(why);
    // A token that merely lapsed is replaced, since nobody may be there to type.
    code = pass instanceof Refusal || FINAL.includes(why.reason) ? "" : pass.code;
    if (!code) setAddress("tv");
  }
}

/**
 * @param {string} given digits from the address
 * @param {string} why the last display ended, if one did
 * @returns {Promise<Pass>}
 */
function askForCode(given, why) {
  return new Promise((resolve) => showScreen(<Keypad given={given} why={why} onPass={resolve} />));
}

/**
 * @param {Pass} pass
 * @param {import("../../protocol.js").GameInfo[]} games
 * @returns {Promise<import("../../state/room-state.js").Reason>} why it ended
 */
async function watch(pass, games) {
  remember(`display.${pass.code}`, pass);
  setAddress(`tv/${pass.code}`);
  const letSleep = stayAwake();
  const why = await runDisplay(pass, games);
  letSleep();
  remember(`display.${pass.code}`, null);
  return why;
}

/**
 * The one that this screen already has, or else a new one. It tries for as long as there is hope.
 * @param {string} code
 * @returns {Promise<Pass | Refusal>}
 */
async function passFor(code) {
  const kept = recall(`display.${code}`, /** @type {Pass | null} */ (null));
  if (kept) return kept;
  for (let failures = 0; ; failures++) {
    const answer = await request(`rooms/${code}/displays`, {}).catch((refusal) => refusal);
    if (!(answer instanceof Refusal) || FINAL.includes(answer.reason)) return answer;
    showScreen(
      <main class="tv-ask tv-doorstep">
        <p>{explain(answer)}</p>
        <p>{t("link.keepsTrying")}</p>
      </main>,
    );
    await sleep(backoffMs("refusal", failures, answer.retryAfterMs));
  }
}

/**
 * So that a reload, or a TV that was switched off and on, comes back to the same place.
 * @param {string} path
 */
function setAddress(path) {
  // The document's own relative addresses would otherwise be read against the new path.
  for (const link of document.querySelectorAll("link")) {
    if (/icon|manifest/.test(link.rel)) link.setAttribute("href", link.href);
  }
  history.replaceState(history.state, "", urlOf(path));
}
