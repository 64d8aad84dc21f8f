/** How a tournament stands, for phones, the TV and the history. */

import "./assets.js";
import { titleOf } from "../../kit/games.js";
import { hasText, t } from "../../kit/i18n.js";
import { flag, Icon } from "../../ui/controls.jsx";
import { Avatar, Sentence } from "../../ui/people.jsx";
import { nameOf, namesOf, stageName, statusOf } from "./names.js";

/** @import { ComponentChildren } from "preact" */
/** @import { HeatInfo, TableInfo, TournamentInfo } from "../../protocol.js" */
/** @import { People } from "./names.js" */

/**
 * @typedef {object} Drawn
 * @property {TournamentInfo} tournament
 * @property {People} people
 * @property {TableInfo[]} [tables]
 * @property {string[]} [own] the reader's members
 * @property {(table: TableInfo) => ComponentChildren} [offerAt] for a heat that is to be decided
 */

/** @param {TournamentInfo} tournament */
export function headingOf({ format, game }) {
  return `${t(`tournament.${format}`)} · ${hasText(`${game}.title`) ? titleOf(game) : game}`;
}

/** @param {Drawn} props */
export function outcomeOf({ tournament: { winner }, people }) {
  if (!winner) return t("tournament.noWinner");
  return t("tournament.won", { name: namesOf(people, [winner]) });
}

/** @param {Drawn} props of a tournament that is over */
export function Champion({ tournament, people }) {
  const { winner } = tournament;
  return (
    <div class="champion">
      {winner && people[winner] && (
        <Avatar person={people[winner]}>
          <Icon name="cup" />
        </Avatar>
      )}
      <h2>
        <Sentence text={outcomeOf({ tournament, people })} />
      </h2>
    </div>
  );
}

/**
 * Under the round that decided it.
 * @param {Drawn} props
 */
export function PastTournament(props) {
  return (
    <details class="past-tournament">
      <summary>
        <Icon name="cup" /> <Sentence text={outcomeOf(props)} />
      </summary>
      <Bracket {...props} />
    </details>
  );
}

/** @param {Drawn} props */
export function Bracket(props) {
  const { tournament } = props;
  return (
    <div class="bracket" data-format={tournament.format}>
      {tournament.format === "league" && <Standings {...props} />}
      <div class="stages">
        {tournament.stages.map((heats, index) => (
          <section key={index} data-stage={index + 1}>
            <h2>{stageName(tournament, index + 1)}</h2>
            <ul class="heats plain-list">
              {heats.map((heat, place) => (
                <Heat key={place} heat={heat} {...props} />
              ))}
            </ul>
          </section>
        ))}
      </div>
    </div>
  );
}

/** @param {Drawn} props */
function Standings({ tournament, people, own = [] }) {
  return (
    <ol class="league plain-list" aria-label={t("tournament.standings")}>
      {tournament.standings.map(({ member, points, place, out }) => (
        <li key={member} data-own={flag(own.includes(member))} data-out={flag(out)}>
          <b class="entrant-place">{place}</b>
          <Entrant people={people} id={member} />
          <span class="entrant-note">
            {out && `${t("entrant.withdrew")} · `}
            {t("seat.points", { count: points })}
          </span>
        </li>
      ))}
    </ol>
  );
}

/** @param {{ heat: HeatInfo } & Drawn} props */
function Heat({ heat, tournament, people, tables = [], own = [], offerAt }) {
  const { members, absent, winners, round } = heat;
  const table = tables.find(({ id }) => id === heat.table);
  const isAwaited = table && table.status !== "playing";
  const isDrawn = round !== null && members.length > 1 && winners?.length === members.length;

  /** @param {string} id */
  function noteOn(id) {
    if (absent.includes(id)) return t("entrant.absent");
    if (isAwaited && people[id]?.ready) return t("seat.ready");
    if (isAwaited && people[id]?.online === false) return t("seat.away");
    if (!winners?.includes(id)) return "";
    if (round !== null) return t(isDrawn ? "entrant.drew" : "entrant.won");
    return t(members.length + absent.length > 1 ? "entrant.walkover" : "entrant.bye");
  }

  return (
    <li class="heat">
      {table && !tournament.over && (
        <div class="heat-table">
          <p>
            <b>{t("table", { number: table.number })}</b>
            {!isAwaited && ` · ${statusOf(table)}`}
          </p>
          {offerAt?.(table)}
        </div>
      )}
      <ul class="plain-list">
        {[...members, ...absent].map((id) => (
          <li
            key={id}
            data-own={flag(own.includes(id))}
            data-ready={flag(isAwaited && members.includes(id) && people[id]?.ready)}
            data-won={flag(winners?.includes(id) && !isDrawn)}
            data-out={flag(absent.includes(id) || (winners && !winners.includes(id)))}
          >
            <Entrant people={people} id={id} />
            <span class="entrant-note">{noteOn(id)}</span>
          </li>
        ))}
      </ul>
    </li>
  );
}

/** @param {{ people: People, id: string }} props */
function Entrant({ people, id }) {
  return (
    <>
      {people[id] && <Avatar person={people[id]} />}
      <bdi>{nameOf(people, id)}</bdi>
    </>
  );
}
