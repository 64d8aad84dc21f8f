/** The room's tables: who plays what, looking in, moving, and opening another. */

import "./assets.js";
import { titleOf } from "../../kit/games.js";
import { t } from "../../kit/i18n.js";
import { may, ownMembers } from "../../state/selectors.js";
import { Offers, offer } from "../../ui/controls.jsx";
import { Dialog, useClose } from "../../ui/dialog.jsx";
import { Cover } from "../../ui/page.jsx";
import { Avatar } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { useSteady } from "../../ui/steady.js";
import { namesOf, peopleOf, statusOf } from "./names.js";

/** @import { RoomMessage, TableInfo } from "../../protocol.js" */

const MOST_FACES = 6;

export function Tables() {
  const { state, room, actions } = useRoom();
  const close = useClose();
  useSteady(room.tables);
  const own = ownMembers(state).map(({ table }) => table);
  /** @type {(key: string, dialog: string, kind?: string) => import("../../ui/controls.jsx").Offer} */
  const opens = (key, dialog, kind) => offer(t(key), () => actions.open(dialog), kind);
  const merge = () => actions.send({ type: "merge_tables" });
  const choices = [
    room.tournament && opens("tournament", "tournament", room.tournament.over ? "" : "primary"),
    may(state, "open_table") && opens("tables.open", "openTable"),
    may(state, "split") && opens("tables.split", "split"),
    room.tables.length > 1 && may(state, "merge_tables") && offer(t("tables.merge"), merge),
    may(state, "start_tournament") && opens("tournament.start", "startTournament"),
  ];

  /** @param {TableInfo} table */
  function offersAt({ id, in_tournament }) {
    const isOwn = own.includes(id);
    const couldMove = !isOwn && !in_tournament && may(state, "open_table");
    return [
      id !== room.table && offer(t(isOwn ? "tables.back" : "tables.look"), () => actions.watch(id)),
      couldMove && offer(t("tables.sit"), () => actions.sitAt(id)),
    ];
  }

  return (
    <Dialog title={t("tables")}>
      <ul class="table-cards plain-list">
        {inOrder(room).map((table) => (
          <li key={table.id} data-table={table.number} aria-current={own.includes(table.id)}>
            <TableCard room={room} table={table} />
            <div class="choices">
              <Offers of={offersAt(table)} first={close} />
            </div>
          </li>
        ))}
      </ul>
      <div class="choices">
        <Offers of={choices} first={close} />
      </div>
    </Dialog>
  );
}

/** @param {RoomMessage} room */
export function inOrder({ tables }) {
  return [...tables].sort((a, b) => a.number - b.number);
}

/** @param {{ room: RoomMessage, table: TableInfo }} props */
export function TableCard({ room, table }) {
  const people = peopleOf(room);
  const taken = table.members.length + table.bots;
  return (
    <div class="table-card">
      <Cover game={table.game} />
      <h2>
        {t("table", { number: table.number })} · {titleOf(table.game)}
      </h2>
      <p class="table-status">
        {statusOf(table)}
        {!table.in_tournament && ` · ${t("tables.seats", { taken, seats: table.seat_limit })}`}
      </p>
      <p class="table-people">
        <span>
          {table.members.slice(0, MOST_FACES).map((id) => (
            <Avatar key={id} person={people[id]} />
          ))}
        </span>
        <span>{namesOf(people, table.members)}</span>
      </p>
    </div>
  );
}
