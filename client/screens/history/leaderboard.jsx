/** Who has won most in a room, by period and by game. */

import { useRef, useState } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { explain, Refusal } from "../../net/api.js";
import { Button, flag, Select } from "../../ui/controls.jsx";
import { useAnswer } from "../../ui/hooks.js";
import { Avatar } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { gameName, nameOf } from "./names.js";
import { PERIODS, startOf } from "./periods.js";

/** @import { Leaderboard as Answer, Standing } from "../../protocol.js" */

/** @param {{ latest: unknown }} props it is asked for again when `latest` changes */
export function Leaderboard({ latest }) {
  const { room, actions } = useRoom();
  const [period, setPeriod] = useState(PERIODS[0]);
  const [game, setGame] = useState("");
  const [tries, setTries] = useState(0);

  /** @returns {Promise<Answer | Refusal>} */
  function ask() {
    const query = new URLSearchParams(game ? { game } : {});
    const since = startOf(period, new Date());
    if (since) query.set("since", since.toISOString());
    return actions.fetch(`leaderboard?${query}`).catch((error) => error);
  }

  const answer = useAnswer(ask, [period, game, latest, tries]);
  // The last table stays until the next has come, so that what is below it does not jump.
  const kept = useRef(/** @type {Answer | null} */ (null));
  const games = useRef(/** @type {Set<string>} */ (new Set())).current;
  if (answer && !(answer instanceof Refusal)) kept.current = answer;
  for (const id of kept.current?.games ?? []) games.add(id);

  return (
    <div class="stack">
      <fieldset class="segments">
        <legend class="visually-hidden">{t("history.period")}</legend>
        {PERIODS.map((one) => (
          <label key={one}>
            <input
              type="radio"
              name="period"
              checked={one === period}
              onChange={() => setPeriod(one)}
            />
            {t(`history.period.${one}`)}
          </label>
        ))}
      </fieldset>
      {games.size > 1 && (
        <Select
          label={t("home.game")}
          choices={["", ...games].map((id) => [id, id ? gameName(id) : t("history.allGames")])}
          value={game}
          onChange={setGame}
        />
      )}
      <div class="standings" aria-live="polite" aria-busy={!answer || undefined}>
        {answer instanceof Refusal ? (
          <>
            <p class="problem">{explain(answer)}</p>
            <Button onClick={() => setTries(tries + 1)}>{t("history.retry")}</Button>
          </>
        ) : (
          kept.current && <Standings rows={kept.current.rows} me={room.me} />
        )}
      </div>
    </div>
  );
}

/** @param {{ rows: Standing[], me: string | null }} props */
function Standings({ rows, me }) {
  if (rows.length === 0) return <p class="soft">{t("history.nothing")}</p>;
  /** @param {Standing} row */
  const rankOf = (row) => rows.findIndex(({ wins }) => wins === row.wins) + 1;
  return (
    <table class="leaderboard">
      <thead>
        <tr>
          <th scope="col">{t("history.player")}</th>
          <th scope="col">{t("history.wins")}</th>
          <th scope="col">{t("history.played")}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.member} data-own={flag(row.member === me)}>
            <th scope="row">
              <span>
                <b class="place" data-rank={row.wins > 0 ? rankOf(row) : undefined} />
                <Avatar person={row} />
                <bdi>{nameOf(row)}</bdi>
              </span>
            </th>
            <td>
              <b>{row.wins}</b>
            </td>
            <td>{row.played}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
