/** What surrounds every screen of a room, and the choice between lobby, table and doorstep. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { topLayer } from "../../kit/announce.js";
import { titleOf } from "../../kit/games.js";
import { isolate, t } from "../../kit/i18n.js";
import { withAssets } from "../../kit/loading.js";
import { sound } from "../../kit/sounds.js";
import { toast } from "../../kit/toast.js";
import { explain } from "../../net/api.js";
import {
  isAwaitedInHeat,
  isBusy,
  isOnline,
  isOwnTurn,
  rendererOf,
  roomOf,
  showsTournament,
  tableOnScreen,
} from "../../state/selectors.js";
import { later, useDialogs } from "../../ui/dialog.jsx";
import { useChange, useStore } from "../../ui/hooks.js";
import { focusOn, useTitle } from "../../ui/page.jsx";
import { RoomContext } from "../../ui/room.js";
import { useSteady } from "../../ui/steady.js";
import { Lobby } from "../lobby/lobby.jsx";
import { Countdown } from "../table/countdown.jsx";
import { Moves, MovesDialog } from "../table/moves.jsx";
import { useRound } from "../table/round.js";
import { Table } from "../table/table.jsx";
import { Bar } from "./bar.jsx";
import { Chat, ChatDialog } from "./chat.jsx";
import { useCallers } from "./door.js";
import { Doorstep } from "./doorstep.jsx";
import { useMirror } from "./mirror.js";
import { AskForLink } from "./moved.jsx";
import { Notices } from "./notices.jsx";

/** @import { RoomMessage } from "../../protocol.js" */
/** @import { RoomState } from "../../state/room-state.js" */

/** @type {Record<string, import("preact").ComponentType>} those that must open with no network */
const AT_HAND = { chat: ChatDialog, moves: MovesDialog, askForLink: AskForLink };
const NamedDialog = later(async () => (await import("../dialogs/index.jsx")).NamedDialog);

const NightNotices = later(async () => (await import("../night/notices.jsx")).NightNotices);
const Tournament = later(async () => (await import("../night/tournament.jsx")).TournamentScreen);

const loadResult = async () =>
  (await withAssets("screens/result", import("../result/result.jsx"))).Result;

/**
 * @param {object} props
 * @param {import("../../state/store.js").Store} props.store
 * @param {import("../../net/actions.js").Actions} props.commands
 */
export function Frame({ store, commands }) {
  const state = useStore(store);
  const room = roomOf(state);
  const renderer = rendererOf(state);
  // Dialogs stay open while another game's renderer is on its way.
  const game = useRef(renderer);
  game.current = renderer ?? game.current;
  const round = useRound(state, { act: commands.act, hint: toast, loadResult });
  const alert = alertOf(state);
  const { dialogs, open, isOpen } = useDialogs(alert && <TurnFlag state={state} text={alert} />);
  /** @type {import("../../ui/room.js").Actions} */
  const actions = {
    ...commands,
    open(name, subject = "") {
      const AtHand = AT_HAND[name];
      open(name, AtHand ? <AtHand /> : <NamedDialog name={name} subject={subject} />);
    },
  };

  const screen = screenFor(state, round);
  const connection = useMirror(state, round, screen === "table" ? !!round?.shown : !!screen);
  // Whoever misses the call to a heat loses it.
  const isCalled = isAwaitedInHeat(state);
  useChange(isCalled, () => isCalled && sound("turn"));
  const calling =
    useCallers(state) ||
    (isOwnTurn(state, round?.shown?.state.view) && t("turn.yours")) ||
    (isCalled && t("tournament.called"));
  const title = room && renderer ? titleFor(room) : "";
  useTitle(calling ? `● ${calling} · ${title}` : title ? `${title} · Your Turn` : "Your Turn");
  useChange(state.failure, () => state.failure && toast(explain(state.failure.error, room?.game)));
  useSteady(room);
  useSteady(screen);
  useFocusKept(screen);

  const inRoom = room && game.current ? { state, room, game: game.current, round, actions } : null;
  return (
    <RoomContext value={inRoom}>
      <div class="room" data-screen={screen}>
        <Bar state={state} actions={actions} title={title} connection={connection} />
        <main>
          <Notices state={state} actions={actions} />
          {inRoom && screen !== "tournament" && hasNightNotices(inRoom.room) && <NightNotices />}
          {screen === "tournament" && <Tournament />}
          {screen === "doorstep" && <Doorstep />}
          {screen === "lobby" && <Lobby />}
          {round && screen === "table" && <Table key={round.id} round={round} />}
        </main>
        {inRoom && (
          <aside class="side">
            {round && screen === "table" && (
              <div class="log-dock">
                <h2>{t("log")}</h2>
                {!isOpen("moves") && <Moves round={round} />}
              </div>
            )}
            <div class="chat-dock">
              <h2>{t("chat")}</h2>
              {!isOpen("chat") && <Chat />}
            </div>
          </aside>
        )}
      </div>
      {inRoom && dialogs}
    </RoomContext>
  );
}

/**
 * @param {RoomState} state
 * @param {unknown} round
 */
function screenFor(state, round) {
  const room = roomOf(state);
  if (!room || !rendererOf(state)) return undefined;
  if (room.outside) return "doorstep";
  if (showsTournament(state, room)) return "tournament";
  if (room.status === "waiting") return "lobby";
  return round ? "table" : undefined;
}

/** @param {RoomMessage} room */
function titleFor(room) {
  const number = room.tables.length > 1 && tableOnScreen(room)?.number;
  if (number) return `${t("table", { number })} · ${titleOf(room.game)}`;
  return room.title ? isolate(room.title) : titleOf(room.game);
}

/**
 * Two friends at one table have none, and never download them.
 * @param {RoomMessage} room
 */
function hasNightNotices(room) {
  return isBusy(room) || Boolean(room.next_at) || room.members.some(({ queue }) => queue !== null);
}

/**
 * When the control that has the focus leaves the page, a keyboard goes on from nearby.
 * @param {string | undefined} screen
 */
function useFocusKept(screen) {
  const focused = document.activeElement;
  const refocus = () => {
    if (document.activeElement !== document.body) return;
    focusOn(topLayer().closest("dialog") ?? document.querySelector("main"));
  };
  useLayoutEffect(() => {
    if (!focused?.isConnected) refocus();
  });
  useChange(screen, refocus);
}

/** @param {RoomState} state */
function alertOf(state) {
  if (!isOnline(state)) return t("link.held");
  return isOwnTurn(state, state.step?.state.view) && t("turn.yours");
}

/**
 * A dialog hides the table, so it carries this: whose turn it is, and the time left.
 * @param {{ state: RoomState, text: string }} props
 */
function TurnFlag({ state, text }) {
  return (
    <p class="turn-flag" role="status">
      <span>{text}</span>
      <Countdown state={state} />
    </p>
  );
}
