/** A tournament on a phone: its own screen between rounds, its dialog, and what follows a heat. */

import { useLayoutEffect } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { sound } from "../../kit/sounds.js";
import { endingOf, isOwn, may, ownMembers } from "../../state/selectors.js";
import { Button, Offers, offer } from "../../ui/controls.jsx";
import { AskFirst, Dialog, useClose } from "../../ui/dialog.jsx";
import { Sentence } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { Bracket, Champion, headingOf } from "./bracket.jsx";
import { peopleOf, stageName } from "./names.js";
import { tasksOf } from "./task.js";

/** @import { TournamentInfo } from "../../protocol.js" */

export function TournamentScreen() {
  const { room } = useRoom();
  return (
    <div class="tournament stack">
      {room.tournament && <Tournament tournament={room.tournament} />}
    </div>
  );
}

export function TournamentDialog() {
  const { tournament } = useRoom().room;
  const close = useClose(!tournament);
  return (
    <Dialog title={t("tournament")}>
      {tournament && <Tournament tournament={tournament} close={close} />}
    </Dialog>
  );
}

/** @param {{ tournament: TournamentInfo, close?: () => void }} props `close` is its dialog's */
function Tournament({ tournament, close }) {
  const { state, room, actions } = useRoom();
  const { over, stage, standings } = tournament;
  const drawn = { tournament, people: peopleOf(room) };
  const entrants = standings.filter(({ member, out }) => !out && isOwn(state, member));
  useLayoutEffect(() => {
    if (over && !close) sound("win");
  }, [over]);

  const goOn = () => actions.note({ endingSeen: endingOf(tournament) });
  const endings = [
    ...entrants.map(({ member }) => {
      const { name } = drawn.people[member];
      const label = t("tournament.withdraw") + (entrants.length > 1 ? `: ${name}` : "");
      return offer(label, () => actions.open("withdraw", member), "quiet");
    }),
    may(state, "end_tournament") &&
      offer(t("tournament.end"), () => actions.open("endTournament"), "quiet"),
  ];
  /** @param {import("../../protocol.js").TableInfo} table */
  function lookIn({ id, status }) {
    const look = offer(t("tables.look"), () => actions.watch(id), "quiet");
    return <Offers of={[status === "playing" && id !== room.table && look]} first={close} />;
  }

  return (
    <>
      <section class="lid tournament-head">
        <p class="tournament-name">{headingOf(tournament)}</p>
        {over ? <Champion {...drawn} /> : <h2>{stageName(tournament, stage)}</h2>}
        {!over && <Tasks tournament={tournament} first={close} />}
        {over && !close && (
          <Button kind="primary" onClick={goOn}>
            {t("tournament.goOn")}
          </Button>
        )}
      </section>
      <Bracket
        {...drawn}
        tables={room.tables}
        own={ownMembers(state).map(({ id }) => id)}
        offerAt={lookIn}
      />
      <details class="further">
        <summary>{t("tournament.how")}</summary>
        <div class="stack">
          <p>{t(`tournament.${tournament.format}.rules`)}</p>
          <p>{t("tournament.absence")}</p>
        </div>
      </details>
      {!over && (
        <div class="links">
          <Offers of={endings} />
        </div>
      )}
    </>
  );
}

/** @param {{ tournament: TournamentInfo, first?: () => void }} props */
function Tasks({ tournament, first }) {
  return tasksOf(useRoom(), tournament).map((task, index) => (
    <div key={index} class="task">
      <p role="status">
        <Sentence text={task.text} />
      </p>
      <Offers of={[task.offer]} first={first} />
    </div>
  ));
}

/** In place of "Play again", at a tournament's table. */
export function AfterHeat() {
  const inRoom = useRoom();
  const { tournament } = inRoom.room;
  const tasks = tournament ? tasksOf(inRoom, tournament) : [];
  const show = offer(t("tournament"), () => inRoom.actions.open("tournament"));
  return (
    <div class="next-steps">
      <p class="soft" role="status">
        {tasks.map(({ text }) => text).join(" ")}
      </p>
      <div class="choices">
        <Offers of={[...tasks.map((task) => task.offer), show]} />
      </div>
    </div>
  );
}

/** @param {import("../dialogs/index.jsx").About} props */
export function Withdraw({ subject }) {
  const { room, actions } = useRoom();
  useClose(room.tournament?.over !== false);
  return (
    <AskFirst
      deed={t("tournament.withdraw")}
      question={t("tournament.withdraw.ask")}
      act={(cancelled) => actions.ask({ type: "sit_out" }, subject, cancelled)}
    />
  );
}

export function EndTournament() {
  const { room, actions } = useRoom();
  useClose(room.tournament?.over !== false);
  return (
    <AskFirst
      deed={t("tournament.end")}
      question={t("tournament.end.ask")}
      act={(cancelled) => actions.ask({ type: "end_tournament" }, undefined, cancelled)}
    />
  );
}
