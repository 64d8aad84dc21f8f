/** The notices of a busy room: a crowd, a look at another table, a tournament, the next evening. */

import "./assets.js";
import { titleOf } from "../../kit/games.js";
import { isolate, t } from "../../kit/i18n.js";
import { gameInfoOf, may, mayTarget, ownMembers, tableOnScreen } from "../../state/selectors.js";
import { offer } from "../../ui/controls.jsx";
import { useRoom } from "../../ui/room.js";
import { NoticeList } from "../room/notices.jsx";
import { addToCalendar, nextEvening } from "./calendar.js";
import { tableWith } from "./names.js";
import { tasksOf } from "./task.js";

/** @import { MaybeNotice } from "../room/notices.jsx" */
/** @import { Inside } from "../room/prompts.js" */

export function NightNotices() {
  const inside = useRoom();
  const all = [
    aboutCrowd(inside) || aboutFreeSeat(inside),
    aboutTournament(inside) || aboutOwnTable(inside),
  ];
  return <NoticeList all={[...all, aboutNextEvening(inside)]} />;
}

/**
 * @param {Inside} inside
 * @returns {MaybeNotice}
 */
function aboutCrowd({ state, room, actions }) {
  const count = room.members.filter(({ online, table }) => online && table === room.table).length;
  const key = `${room.table} ${count}`;
  const isCrowded = room.status !== "playing" && count > room.seat_limit;
  if (!isCrowded || !may(state, "split") || state.local.crowdSeen === key) return null;
  const size = room.seat_limit < (gameInfoOf(state)?.max_seats ?? 0) ? room.seat_limit : null;
  return {
    id: "crowd",
    text: t("tables.crowd", { count, seats: room.seat_limit }),
    offers: [offer(t("tables.split"), () => actions.send({ type: "split", size }), "primary")],
    dismiss: () => actions.note({ crowdSeen: key }),
  };
}

/**
 * A latecomer queues at the first table, and may not know of the others.
 * @param {Inside} inside
 * @returns {MaybeNotice}
 */
function aboutFreeSeat({ state, room, actions }) {
  const own = ownMembers(state);
  if (own.length === 0 || own.some(({ queue }) => queue === null)) return null;
  const table = room.tables.find(({ id, status, in_tournament, members, bots, seat_limit }) => {
    const isOpen = id !== room.table && status !== "playing" && !in_tournament;
    return isOpen && members.length + bots + own.length <= seat_limit;
  });
  if (!table) return null;
  return {
    id: `free ${table.id}`,
    text: t("tables.free", { number: table.number, game: titleOf(table.game) }),
    offers: [offer(t("tables.join"), () => actions.sitAt(table.id), "primary")],
  };
}

/**
 * For whoever watches a heat. Its result has the same words, and its players need none.
 * @param {Inside} inside
 * @returns {MaybeNotice}
 */
function aboutTournament(inside) {
  const { state, room, actions } = inside;
  if (!room.tournament || !tableOnScreen(room)?.in_tournament) return null;
  if (room.status !== "playing" || ownMembers(state).some(({ seat }) => seat !== null)) return null;
  const tasks = tasksOf(inside, room.tournament);
  const show = offer(t("tournament"), () => actions.open("tournament"));
  return {
    text: tasks.map(({ text }) => text).join(" ") || t("task.notIn"),
    offers: [...tasks.map((task) => task.isUrgent && task.offer), show],
  };
}

/**
 * @param {Inside} inside
 * @returns {MaybeNotice}
 */
function aboutOwnTable({ state, room, actions }) {
  const own = ownMembers(state);
  const elsewhere = own.find(({ table }) => table !== null && table !== room.table);
  const table = elsewhere && tableWith(room, elsewhere.table);
  if (!elsewhere || !table) return null;
  const go = () => actions.watch(table.id);
  if (own.some((member) => member.table === room.table)) {
    const text = t("tables.theirs", { name: isolate(elsewhere.name), number: table.number });
    return { id: elsewhere.id, text, offers: [offer(t("tables.go"), go)] };
  }
  const couldSit = !tableOnScreen(room)?.in_tournament && mayTarget(state, "sit", elsewhere.id);
  return {
    text: t("tables.looking", { number: table.number }),
    offers: [
      offer(t("tables.back"), go, "primary"),
      couldSit && offer(t("tables.sit"), () => actions.sitAt(room.table)),
    ],
  };
}

/**
 * Between evenings, a room shows its last result and not its lobby.
 * @param {Inside} inside
 * @returns {MaybeNotice}
 */
function aboutNextEvening({ state, room, actions }) {
  const mayBeLast = room.status === "finished" && !tableOnScreen(room)?.in_tournament;
  const when = mayBeLast && nextEvening(room);
  if (!when || state.local.dateSeen === room.next_at) return null;
  return {
    text: t("evening.next", { when }),
    offers: [offer(t("evening.calendar"), () => addToCalendar(state))],
    dismiss: () => actions.note({ dateSeen: room.next_at ?? undefined }),
  };
}
