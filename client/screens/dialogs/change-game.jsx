/** Choosing the next round's game, its rules, and how many play. */

import { useState } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { isSlow, may } from "../../state/selectors.js";
import { Button, Field, Select } from "../../ui/controls.jsx";
import { AskFirst, Dialog, useClose, useDialogs } from "../../ui/dialog.jsx";
import { Form, Submit, useAttempt } from "../../ui/forms.jsx";
import { useRoom } from "../../ui/room.js";
import { loadSetup, useSetup } from "../setup/setup.jsx";
import { agreeToOwnTerms } from "./game.jsx";

const games = await loadSetup();

export function ChangeGame() {
  const inRoom = useRoom();
  const { state, room, actions } = inRoom;
  const close = useClose();
  const people = room.members.filter(({ online }) => online).length;
  const setup = useSetup(games, room, room.saved_options, people);
  const { min_seats, max_seats } = setup.game;
  // How many play: a number, which with open seating is a cap, or 0 for whoever comes.
  const uncapped = room.open_seating && room.seat_limit >= Math.max(...room.seat_counts);
  const [wanted, setWanted] = useState(uncapped ? 0 : room.seat_limit);
  const seats = wanted && Math.max(min_seats, Math.min(wanted, max_seats));
  const counts = Array.from({ length: max_seats - min_seats + 1 }, (_, more) => min_seats + more);
  const [refusedFor, setRefusedFor] = useState("");
  const { problem, attempt } = useAttempt((refusal) => {
    setRefusedFor(refusal.reason);
    return setup.explain(refusal);
  });

  const { dialogs, open } = useDialogs();

  /**
   * @param {{ open_seating?: boolean }} [more]
   * @param {AbortSignal} [cancelled]
   */
  async function save(more, cancelled) {
    const { turn_seconds, ...table } = setup.read();
    const seating = seats ? { seats } : { seats: max_seats, open_seating: true };
    const setTimer = () =>
      turn_seconds !== room.turn_seconds && actions.ask({ type: "set_timer", turn_seconds });
    // Some games cannot be slow, so the table is never slow for longer than it has to be.
    const quickens = isSlow(room.turn_seconds) && !isSlow(turn_seconds);
    if (quickens) await setTimer();
    await actions.ask({ type: "configure", ...table, ...seating, ...more }, undefined, cancelled);
    if (!quickens) await setTimer();
    agreeToOwnTerms(inRoom);
    close();
  }

  /** @param {{ open_seating?: boolean }} [more] */
  function submit(more) {
    const { game, options } = setup.read();
    const target = room.match?.target ?? 0;
    const wanted = Number(options.match_points);
    const shortens = game === room.game && may(state, "end_match") && wanted > 0 && wanted < target;
    if (!shortens) return save(more);
    const points = room.match?.standings[0]?.points ?? 0;
    const question = t("shorten.ask", { target, points, wanted });
    const act = (/** @type {AbortSignal} */ cancelled) => save(more, cancelled);
    open("shorten", <AskFirst deed={t("shorten")} question={question} act={act} />);
  }

  return (
    <>
      <Dialog title={t("result.change")}>
        <Form kind="new-game" onSubmit={() => attempt(submit)}>
          {setup.picker}
          <div class="setup-details">
            <Field label={t("players")}>
              <Select
                choices={[0, ...counts].map((count) => [
                  count,
                  count ? `${count}` : t("setup.whoeverComes"),
                ])}
                value={seats}
                onChange={setWanted}
              />
            </Field>
            {setup.houseRules()}
            <div class="stack setup-foot">
              {problem}
              {/* Fixed seats are never taken from anyone, but open seating queues the rest. */}
              {refusedFor === "too_few_seats" && (
                <Button onClick={() => attempt(() => submit({ open_seating: true }))}>
                  {t("setup.takeTurns")}
                </Button>
              )}
              <Submit>{t("save")}</Submit>
            </div>
          </div>
        </Form>
      </Dialog>
      {dialogs}
    </>
  );
}
