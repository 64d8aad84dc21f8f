/** A busy room on a TV: all its tables or its tournament, unless the remote picks one table. */

import "./assets.js";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { isOnline } from "../../state/selectors.js";
import { useListener } from "../../ui/hooks.js";
import { useRoom } from "../../ui/room.js";
import { shrinkToFit } from "../display/result.jsx";
import { TvInvitation } from "../display/side.jsx";
import { Bracket, Champion, headingOf } from "./bracket.jsx";
import { peopleOf, tableWith } from "./names.js";
import { inOrder, TableCard } from "./tables.jsx";

/** @import { RoomMessage, TournamentInfo } from "../../protocol.js" */

/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/**
 * @param {object} props
 * @param {(table: number) => void} props.watch
 * @param {import("preact").ComponentChildren} props.children the table that the connection follows
 */
export function TvNight({ watch, children }) {
  const { state, room } = useRoom();
  const [picked, pick] = useState(/** @type {number | null} */ (null));
  const tournament = tournamentOnShow(room);
  const table = tableWith(room, picked) ?? tableOnShow(room, tournament);
  const isBehind = table && table.id !== room.table && isOnline(state);
  useLayoutEffect(() => {
    if (isBehind) watch(table.id);
  }, [isBehind, table?.id]);
  useListener(window, "keydown", ({ key }) => {
    const stops = [null, ...inOrder(room).map(({ id }) => id)];
    const at = Math.max(0, stops.indexOf(picked));
    if (key in STEPS) pick(stops.at((at + STEPS[key]) % stops.length) ?? null);
    if (/^\d$/.test(key)) pick(room.tables.find(({ number }) => `${number}` === key)?.id ?? null);
    if (key === "Escape") pick(null);
  });

  if (!table) return <Overview room={room} tournament={tournament} pick={pick} />;
  return (
    <>
      {table.id === room.table && children}
      {table.id === picked && (
        <button type="button" class="tv-all" onClick={() => pick(null)}>
          {t("table", { number: table.number })} · {t("tv.all")}
        </button>
      )}
    </>
  );
}

/**
 * One that is over stays until the next round is on its way.
 * @param {RoomMessage} room
 */
function tournamentOnShow({ tournament, tables, members }) {
  if (!tournament?.over) return tournament;
  const hasMovedOn = tables.some(({ round, status }) => {
    return round > tournament.last_round && (status === "playing" || tables.length === 1);
  });
  return hasMovedOn || members.some(({ ready }) => ready) ? null : tournament;
}

/**
 * Where only one table matters, as in a final, there is nothing to give an overview of.
 * @param {RoomMessage} room
 * @param {TournamentInfo | null} tournament
 */
function tableOnShow({ tables }, tournament) {
  const [only, another] = tournament ? tables.filter((one) => one.in_tournament) : tables;
  return another || (tournament && only?.status === "waiting") ? undefined : only;
}

/**
 * @param {object} props
 * @param {RoomMessage} props.room
 * @param {TournamentInfo | null} props.tournament
 * @param {(table: number) => void} props.pick
 */
function Overview({ room, tournament, pick }) {
  const felt = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    if (felt.current) shrinkToFit(felt.current);
  });
  const drawn = tournament && { tournament, people: peopleOf(room), tables: room.tables };
  return (
    <div class="tv-split tv-overview">
      <div class="tv-main">
        <h1>
          <bdi>{tournament ? headingOf(tournament) : (room.title ?? t("tv.all"))}</bdi>
        </h1>
        <div ref={felt} class="tv-felt">
          {drawn && tournament.over && <Champion {...drawn} />}
          {drawn ? (
            <Bracket {...drawn} />
          ) : (
            <ul class="table-cards plain-list">
              {inOrder(room).map((table) => (
                <li key={table.id} data-table={table.number}>
                  <TableCard room={room} table={table} />
                  <button
                    type="button"
                    aria-label={t("table", { number: table.number })}
                    onClick={() => pick(table.id)}
                  />
                </li>
              ))}
            </ul>
          )}
        </div>
        <p class="tv-next">{room.tables.length > 1 && t("tv.pick")}</p>
      </div>
      <TvInvitation />
    </div>
  );
}
