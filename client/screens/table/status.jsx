/** The box above the board: whose turn it is, the last move, and the time left. */

import { useLayoutEffect } from "preact/hooks";
import { announce } from "../../kit/announce.js";
import { isolate, listOf, t } from "../../kit/i18n.js";
import { sound } from "../../kit/sounds.js";
import { heldSeats } from "../../state/selectors.js";
import { Offers } from "../../ui/controls.jsx";
import { Sentence } from "../../ui/people.jsx";
import { MOST_NAMED } from "../lobby/next-round.js";
import { Countdown } from "./countdown.jsx";
import { useHelps } from "./helps.js";
import { outcomeOf } from "./outcome.js";

/** @import { Round } from "./round.js" */

// Letters on a phone. They are counted, since to measure them would lay the page out at each move.
const ONE_LINE = 38;
const BUTTON = 6;

/** @param {Round} round */
export function headlineOf(round) {
  const { shown, game, state } = round;
  if (!shown) return "";
  // The prompt stays as it was while the move that answers it is on its way.
  const scene = { ...round.sceneOf(shown), legal: shown.state.legal };
  const waitedFor = shown.state.view.to_act;
  if (round.isOver) return outcomeOf(scene, []);
  if (round.room.paused) {
    const pauser = round.room.members.find(({ id }) => id === round.room.paused);
    return t("paused", { name: isolate(pauser?.name ?? t("someone")) });
  }
  if (waitedFor.length === 0) {
    const isIn = scene.you !== null && !scene.view.out.includes(scene.you);
    return (isIn && game.prompt(scene)) || t("turn.nobody");
  }
  if (scene.you !== null && waitedFor.includes(scene.you) && round.covered === null) {
    const name = scene.name(scene.you);
    const whose = heldSeats(state).length > 1 ? t("turn.of", { name }) : t("turn.yours");
    return `${whose} · ${game.prompt(scene)}`;
  }
  if (waitedFor.length > MOST_NAMED) return t("turn.many", { count: waitedFor.length });
  if (waitedFor.length > 1) return t("waitingFor", { names: listOf(waitedFor.map(scene.name)) });
  const player = scene.seats[waitedFor[0]];
  const isPlayed = player?.online || player?.stand_in || player?.leaving;
  return t(isPlayed ? "turn.of" : "turn.away", { name: scene.name(waitedFor[0]) });
}

/** @param {{ round: Round }} props */
export function Status({ round }) {
  const { shown, state } = round;
  const text = headlineOf(round);
  const { offers, hint } = useHelps(round);
  const lastMove = hint ?? (round.covered === null ? round.lastMove : "");
  const isPaused = Boolean(round.room.paused);
  const mover = shown?.state.view.to_act.find((seat) => seat === shown.you && !isPaused);
  const yours = mover !== undefined;
  useLayoutEffect(() => {
    if (yours) sound("turn");
  }, [mover]);
  useLayoutEffect(() => {
    if (yours || isPaused) announce(text);
  }, [mover, text]);
  return (
    <div class={yours ? "status yours" : "status"} hidden={round.isOver}>
      <div
        class={
          text.length > ONE_LINE - BUTTON * offers.filter(Boolean).length ? "crowded" : undefined
        }
      >
        <p class="headline">
          <Sentence text={text} kind="short-name" />
        </p>
        <p class={lastMove.length > 2 * ONE_LINE ? "last-move long" : "last-move"}>{lastMove}</p>
      </div>
      <Offers of={offers} />
      <Countdown state={state} warns={yours} />
    </div>
  );
}
