/** Before a round: the invitation, who has come, and what will be played. */

import { titleOf } from "../../kit/games.js";
import { t } from "../../kit/i18n.js";
import {
  gameInfoOf,
  may,
  nextRoundKey,
  ownMembers,
  seatsLacking,
  voteOf,
} from "../../state/selectors.js";
import { Button, Offers, offer } from "../../ui/controls.jsx";
import { later } from "../../ui/dialog.jsx";
import { Cover } from "../../ui/page.jsx";
import { Sentence } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { termsOf } from "../setup/terms.js";
import { Bench } from "./bench.jsx";
import { Chairs } from "./chairs.jsx";
import { Invitation } from "./invitation.jsx";
import { Levels } from "./levels.jsx";
import { seatsNote, waitingNote } from "./next-round.js";

const Pinned = later(async () => (await import("../night/evening.jsx")).Pinned);

export function Lobby() {
  const { state, room, actions } = useRoom();
  const choices = [
    offer(t("rules"), () => actions.open("rules")),
    may(state, "configure") && offer(t("result.change"), () => actions.open("setup")),
    room.round > 0 && offer(t("history"), () => actions.open("history")),
  ];
  const gathering = (
    <section key="table" class="stack">
      <Chairs>
        <Felt />
      </Chairs>
      {(room.note || room.next_at) && <Pinned />}
      <div class="choices">
        <Offers of={choices} />
      </div>
      <Levels />
      <Bench atThisTable />
    </section>
  );
  const inviting = (room.open_seating || seatsLacking(room) !== 0) && (
    <section key="invitation" class="panel">
      <Invitation />
    </section>
  );
  // The invitation leads for whoever gathers the room, until its first round.
  const inviteFirst = may(state, "set_door") && room.round === 0;
  return <div class="lobby">{inviteFirst ? [inviting, gathering] : [gathering, inviting]}</div>;
}

/** The table's top: the game, what it waits for, and the one button. */
function Felt() {
  const { state, room, actions } = useRoom();
  const vote = voteOf(state, room);
  const starters = vote.starts ? ownMembers(state).map(({ id }) => id) : [];
  const progress = seatsNote(room) || waitingNote(room, starters) || t("lobby.allReady");
  // Whoever agreed to these terms on the way in has nothing more to press.
  const agreedOnTheWayIn = state.local.agreedTo === nextRoundKey(room) && room.round === 0;
  const hasButton = vote.counts && (vote.starts ? seatsLacking(room) === 0 : !agreedOnTheWayIn);
  return (
    <div class="lid lobby-game">
      <div>
        <Cover game={room.game} />
      </div>
      <div>
        <h2>{titleOf(room.game)}</h2>
        <p class="lobby-terms">{termsOf(room, gameInfoOf(state))}</p>
        <p class="lobby-progress" role="status">
          <Sentence text={progress} kind="short-name" />
        </p>
      </div>
      {hasButton && (
        <Button
          kind="primary"
          aria-disabled={vote.given}
          onClick={() => vote.given || actions.ready()}
        >
          {vote.starts ? t("start") : t("lobby.ready")}
        </Button>
      )}
    </div>
  );
}
