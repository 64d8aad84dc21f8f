/** The end of a round on a display: the podium, and the way in for the next one. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { sound } from "../../kit/sounds.js";
import { flag } from "../../ui/controls.jsx";
import { throwConfetti } from "../result/confetti.js";
import { Podium } from "../result/podium.jsx";
import { namesOf, verdictOf } from "../result/verdict.js";
import { whatNext } from "./lobby.jsx";
import { TvInvitation } from "./side.jsx";

/** @param {{ round: import("../table/round.js").Round }} props */
export function TvResult({ round }) {
  const { room, sawPlay } = round;
  const { match, kind, outcome, places, reason, summary } = verdictOf(round, []);
  const felt = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [isLive, setLive] = useState(false);
  useLayoutEffect(() => {
    if (felt.current) shrinkToFit(felt.current);
  }, [room]);

  /** The last move stays in sight for a moment first. */
  function celebrate() {
    if (isLive || !felt.current) return;
    setLive(true);
    sound("win");
    if (kind !== "draw") throwConfetti(felt.current, true);
  }

  const someoneIsKeen = room.members.some(({ ready }) => ready);
  return (
    <section
      class={sawPlay ? "tv-split tv-result after-play" : "tv-split tv-result"}
      data-live={flag(isLive)}
      onAnimationStart={celebrate}
    >
      <div class="tv-main">
        <div ref={felt} class="tv-felt">
          <h1>{outcome}</h1>
          <div class="tv-podium">
            <Podium places={places} crowned={kind !== "draw"} />
          </div>
          <div class="tv-lines">
            {[reason, ...summary].map((line, index) => line && <p key={index}>{line}</p>)}
            {match && (
              <ul class="tv-points plain-list">
                <li class="tv-target">{match.caption}</li>
                {match.sides.map(({ people, points }, index) => (
                  <li key={index}>
                    <span>{namesOf(people)}</span>
                    <b dir="ltr">{points}</b>
                  </li>
                ))}
              </ul>
            )}
          </div>
        </div>
        <p class="tv-next" role="status">
          {room.status === "finished" && (someoneIsKeen ? whatNext(room) : t("tv.again"))}
        </p>
      </div>
      <TvInvitation />
    </section>
  );
}

/**
 * Nobody can scroll a TV, so many long names make the letters smaller instead.
 * @param {HTMLElement} box
 */
export function shrinkToFit(box) {
  for (let percent = 100; percent >= 30; percent -= 5) {
    box.style.fontSize = `${percent}%`;
    if (box.scrollHeight <= box.clientHeight + 1) return;
  }
}
