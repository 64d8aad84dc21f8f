/** The figures under the podium: a match's standings, the hands that were scored, and the wins. */

import { t } from "../../kit/i18n.js";
import { Embed, flag, Icon } from "../../ui/controls.jsx";
import { Avatar } from "../../ui/people.jsx";
import { placed } from "./podium.jsx";
import { placesByPoints } from "./verdict.js";

/** @import { ComponentChildren } from "preact" */
/** @import { Match, Scene } from "../../games/contract.js" */

// Among more than this, only those with a win are listed.
const MOST_TALLIED = 10;

/** @param {{ scene: Scene, match: Match }} props */
export function Standings({ scene, match }) {
  const { target, points, gained, winners } = match;
  const caption = t(winners.length > 0 ? "match.final" : "match.to", { target });
  return (
    <Sheet
      kind="match-standings"
      caption={caption}
      titles={["score.player", "match.gained", "score.total"]}
    >
      <tbody>
        {placesByPoints(match)
          .flat()
          .map((seat) => (
            <tr key={seat} data-winner={flag(winners.includes(seat))}>
              <Who person={placed(scene, seat)}>
                <span class="score-bar" style={{ "--share": Math.min(points[seat] / target, 1) }} />
              </Who>
              <td>
                <bdi dir="ltr">{gained[seat] > 0 ? `+${gained[seat]}` : "–"}</bdi>
              </td>
              <td>
                <b>{points[seat]}</b>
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
            <Who person={placed(scene, seat)}>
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

/** @param {{ person: import("./podium.jsx").Placed, children: ComponentChildren }} props */
function Who({ person, children }) {
  return (
    <th scope="row">
      <div>
        <Avatar person={person} />
        <div>
          <bdi>{person.name}</bdi>
          {children}
        </div>
      </div>
    </th>
  );
}
