/** One round on a display: the board, who is playing, and then the result. */

import { titleOf } from "../../kit/games.js";
import { t } from "../../kit/i18n.js";
import { flag } from "../../ui/controls.jsx";
import { Avatar } from "../../ui/people.jsx";
import { Countdown } from "../table/countdown.jsx";
import { Players } from "../table/players.jsx";
import { headlineOf } from "../table/status.jsx";
import { Stage } from "../table/table.jsx";
import { TvChat } from "./side.jsx";

/** @param {{ round: import("../table/round.js").Round }} props */
export function TvRound({ round }) {
  const { game, room, state, shown, result } = round;
  const scene = shown && round.sceneOf(shown);
  const waitedFor = shown?.state.view.to_act ?? [];
  const mover = waitedFor.length === 1 && scene?.seats[waitedFor[0]];
  const Result = round.isOver && result?.Screen;
  return (
    <div class="tv-round" data-seq={shown?.state.seq} data-shows-players={flag(game.showsPlayers)}>
      <div class="tv-split tv-table" inert={Boolean(Result)}>
        {/* Inert, so that a stray key on the remote finds no control on the board. */}
        <Stage round={round} kind="tv-stage" inert />
        <div class="tv-side">
          <h1 class="tv-title">{titleOf(room.game)}</h1>
          <div class="tv-turn">
            <h2>
              {mover && <Avatar person={mover} />}
              <span class="tv-headline">{headlineOf(round)}</span>
            </h2>
            <Countdown state={state} />
          </div>
          {room.friendly && <p class="tv-soft">{t("friendly")}</p>}
          <p class="tv-last-move">{round.lastMove}</p>
          {scene && <Players game={game} scene={scene} held={[]} kind="tv-players" />}
          {!Result && <TvChat />}
        </div>
      </div>
      {Result && <Result round={round} />}
    </div>
  );
}
