/** The figures under the podium: a match's standings, the hands that were scored, and the wins. */

import { t } from "../../kit/i18n.js";
import { Embed, flag, Icon } from "../../ui/controls.jsx";
import { Avatar, Sentence } from "../../ui/people.jsx";
import { namesOf, placed } from "./verdict.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Scene } from "../../games/contract.js" */

// Among more than this, only those with a win are listed.
const MOST_TALLIED = 10;

/** @param {{ match: import("./verdict.js").Standings }} props */
export function Standings({ match: { caption, target, sides } }) {
  return (
    <Sheet
      kind="match-standings"
      caption={caption}
      titles={["score.player", "match.gained", "score.total"]}
    >
      <tbody>
        {sides.map(({ people, points, gained, won }, index) => (
          <tr key={index} data-winner={flag(won)}>
            <Who people={people}>
              {target && (
                <span class="score-bar" style={{ "--share": Math.max(0, points / target) }} />
              )}
            </Who>
            <td>
              <bdi dir="ltr">{gained > 0 ? `+${gained}` : gained || "–"}</bdi>
            </td>
            <td>
              <b dir="ltr">{points}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </Sheet>
  );
}

/** @param {{ scene: Scene, hands: import("./story.js").ScoredHand[] }} props */
export function Hands({ scene, hands }) {
  return (
    <Sheet kind="scored-hands" caption={t("score.hands")} titles={["score.player", "score.points"]}>
      <tbody>
        {hands.map(({ seat, hand, points }) => (
          <tr key={seat}>
            <Who people={[placed(scene, seat)]}>
              <Embed nodes={[hand]} />
            </Who>
            <td>{points}</td>
          </tr>
        ))}
      </tbody>
      {hands.length > 1 && (
        <tfoot>
          <tr>
            <th scope="row">{t("score.total")}</th>
            <td>{hands.reduce((total, { points }) => total + points, 0)}</td>
          </tr>
        </tfoot>
      )}
    </Sheet>
  );
}

/**
 * Each count stands by a cup, so that it is not taken for a score.
 * @param {{ scene: Scene, winners: number[] }} props
 */
export function Wins({ scene: { seats }, winners }) {
  const least = seats.length > MOST_TALLIED ? 1 : 0;
  return (
    <ul class="tally plain-list" aria-label={t("result.tally")} data-label={t("result.tally")}>
      {seats.map(
        (player, seat) =>
          player &&
          player.wins >= least && (
            <li key={seat} data-winner={flag(winners.includes(seat))}>
              <bdi>{player.name}</bdi>{" "}
              <b>
                <Icon name="cup" />
                {player.wins}
              </b>
            </li>
          ),
      )}
    </ul>
  );
}

/** @param {{ kind: string, caption: string, titles: string[], children: ComponentChildren }} props */
function Sheet({ kind, caption, titles, children }) {
  return (
    <div>
      <table class={`score-sheet ${kind}`}>
        <caption>{caption}</caption>
        <thead>
          <tr>
            {titles.map((key) => (
              <th key={key} scope="col">
                {t(key)}
              </th>
            ))}
          </tr>
        </thead>
        {children}
      </table>
    </div>
  );
}

/** @param {{ people: import("./verdict.js").Placed[], children: ComponentChildren }} props */
function Who({ people, children }) {
  return (
    <th scope="row">
      <div>
        <span class="side-faces">
          {people.map((person, index) => (
            <Avatar key={index} person={person} />
          ))}
        </span>
        <div>
          <Sentence text={namesOf(people)} />
          {children}
        </div>
      </div>
    </th>
  );
}
