/** One round on a phone: its players, whose turn it is, its board, and then its result. */

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { isolate, t } from "../../kit/i18n.js";
import { heldSeats, seatingOf } from "../../state/selectors.js";
import { Button } from "../../ui/controls.jsx";
import { Avatar } from "../../ui/people.jsx";
import { useSteady } from "../../ui/steady.js";
import { Players } from "./players.jsx";
import { Status } from "./status.jsx";

/** @import { Round } from "./round.js" */

/** @param {{ round: Round }} props */
export function Table({ round }) {
  const { game, state, shown, result, covered } = round;
  useSteady(result);
  useSteady(covered);
  const held = heldSeats(state);
  // The table is drawn again for each sentence of a move, and there may be forty players.
  const players = useMemo(
    () => shown && <Players game={game} scene={round.sceneOf(shown)} held={held} />,
    [shown, round.room, String(held)],
  );
  return (
    <>
      {players}
      <Status round={round} />
      {covered === null ? (
        <Stage round={round} />
      ) : (
        <CoveredHand key={covered} round={round} seat={covered} />
      )}
      {result && round.isOver && <result.Screen round={round} />}
    </>
  );
}

/**
 * The game's board keeps its own DOM in here.
 * @param {{ round: Round, kind?: string, inert?: boolean }} props
 */
export function Stage({ round, kind = "stage", inert }) {
  const stage = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => (stage.current ? round.mount(stage.current) : undefined), [round]);
  return <div ref={stage} class={kind} inert={inert} />;
}

/** @param {{ round: Round, seat: number }} props */
function CoveredHand({ round, seat }) {
  const player = seatingOf(round.room).seats[seat];
  const name = isolate(player?.name ?? "");
  return (
    <div class="stage lid covered-hand">
      {player && <Avatar person={player} />}
      <p>{t("hand.covered", { name })}</p>
      <Button onClick={() => round.uncover()}>{t("hand.show", { name })}</Button>
    </div>
  );
}
