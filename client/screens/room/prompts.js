/** What this player is asked about seats: their own, a free one, or one that holds the game up. */

import { isolate, t } from "../../kit/i18n.js";
import {
  isOnline,
  isOwn,
  may,
  mayTarget,
  nextRoundKey,
  ownMembers,
  seatsLacking,
  tableOnScreen,
} from "../../state/selectors.js";
import { offer } from "../../ui/controls.jsx";
import { playWithFewer, seatsNote } from "../lobby/next-round.js";

/** @import { MaybeNotice, Notice } from "./notices.jsx" */

/** @typedef {Pick<import("../../ui/room.js").InRoom, "state" | "room" | "actions">} Inside */

/**
 * @param {Inside} inside
 * @param {string[]} away the members who have been offline for longer than a reload takes
 * @returns {MaybeNotice[]}
 */
export function seatPrompts(inside, away) {
  const { state, room } = inside;
  const isHeat = tableOnScreen(room)?.in_tournament;
  if (!room.me) return [!isHeat && aboutFreeSeat(inside)];
  const own = ownMembers(state);
  return [
    ...own.map((member) => {
      const notice = aboutOwnSeat(inside, member);
      const who = own.length > 1 ? `${isolate(member.name)}: ` : "";
      return notice && { ...notice, id: member.id, text: who + notice.text };
    }),
    isOnline(state) && aboutHoldUp(inside, away),
    aboutFriendly(inside),
    room.status === "finished" && !isHeat && aboutEmptySeats(inside),
    aboutOwnKnock(inside),
  ];
}

/** @param {Inside} inside */
function aboutOwnKnock({ state, actions }) {
  const knocker = state.identities.find(({ room }) => room?.knock);
  if (!knocker) return null;
  return {
    text: t("addPlayer.knocking", { digits: knocker.room?.knock_check ?? "" }),
    offers: [offer(t("knock.giveUp"), () => actions.stopWaiting(new AbortController().signal))],
  };
}

/** @param {Inside} inside */
function aboutFreeSeat({ room, actions }) {
  const isFree = room.status !== "playing" && room.seats.filter(Boolean).length < room.seat_limit;
  const offers = [offer(t("watch.sit"), () => actions.open("join"), "primary")];
  return isFree && room.place_claims.length === 0 && { text: t("watch.freeSeat"), offers };
}

/**
 * @param {Inside} inside
 * @param {import("../../protocol.js").MemberInfo} member one of this device's
 * @returns {Notice | null}
 */
function aboutOwnSeat({ state, room, actions }, { id, seat, queue, table }) {
  const player = seat === null ? null : room.seats[seat];
  const sit = () => actions.sit(id);
  if (player?.leaving) {
    return { text: t("seat.leaving.yours"), offers: [offer(t("standIn.back"), sit)] };
  }
  if (player?.stand_in) {
    const resume = () => actions.send({ type: "resume" }, id);
    return { text: t("standIn.yours"), offers: [offer(t("standIn.back"), resume, "primary")] };
  }
  const isElsewhere = table !== null && table !== room.table;
  if (player || isElsewhere || tableOnScreen(room)?.in_tournament) return null;
  if (queue !== null) {
    const isCrowd = room.members.filter((one) => one.queue !== null).length > 1;
    const open = offer(t("tables.open"), () => actions.open("openTable"));
    const offers = [isCrowd && may(state, "open_table") && open];
    return { text: t("queue.yours", { place: queue }), offers };
  }
  const offers = [mayTarget(state, "sit", id) && offer(t("seat.sit"), sit, "primary")];
  return { text: t("seat.sittingOut.yours"), offers };
}

/**
 * The server says when a bot may stand in. This only picks whom the table is waiting for.
 * @param {Inside} inside
 * @param {string[]} away
 */
function aboutHoldUp(inside, away) {
  const { state, room, actions } = inside;
  for (const seat of seatsWaitedFor(inside)) {
    const player = room.seats[seat];
    if (!player || player.stand_in || isOwn(state, player.member)) continue;
    const isAway = away.includes(player.member);
    if (!player.online && !isAway) continue;
    const startWithout = () => actions.send({ type: "start", without_absent: true });
    const standIn = () => actions.send({ type: "stand_in", seat });
    const free = () => actions.send({ type: "sit_out", member: player.member });
    const isAwaited = room.status !== "playing" && !player.ready;
    // Fixed seats cannot start without someone, so their seat is freed for another, or for a bot.
    const mayFree = isAway && !room.open_seating && mayTarget(state, "sit_out", player.member);
    const offers = [
      isAwaited && may(state, "start") && offer(t("start.without"), startWithout, "primary"),
      isAwaited && mayFree && offer(t("seat.free"), free),
      mayTarget(state, "stand_in", seat) && offer(t("standIn.offer"), standIn),
    ];
    const text = t(isAway ? "standIn.away" : "standIn.idle", { name: isolate(player.name) });
    if (offers.some(Boolean)) return { id: seat, text, offers };
  }
  return null;
}

/** @param {Inside} inside */
function seatsWaitedFor({ state, room }) {
  if (room.status === "playing") return state.step?.state.view.to_act ?? [];
  const own = ownMembers(state).filter(({ seat }) => seat !== null);
  const asked = own.length > 0 || state.local.startOn === nextRoundKey(room);
  const keen = asked && own.every(({ ready }) => ready);
  if (!keen || seatsLacking(room) !== 0) return [];
  const unready = room.seats.flatMap((player, seat) => (player?.ready ? [] : [seat]));
  // With everyone ready, only the host's word is missing.
  return unready.length > 0 || room.host === null ? unready : [room.host];
}

/** @param {Inside} inside */
function aboutFriendly({ state, room, actions }) {
  const isNews = room.status === "playing" && state.local.friendlySeen !== room.round;
  const dismiss = () => actions.note({ friendlySeen: room.round });
  return room.friendly && isNews && { text: `${t("friendly")} ${t("friendly.why")}`, dismiss };
}

/** @param {Inside} inside */
function aboutEmptySeats(inside) {
  const { room, actions } = inside;
  if (seatsLacking(room) === 0) return null;
  return {
    text: room.open_seating ? seatsNote(room) : t("seat.toFill"),
    offers: [offer(t("seat.fill"), () => actions.open("people")), playWithFewer(inside)],
  };
}
