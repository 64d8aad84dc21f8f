/** The dialogs about another person, and about one of their chat lines. */

import { isolate, t } from "../../kit/i18n.js";
import { isOwn, may, mayTarget, moderatorOf, wantsToPlay } from "../../state/selectors.js";
import { Offers, offer } from "../../ui/controls.jsx";
import { AskFirst, Dialog, useClose } from "../../ui/dialog.jsx";
import { useRoom } from "../../ui/room.js";

/** @import { MemberInfo } from "../../protocol.js" */
/** @import { Inside } from "../room/prompts.js" */
/** @import { About } from "./index.jsx" */

// Fewer than this beside the one chosen are as quickly removed one by one.
const SMALLEST_CROWD = 4;

/**
 * The member that a dialog is about. It closes if they go.
 * @param {string} id
 */
function useMember(id) {
  const member = useRoom().room.members.find((one) => one.id === id);
  useClose(!member);
  return { member, name: isolate(member?.name ?? "") };
}

/** @param {About} props */
export function Member({ subject }) {
  const inRoom = useRoom();
  const { member, name } = useMember(subject);
  const kinds = [seatOffers, sitOrGetUp, muteOffer, roleOffers, removeOffer, crowdOffer];
  const offers = member ? kinds.flatMap((kind) => kind(inRoom, member)) : [];
  return (
    <Dialog title={name}>
      <Offers of={offers} first={useClose()} />
    </Dialog>
  );
}

/** @param {About} props */
export function ChatLine({ subject }) {
  const inRoom = useRoom();
  const { state, room, actions } = inRoom;
  const line = state.chat.find(({ id }) => id === Number(subject));
  const close = useClose(!line);
  if (!line) return null;
  const own = isOwn(state, line.member);
  const author = !own && room.members.find(({ id }) => id === line.member);
  const sender = own ? line.member : moderatorOf(state);
  const erase = () => actions.send({ type: "delete_chat", id: line.id }, sender ?? undefined);
  const offers = [
    !!sender && offer(t("chat.delete"), erase, "danger"),
    author && muteOffer(inRoom, author),
    author && removeOffer(inRoom, author),
  ];
  return (
    <Dialog title={t("chat.message")}>
      <p class="quote">
        <bdi>{line.text}</bdi>
      </p>
      <Offers of={offers} first={close} />
    </Dialog>
  );
}

/** @param {About} props */
export function HandOver({ subject }) {
  const { actions } = useRoom();
  const { name } = useMember(subject);
  return (
    <AskFirst
      deed={t("role.handOver")}
      question={t("role.handOver.ask", { name })}
      act={(cancelled) =>
        actions.ask({ type: "set_role", member: subject, role: "owner" }, undefined, cancelled)
      }
    />
  );
}

/** @param {About} props */
export function Remove({ subject }) {
  const { state, actions } = useRoom();
  const { name } = useMember(subject);
  useClose(!mayTarget(state, "remove", subject));
  return (
    <AskFirst
      deed={t("remove")}
      question={`${t("remove.ask", { name })} ${t("remove.help")}`}
      act={(cancelled) => actions.ask({ type: "remove", member: subject }, undefined, cancelled)}
    />
  );
}

/** @param {About} props */
export function RemoveCrowd({ subject }) {
  const { actions } = useRoom();
  const { member, name } = useMember(subject);
  const count = member?.crowd ?? 0;
  const command = /** @type {const} */ ({ type: "remove", member: subject, crowd: true });
  useClose(count === 0);
  return (
    <AskFirst
      deed={t("remove.crowd", { count: count + 1 })}
      question={`${t("remove.crowd.ask", { name, count })} ${t("remove.help")}`}
      act={(cancelled) => actions.ask(command, undefined, cancelled)}
    />
  );
}

/**
 * Against someone who joins again and again.
 * @param {Inside} inside
 * @param {MemberInfo} member
 */
export function crowdOffer({ actions }, { id, crowd }) {
  const label = t("remove.crowd", { count: crowd + 1 });
  return crowd >= SMALLEST_CROWD && offer(label, () => actions.open("removeCrowd", id), "danger");
}

/**
 * @param {Inside} inside
 * @param {MemberInfo} member
 */
function seatOffers({ state, room, actions }, { seat }) {
  if (seat === null) return [];
  const maySwap = room.you !== null && room.status !== "playing" && may(state, "sit");
  const mayStandIn = mayTarget(state, "stand_in", seat) && !room.seats[seat]?.stand_in;
  return [
    maySwap &&
      offer(t("seat.swap"), () => actions.send({ type: "sit", seat }, room.me ?? undefined)),
    mayStandIn && offer(t("standIn.offer"), () => actions.send({ type: "stand_in", seat })),
  ];
}

/**
 * Moves a member between the seats and the bench, if this device may.
 * @param {Inside} inside
 * @param {MemberInfo} member
 */
export function sitOrGetUp({ state, room, actions }, member) {
  const { id, seat } = member;
  const player = seat === null ? null : room.seats[seat];
  if (!wantsToPlay(member) || player?.leaving) {
    return mayTarget(state, "sit", id) && offer(t("seat.sit"), () => actions.sit(id));
  }
  const label = player && room.status === "playing" ? t("seat.leaveToBot") : t("seat.sitOut");
  const sitOut = () => actions.send({ type: "sit_out", member: id });
  return mayTarget(state, "sit_out", id) && offer(label, sitOut);
}

/**
 * @param {Inside} inside
 * @param {MemberInfo} member
 */
function muteOffer({ state, actions }, { id, name }) {
  const muted = state.local.muted ?? [];
  const isMuted = muted.includes(id);
  const next = isMuted ? muted.filter((other) => other !== id) : [...muted, id];
  const label = t(isMuted ? "member.unmute" : "member.mute", { name: isolate(name) });
  return offer(label, () => actions.note({ muted: next }));
}

/**
 * @param {Inside} inside
 * @param {MemberInfo} member
 */
function roleOffers({ state, actions }, { id, role }) {
  if (!mayTarget(state, "set_role", id)) return [];
  const next = role === "cohost" ? "member" : "cohost";
  const label = role === "cohost" ? t("role.demote") : t("role.promote");
  return [
    offer(label, () => actions.send({ type: "set_role", member: id, role: next })),
    offer(t("role.handOver"), () => actions.open("handOver", id)),
  ];
}

/**
 * @param {Inside} inside
 * @param {MemberInfo} member
 */
function removeOffer({ state, actions }, { id, name }) {
  const label = t("remove.named", { name: isolate(name) });
  return mayTarget(state, "remove", id) && offer(label, () => actions.open("remove", id), "danger");
}
