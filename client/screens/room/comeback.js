/** For someone who comes and goes: the moves that they missed, and the offer of notifications. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { recall, remember } from "../../kit/storage.js";
import { isOnline, isOver, isOwnTurn, isSlow, ownMembers, roomOf } from "../../state/selectors.js";
import { offer } from "../../ui/controls.jsx";
import { useListener, useRedraw } from "../../ui/hooks.js";

/** @import { Recap, RoomMessage } from "../../protocol.js" */
/** @import { Missed } from "../../state/room-state.js" */
/** @import { MaybeNotice, Now } from "./notices.jsx" */

/**
 * The last moment of a room that was in sight.
 * @typedef {{ code: string, round: number, seq: number, inPlay: boolean, at: number }} Seen
 */

const ROOMS_REMEMBERED = 50;
const ROUNDS_KEPT_UNREAD = 3;
// In a quick room, a reload or a short cut is no absence.
const ABSENCE_MS = 60_000;

/**
 * @param {Now} now
 * @returns {MaybeNotice}
 */
export function useComeback(now) {
  const { state, actions } = now;
  const room = roomOf(state);
  const isLooking = isOnline(state) && !document.hidden;
  const wasAway = useRef(true);
  useListener(document, "visibilitychange", useRedraw());
  useLayoutEffect(() => {
    if (!isLooking) wasAway.current = true;
    if (!isLooking || !room || room.outside) return;
    // Nothing is missed at a table that the reader only looks in on.
    if (ownMembers(state).some(({ table }) => table !== null && table !== room.table)) return;
    if (state.step && state.step.state.round !== room.round) return;
    see(now, room, wasAway.current);
    wasAway.current = false;
  }, [isLooking, state.step, room?.status]);
  useSubscription(now);

  const [missed, ...later] = state.local.missed ?? [];
  if (missed && room) {
    const count = (missed.until ?? 0) - missed.since;
    return {
      id: missed.round,
      text: count > 0 && isOnTable(missed, room) ? t("missed", { count }) : t("missed.round"),
      offers: [offer(t("missed.see"), () => actions.open("recap"))],
      dismiss: () => actions.note({ missed: later }),
    };
  }
  if (!room?.me || !isSlow(room.turn_seconds) || state.local.notifyAsked) return null;
  if (isOwnTurn(state, state.step?.state.view)) return null;
  return {
    text: t("notify.offer"),
    offers: [offer(t("notify"), () => actions.open("notify"), "primary")],
    dismiss: () => actions.note({ notifyAsked: true }),
  };
}

/**
 * @param {Missed} missed
 * @param {RoomMessage} room
 */
export function isOnTable(missed, room) {
  return missed.round === room.round && room.status !== "waiting";
}

/**
 * Notes how far the reader has seen and, after an absence, what they have not.
 * @param {Now} now
 * @param {RoomMessage} room
 * @param {boolean} afterAbsence
 */
async function see({ state: { step, local }, actions }, room, afterAbsence) {
  const { code, round } = room;
  const all = recall("seen", /** @type {Seen[]} */ ([]));
  const last = all.find((one) => one.code === code);
  const seq = step?.state.seq ?? last?.seq ?? 0;
  const seen = { code, round, seq, inPlay: !!step && !isOver(step.state.view), at: Date.now() };
  remember("seen", [seen, ...all.filter((one) => one !== last)].slice(0, ROOMS_REMEMBERED));

  const wasLong = last && seen.at - last.at > ABSENCE_MS && (seq > last.seq + 1 || !step);
  if (!afterAbsence || !(isSlow(room.turn_seconds) ? room.me || last : wasLong)) return;
  /** @type {Missed[]} */
  const news = [];
  if (last?.inPlay && (last.round !== round || !step)) {
    news.push({ round: last.round, since: last.seq });
  }
  if (step && seq !== last?.seq) {
    const since = last?.round === round ? last.seq : await leftOffAt(actions);
    if (since < seq) news.push({ round, since, until: seq });
  }
  const unread = new Map(local.missed?.map((one) => [one.round, one]));
  for (const one of news) {
    unread.set(one.round, { ...one, since: unread.get(one.round)?.since ?? one.since });
  }
  if (news.length > 0) actions.note({ missed: [...unread.values()].slice(-ROUNDS_KEPT_UNREAD) });
}

/**
 * For a round that this device has not seen: the server knows where its player last moved.
 * @param {Now["actions"]} actions
 */
async function leftOffAt(actions) {
  /** @type {Recap | null} */
  const recap = await actions.fetch("recap").catch(() => null);
  return recap?.steps[0]?.seq ?? Number.POSITIVE_INFINITY;
}

/** @param {Now} now */
function useSubscription(now) {
  const isMember = Boolean(roomOf(now.state)?.me);
  const hasRenewed = useRef(false);
  useLayoutEffect(() => {
    if (!isMember || globalThis.Notification?.permission !== "granted") return;
    const renew = !hasRenewed.current;
    hasRenewed.current = true;
    if (!renew && (document.hidden || !now.state.local.subscription)) return;
    // The subscription that the server has may well still work, and the next visit tries again.
    import("../../push/tending.js").then(({ tend }) => tend(now, renew)).catch(console.warn);
  }, [isMember, document.hidden]);
}
