/** The dialogs about the round: its position in words, its timer, and resigning. */

import { useLayoutEffect, useState } from "preact/hooks";
import { announce } from "../../kit/announce.js";
import { isolate, listOf, t } from "../../kit/i18n.js";
import { may, mayTarget } from "../../state/selectors.js";
import { Offers, offer } from "../../ui/controls.jsx";
import { Dialog, useClose, useGone } from "../../ui/dialog.jsx";
import { Form, Submit, useAttempt } from "../../ui/forms.jsx";
import { useRoom } from "../../ui/room.js";
import { TimerChoice } from "../setup/timer.jsx";
import { headlineOf } from "../table/status.jsx";

export function Position() {
  const { game, round } = useRoom();
  const scene = round?.shown && round.covered === null && round.sceneOf(round.shown);
  const lines = round ? [headlineOf(round), ...(scene ? game.describe(scene) : [])] : [];
  useClose(!round);
  useLayoutEffect(() => announce(lines.join(" ")), []);
  return (
    <Dialog title={t("menu.position")}>
      {lines.map((line, index) => (
        <p key={index}>{line}</p>
      ))}
    </Dialog>
  );
}

export function Resign() {
  const { state, room, actions } = useRoom();
  const close = useClose(!may(state, "resign"));
  const cancelled = useGone();
  const { problem, attempt } = useAttempt();
  const players = state.identities.flatMap(({ room: seen }) =>
    seen?.me && seen.you !== null && seen.may.includes("resign")
      ? { id: seen.me, seat: seen.you }
      : [],
  );
  const nameOf = (/** @type {number} */ seat) => isolate(room.seats[seat]?.name ?? "");
  /** @type {(type: "resign" | "sit_out", member: string) => () => void} */
  const run = (type, member) => () =>
    attempt(() => actions.ask({ type }, member, cancelled).then(close));
  const resigning = players.map(({ id, seat }) => {
    const label = players.length > 1 ? t("resign.as", { name: nameOf(seat) }) : t("resign");
    return offer(label, run("resign", id), "danger");
  });
  const teams = state.step?.state.view.teams ?? [];
  const partners = players.flatMap(({ seat }) =>
    (teams.find((team) => team.includes(seat)) ?? []).filter((other) => other !== seat),
  );
  const names = listOf([...new Set(partners)].map(nameOf));
  const alone = players.length === 1 && mayTarget(state, "sit_out", players[0].id);
  return (
    <Dialog title={t("resign")}>
      <p>{t("resign.ask")}</p>
      {names && <p class="problem">{t("resign.team", { names })}</p>}
      {problem}
      <div class="choices">
        <Offers of={[offer(t("resign.stay"), close, "primary"), ...resigning]} />
      </div>
      <Offers of={[alone && offer(t("seat.leaveToBot"), run("sit_out", players[0].id))]} />
    </Dialog>
  );
}

/**
 * With fixed seats the first round has no button, so to choose its terms is to agree to them.
 * @param {import("../../ui/room.js").InRoom} inRoom as it was before the change
 */
export function agreeToOwnTerms({ room, actions }) {
  if (room.round === 0 && !room.open_seating) actions.agree();
}

export function Timer() {
  const inRoom = useRoom();
  const [seconds, setSeconds] = useState(inRoom.room.turn_seconds);
  const close = useClose();
  const { problem, attempt } = useAttempt();
  async function save() {
    await inRoom.actions.ask({ type: "set_timer", turn_seconds: seconds });
    agreeToOwnTerms(inRoom);
    close();
  }
  return (
    <Dialog title={t("timer")}>
      <Form onSubmit={() => attempt(save)}>
        <TimerChoice seconds={seconds} onChange={setSeconds} />
        {problem}
        <Submit>{t("save")}</Submit>
      </Form>
    </Dialog>
  );
}
