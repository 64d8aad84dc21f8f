/** What a tournament asks of the people on this device now. */

import { isolate, t } from "../../kit/i18n.js";
import { isOwn, may, ownMembers } from "../../state/selectors.js";
import { offer } from "../../ui/controls.jsx";
import { namesOf, peopleOf, tableWith } from "./names.js";

/** @import { MemberInfo, TournamentInfo } from "../../protocol.js" */
/** @import { Inside } from "../room/prompts.js" */
/** @import { MaybeOffer } from "../../ui/controls.jsx" */
/** @typedef {{ text: string, offer?: MaybeOffer, isUrgent?: boolean }} Task */

/**
 * One for each of them. Those who share a heat have the same, and it is given once.
 * @param {Inside} inside
 * @param {TournamentInfo} tournament one that goes on
 * @returns {Task[]}
 */
export function tasksOf(inside, tournament) {
  const own = ownMembers(inside.state);
  const heats = tournament.stages.at(-1) ?? [];
  /** @param {MemberInfo} member */
  const openHeat = ({ id }) =>
    tournament.standings.some(({ member, out }) => member === id && !out) &&
    heats.find((one) => !one.winners && one.members.includes(id));
  return own.flatMap((member) => {
    const heat = openHeat(member);
    if (heat && own.find((one) => openHeat(one) === heat) !== member) return [];
    const task = heat ? toPlay(inside, heat, member) : toWait(inside, tournament, member);
    return own.length > 1 ? { ...task, text: `${isolate(member.name)}: ${task.text}` } : task;
  });
}

/**
 * @param {Inside} inside
 * @param {import("../../protocol.js").HeatInfo} heat
 * @param {MemberInfo} member
 * @returns {Task}
 */
function toPlay({ state, room, actions }, heat, member) {
  const table = tableWith(room, heat.table);
  if (!table) return { text: t("task.noTable") };
  const people = peopleOf(room);
  const others = table.members.filter((id) => id !== member.id);
  const text = t("task.play", { names: namesOf(people, others), number: table.number });
  if (table.id !== room.table) {
    const back = offer(t("tables.back"), () => actions.watch(table.id), "primary");
    return { text, offer: back, isUrgent: true };
  }
  if (room.waiting_for.some((id) => isOwn(state, id))) {
    const ready = offer(t("lobby.ready"), actions.ready, "primary");
    const isAwaited = others.some((id) => !room.waiting_for.includes(id));
    const what = table.status === "finished" ? t("task.again") : text;
    return { text: isAwaited ? `${what} ${t("task.awaited")}` : what, offer: ready };
  }
  if (room.waiting_for.length === 0) return { text };
  return { text: t("task.waiting", { names: namesOf(people, room.waiting_for) }) };
}

/**
 * @param {Inside} inside
 * @param {TournamentInfo} tournament
 * @param {MemberInfo} member
 * @returns {Task}
 */
function toWait({ state, room, actions }, { format, stages, standings, last_stage }, member) {
  const entrant = standings.find((one) => one.member === member.id);
  if (!entrant || entrant.out) {
    const isPlaced = tableWith(room, member.table)?.in_tournament === false;
    const open = offer(t("tables.open"), () => actions.open("openTable"));
    const text = t(entrant ? "task.out" : "task.notIn");
    return { text, offer: !isPlaced && may(state, "open_table") && open };
  }
  const heats = stages.at(-1) ?? [];
  const isLast = last_stage ? stages.length === last_stage : heats.length === 1;
  if (isLast) return { text: t("task.last") };
  const heat = heats.find(({ members }) => members.includes(member.id));
  const hasBye = heat && heat.members.length + heat.absent.length === 1;
  const news = hasBye ? t("task.bye") : format === "knockout" ? t("task.through") : "";
  // Nobody's time runs until an entrant is ready, and this may be the only one who is here.
  const awaited = heats.flatMap(({ members, winners }) => (winners ? [] : members));
  const isAlone = !room.members.some(({ id, online }) => online && awaited.includes(id));
  if (hasBye && awaited.length > 0 && isAlone && !member.ready && may(state, "ready")) {
    const ready = offer(t("lobby.ready"), () => actions.readyAs(member.id), "primary");
    return { text: `${news} ${t("task.deserted")}`, offer: ready };
  }
  return { text: `${news} ${t("task.next")}`.trim() };
}
