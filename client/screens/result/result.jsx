/** After a round: who came where, how it went, and what to do next. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { sound } from "../../kit/sounds.js";
import { heldSeats } from "../../state/selectors.js";
import { flag, Icon, Offers, offer } from "../../ui/controls.jsx";
import { later, useDialogs } from "../../ui/dialog.jsx";
import { useAnswer } from "../../ui/hooks.js";
import { focusOn } from "../../ui/page.jsx";
import { Sentence } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { useSteady } from "../../ui/steady.js";
import { winnersOf } from "../table/outcome.js";
import { CROWD } from "../table/players.jsx";
import { throwConfetti } from "./confetti.js";
import { NextSteps } from "./next-steps.jsx";
import { Podium } from "./podium.jsx";
import { Hands, Standings, Wins } from "./scores.jsx";
import { loadStory } from "./story.js";
import { verdictOf } from "./verdict.js";

const Picture = later(async () => (await import("./picture-dialog.jsx")).Picture);

/** @param {{ round: import("../table/round.js").Round }} props */
export function Result({ round }) {
  const { state, actions } = useRoom();
  const { room, sawPlay } = round;
  const held = heldSeats(state);
  const { scene, match, kind, outcome, places, reason, summary } = verdictOf(round, held);
  const isRecorded = room.status === "finished";
  const story = useAnswer(
    () => isRecorded && loadStory(round.result?.ending ?? {}, room, scene),
    [isRecorded],
  );
  useSteady(story);
  const { highlights = [], hands = [] } = story ?? {};
  const lead = reason || (highlights.length === 0 && round.lastMove);
  const place = places.findIndex((people) => people.some(({ seat }) => seat === held[0])) + 1;
  const isLostInCrowd = held.length === 1 && place > 1 && places.flat().length > CROWD;
  const own = isLostInCrowd && t("result.yourPlace", { place });
  const lines = [own, lead, ...summary, ...highlights].flatMap((line) => line || []);
  const { dialogs, open } = useDialogs();
  const lid = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    if (!sawPlay || !lid.current) return;
    sound("win");
    // Zoomed far in, the result lies below the board.
    lid.current.querySelector("h2")?.scrollIntoView({ block: "nearest" });
    if (kind !== "draw") throwConfetti(lid.current, kind === "match");
    focusWhenFree(lid.current.querySelector("h2"));
  }, []);

  const links = [
    offer(
      t("result.picture"),
      () => open("picture", <Picture round={round} highlights={highlights} />),
      "quiet",
    ),
    offer(t("history"), () => actions.open("history"), "quiet"),
    offer(t("result.replay"), () => actions.open("replay"), "quiet"),
    offer(t("result.check"), () => actions.open("fairness"), "quiet"),
  ];
  return (
    <>
      <section class="result" data-kind={kind} data-live={flag(sawPlay)}>
        <div class="result-body">
          <div ref={lid} class="lid">
            <h2>
              {kind !== "draw" && <Icon name="cup" />}
              <Sentence text={outcome} />
            </h2>
            <div class="result-lines">
              {lines.map((line, index) => (
                <p key={index}>
                  <Sentence text={line} />
                </p>
              ))}
            </div>
            <Podium places={places} crowned={kind !== "draw"} />
          </div>
          <div class="links">
            <Offers of={links} />
          </div>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
          <div class="score-sheets" tabIndex={0}>
            {match && <Standings match={match} />}
            {hands.length > 0 && <Hands scene={scene} hands={hands} />}
          </div>
          <Wins scene={scene} winners={winnersOf(scene.view)} />
        </div>
        <NextSteps midMatch={Boolean(match) && !room.friendly && kind !== "match"} />
      </section>
      {dialogs}
    </>
  );
}

/**
 * Not a button: a key that was meant for the board would start another round.
 * @param {Element | null} heading
 */
function focusWhenFree(heading) {
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.addEventListener("close", () => focusWhenFree(heading), { once: true });
  else if (!document.activeElement?.matches("input")) focusOn(heading);
}
