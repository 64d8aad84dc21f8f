/** A room's finished rounds, the latest first, a page at a time. */

import { useLayoutEffect, useState } from "preact/hooks";
import { isolate, language, listOf, t } from "../../kit/i18n.js";
import { Button } from "../../ui/controls.jsx";
import { later } from "../../ui/dialog.jsx";
import { useAttempt } from "../../ui/forms.jsx";
import { Avatar } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { gameName, isInstalled, nameOf } from "./names.js";

/** @import { HistoryPage, MatchInfo, PastRound } from "../../protocol.js" */

const ROUNDS_PER_PAGE = 10;

const PastTournament = later(async () => (await import("../night/bracket.jsx")).PastTournament);
const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero" });
const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** @param {{ latest: unknown }} props it starts again from the top when `latest` changes */
export function PastRounds({ latest }) {
  const { actions } = useRoom();
  const [pages, setPages] = useState(/** @type {HistoryPage[]} */ ([]));
  const { problem, attempt } = useAttempt();

  /** @param {HistoryPage[]} newer */
  async function loadAfter(newer) {
    const before = newer.at(-1)?.next_before;
    const query = `limit=${ROUNDS_PER_PAGE}${before ? `&before=${before}` : ""}`;
    setPages([...newer, await actions.fetch(`history?${query}`)]);
  }

  useLayoutEffect(() => void attempt(() => loadAfter([])), [latest]);
  return (
    <div class="stack">
      <ol class="past-rounds plain-list">
        {pages.flatMap(({ rounds, people }) =>
          rounds.map((past) => <Round key={past.round} past={past} people={people} />),
        )}
      </ol>
      {pages[0]?.rounds.length === 0 && <p class="soft">{t("history.noRounds")}</p>}
      {problem}
      {pages.at(-1)?.next_before && (
        <Button onClick={() => attempt(() => loadAfter(pages))}>{t("history.older")}</Button>
      )}
    </div>
  );
}

/** @param {{ past: PastRound, people: HistoryPage["people"] }} props */
function Round({ past, people }) {
  const { round, game, ended_at, winners, ended_early, friendly, match, tournament } = past;
  const { actions } = useRoom();
  return (
    <li data-round={round}>
      <p>
        <b>{gameName(game)}</b>{" "}
        <span class="soft">
          {ended_at && <time dateTime={ended_at}>{dates.format(new Date(ended_at))}</time>}
        </span>
      </p>
      {ended_early && <p class="soft">{t("history.endedEarly")}</p>}
      {!ended_early && winners.length === 0 && <p class="soft">{t("result.draw")}</p>}
      {!ended_early && friendly && <p class="soft">{t("history.friendly")}</p>}
      <Places past={past} people={people} />
      {match && <Match match={match} people={people} />}
      {tournament && <PastTournament tournament={tournament} people={people} />}
      {isInstalled(game) && (
        <div class="links">
          <Button kind="quiet" onClick={() => actions.open("replay", String(round))}>
            {t("result.replay")}
          </Button>
          <Button kind="quiet" onClick={() => actions.open("fairness", String(round))}>
            {t("result.check")}
          </Button>
        </div>
      )}
    </li>
  );
}

/** @param {{ past: PastRound, people: HistoryPage["people"] }} props */
function Places({ past: { places, points, ended_early }, people }) {
  return (
    <ol class="places plain-list">
      {places.map((members, index) => {
        // Partners each carry their side's points.
        const gains = new Set(members.map((id) => points[id] ?? 0));
        const [gain] = gains.size === 1 ? gains : [];
        return (
          <li key={members.join()}>
            {!ended_early && <b class="place">{index + 1}</b>}{" "}
            {members.map((id) => people[id]?.name && <Avatar key={id} person={people[id]} />)}
            {namesOf(members, people, gains.size > 1 ? points : {})}{" "}
            {gain ? <b dir="ltr">{signed.format(gain)}</b> : null}
          </li>
        );
      })}
    </ol>
  );
}

/** @param {{ match: MatchInfo, people: HistoryPage["people"] }} props */
function Match({ match: { winners, standings }, people }) {
  const names = namesOf(winners ?? [], people);
  const totals = standings.map(
    ({ members, points }) => `${namesOf(members, people)} ${isolate(String(points))}`,
  );
  return (
    <p class="past-match">
      <b>{winners?.length ? t("history.matchWon", { names }) : t("history.matchOver")}</b>
      <span>{totals.join(" · ")}</span>
    </p>
  );
}

/**
 * @param {string[]} members
 * @param {HistoryPage["people"]} people
 * @param {Record<string, number>} [points] to go after each name
 */
function namesOf(members, people, points = {}) {
  const gainOf = (/** @type {string} */ id) =>
    points[id] ? ` ${isolate(signed.format(points[id]))}` : "";
  return listOf(members.map((id) => isolate(nameOf(people[id])) + gainOf(id)));
}
