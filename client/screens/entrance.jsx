/** A room's address, for a visitor who is not in it: a welcome, or why there is none. */

import { useLayoutEffect, useState } from "preact/hooks";
import { preloadRenderer } from "../kit/assets.js";
import { titleOf } from "../kit/games.js";
import { loadTexts, t } from "../kit/i18n.js";
import { need } from "../kit/loading.js";
import { explain, Refusal, request } from "../net/api.js";
import { backoffMs, sleep } from "../net/backoff.js";
import { saveRoom, tokenFor } from "../state/saved-rooms.js";
import { later, useGone } from "../ui/dialog.jsx";
import { focusOn, Page, showScreen } from "../ui/page.jsx";
import { useSteady } from "../ui/steady.js";
import { Missing } from "./missing.jsx";
import { JoinForm, Welcome } from "./welcome.jsx";

/** @import { GameInfo, RoomMessage } from "../protocol.js" */
/** @import { Reason } from "../state/room-state.js" */

/**
 * @typedef {object} Sight what was last seen of a room from outside
 * @property {RoomMessage} [room]
 * @property {Reason} [absence] why there is no room to show
 * @property {Reason} [trouble] why the last look failed
 */

// Asked for over HTTP, since a socket would count the visitor as a watcher.
const POLL_MS = 3000;
const ABSENCES = ["room_not_found", "room_deleted", "game_missing"];

const MissingGame = later(async () => (await import("./missing-game.jsx")).MissingGame);

/**
 * @param {string} code
 * @param {GameInfo[]} games
 * @param {Reason | null} why this visitor is no longer inside
 * @param {() => void} enter
 */
export function showEntrance(code, games, why, enter) {
  if (why?.reason === "room_deleted") return showScreen(<NoRoom code={code} why={why} />);
  let inside = false;
  function enterOnce() {
    if (inside) return;
    inside = true;
    showScreen(null);
    enter();
  }
  showScreen(<Entrance code={code} games={games} why={why} enter={enterOnce} />);
  focusOn(document.querySelector("main"));
}

/** @param {{ code: string, games: GameInfo[], why: Reason | null, enter: () => void }} props */
function Entrance({ code, games, why, enter }) {
  const [{ room, absence, trouble }, setSight] = useState(/** @type {Sight} */ ({}));
  const gone = useGone();
  useSteady(room);
  useLayoutEffect(() => void keepLooking(code, setSight, enter, gone), []);

  if (absence) return <NoRoom code={code} why={absence} />;
  return (
    <Page title={room && (room.title ?? titleOf(room.game))} kind="narrow">
      <div class="lid banner">
        {room ? <Welcome room={room} games={games} /> : <h1>{t("link.connecting")}</h1>}
      </div>
      {why && !ABSENCES.includes(why.reason) && (
        <p class="problem" role="alert">
          {explain(why)}
        </p>
      )}
      <p class="problem" role="status">
        {trouble && explain(trouble)}
      </p>
      {room && <JoinForm room={room} enter={enter} />}
    </Page>
  );
}

/** @param {{ code: string, why: Reason }} props */
function NoRoom({ code, why }) {
  if (why.reason === "game_missing") return <MissingGame code={code} why={why} />;
  const [title, ...lines] =
    why.reason === "room_deleted"
      ? [t("join.gone"), explain(why)]
      : tokenFor(code)
        ? [t("join.gone"), t("join.goneWhy"), t("join.missingKept")]
        : [t("join.missing"), `${explain(why)} ${t("join.missingHelp")}`];
  return (
    <Missing title={title}>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </Missing>
  );
}

/**
 * @param {string} code
 * @param {(sight: Sight) => void} saw
 * @param {() => void} enter called if this browser turns out to be a member
 * @param {AbortSignal} stopped
 */
async function keepLooking(code, saw, enter, stopped) {
  /** @type {Sight} */
  let sight = {};
  for (let failures = 0; !stopped.aborted; ) {
    let wait = POLL_MS;
    try {
      const path = `rooms/${encodeURIComponent(code || "-")}`;
      /** @type {RoomMessage} */
      const room = await request(path, undefined, tokenFor(code));
      // The game was installed after this page was loaded.
      if (sight.absence?.reason === "game_missing") return location.reload();
      if (tokenFor(code)) {
        // The room is back, or another tab joined. The pause keeps nodes that disagree from looping.
        await sleep(backoffMs("outage", failures));
        return enter();
      }
      await need(loadTexts(`games/${room.game}`));
      sight = { room };
      preloadRenderer();
      failures = 0;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.reason === "room_deleted") saveRoom(code, null);
      sight = ABSENCES.includes(error.reason) ? { absence: error } : { ...sight, trouble: error };
      if (error.reason !== "offline") wait = backoffMs("refusal", failures++, error.retryAfterMs);
    }
    saw(sight);
    const isFinal = sight.absence && sight.absence.reason !== "game_missing" && !tokenFor(code);
    if (isFinal) return;
    await sleep(wait);
  }
}
