/** What follows a result: the same again, another game, or the rules. */

import { urlOf } from "../../kit/assets.js";
import { isolate, listOf, t } from "../../kit/i18n.js";
import { may, ownMembers, tableOnScreen, voteOf } from "../../state/selectors.js";
import { Button } from "../../ui/controls.jsx";
import { later } from "../../ui/dialog.jsx";
import { useRoom } from "../../ui/room.js";
import { MOST_NAMED, waitingNote } from "../lobby/next-round.js";

const AfterHeat = later(async () => (await import("../night/tournament.jsx")).AfterHeat);

/** @param {{ midMatch: boolean }} props */
export function NextSteps({ midMatch }) {
  const inRoom = useRoom();
  const { state, room, actions } = inRoom;
  if (tableOnScreen(room)?.in_tournament) return <AfterHeat />;
  const vote = voteOf(state, room);
  const again = t(midMatch ? "match.next" : "result.again");

  /**
   * In a dialog, so that the reader stays at the table. The address is for a new tab.
   * @param {MouseEvent} click
   */
  function openRules(click) {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    actions.open("rules");
  }

  return (
    <div class="next-steps">
      <p class="soft" role="status">
        {(room.status === "finished" && rematchNote(inRoom)) || null}
      </p>
      <div class="choices">
        {vote.counts && (
          <Button kind="primary" aria-disabled={vote.given} onClick={actions.ready}>
            {/* A host on the bench starts the next round, but does not play it. */}
            {vote.plays ? again : t("start")}
          </Button>
        )}
        {may(state, "configure") && (
          <Button onClick={() => actions.open("setup")}>{t("result.change")}</Button>
        )}
        <a class="button" href={urlOf(`rules/${room.game}?room=${room.code}`)} onClick={openRules}>
          {t("result.rules")}
        </a>
      </div>
    </div>
  );
}

/** @param {import("../../ui/room.js").InRoom} inRoom */
function rematchNote({ state, room }) {
  const vote = voteOf(state, room);
  const own = ownMembers(state).map(({ id }) => id);
  if (vote.counts && vote.given) return waitingNote(room, own);
  const keen = room.seats.flatMap((player) => {
    const counts = player?.ready && !player.bot && !player.stand_in && !own.includes(player.member);
    return counts ? [isolate(player.name)] : [];
  });
  const names = keen.length > MOST_NAMED ? keen.length : listOf(keen);
  return keen.length > 0 && t("result.keen", { names });
}
