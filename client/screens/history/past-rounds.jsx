/** A room's finished rounds, the latest first, a page at a time. */

import { useLayoutEffect, useState } from "preact/hooks";
import { isolate, language, listOf, t } from "../../kit/i18n.js";
import { Button } from "../../ui/controls.jsx";
import { later } from "../../ui/dialog.jsx";
import { useAttempt } from "../../ui/forms.jsx";
import { Avatar } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { gameName, isInstalled, nameOf } from "./names.js";

/** @import { HistoryPage, PastRound } from "../../protocol.js" */

const ROUNDS_PER_PAGE = 10;

const PastTournament = later(async () => (await import("../night/bracket.jsx")).PastTournament);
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
function Round({ past: { round, game, ended_at, places, winners, tournament }, people }) {
  const { actions } = useRoom();
  return (
    <li data-round={round}>
      <p>
        <b>{gameName(game)}</b>{" "}
        <span class="soft">
          {ended_at && <time dateTime={ended_at}>{dates.format(new Date(ended_at))}</time>}
        </span>
      </p>
      {winners.length === 0 && (
        <p class="soft">{places.length === 0 ? t("history.endedEarly") : t("result.draw")}</p>
      )}
      {places.length > 0 && (
        <ol class="places plain-list">
          {places.map((members, index) => (
            <li key={members.join()}>
              <b class="place">{index + 1}</b>{" "}
              {members.map((id) => people[id]?.name && <Avatar key={id} person={people[id]} />)}
              {listOf(members.map((id) => isolate(nameOf(people[id]))))}
            </li>
          ))}
        </ol>
      )}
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
