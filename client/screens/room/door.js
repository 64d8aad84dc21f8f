/** Whoever asks to come in: a knock, a TV, or a claim to a seat. */

import { urlOf } from "../../kit/assets.js";
import { isolate, listOf, t } from "../../kit/i18n.js";
import { sound } from "../../kit/sounds.js";
import { claimsOf, isOwn, knocksOf, may, roomOf } from "../../state/selectors.js";
import { offer } from "../../ui/controls.jsx";
import { useChange } from "../../ui/hooks.js";

/** @import { RoomState } from "../../state/room-state.js" */
/** @import { MaybeNotice } from "./notices.jsx" */
/** @import { Inside } from "./prompts.js" */

// This many callers at once are no longer answered one by one.
const FLOOD = 4;

/**
 * Sounds for each new caller, so that a hidden tab is noticed. Gives the words for its title.
 * @param {RoomState} state
 */
export function useCallers(state) {
  const callers = callersOf(state);
  const ids = callers.map(({ id }) => id);
  useChange(ids.join(), (before) => {
    if (ids.some((id) => !before.split(",").includes(id))) sound("call");
  });
  return callers.length > 0 && t("home.needs.knock");
}

/** @param {RoomState} state */
function callersOf(state) {
  return [...knocksOf(state), ...claimsOf(state), ...waitingDisplays(state)];
}

/**
 * Sends away everyone who is waiting, if that is more than one.
 * @param {Inside} inside
 */
export function refuseEveryone({ state, actions }) {
  const isOffered = may(state, "clear_door") && callersOf(state).length > 1;
  return isOffered && offer(t("knock.clear"), () => actions.send({ type: "clear_door" }), "danger");
}

/** @param {RoomState} state */
function waitingDisplays(state) {
  const displays = may(state, "answer_display") ? roomOf(state)?.displays : [];
  return displays?.filter(({ waiting }) => waiting) ?? [];
}

/**
 * @param {Inside} inside
 * @returns {MaybeNotice[]}
 */
export function doorPrompts(inside) {
  if (!inside.room.me) return [aboutOwnClaim(inside)];
  // One at a time, so that a crowd at the door leaves room for the board.
  return [aboutClaim(inside) ?? aboutKnock(inside) ?? aboutDisplay(inside)];
}

/**
 * Refuses one caller or, in a flood, all of them.
 * @param {Inside} inside
 * @param {() => void} refuseOne
 */
function refusal(inside, refuseOne) {
  const isFlood = callersOf(inside.state).length >= FLOOD;
  return (isFlood && refuseEveryone(inside)) || offer(t("claim.decline"), refuseOne);
}

/** @param {Inside} inside */
function aboutOwnClaim({ room }) {
  const [claim] = room.place_claims;
  if (!claim) return null;
  const approvers = room.members.filter(({ id }) => claim.approvers.includes(id));
  const holder = approvers.find(({ id }) => id === claim.member);
  const others = approvers.filter((one) => one !== holder);
  const here = others.filter(({ online }) => online);
  const named = (here.length > 0 ? here : others).map(({ name }) => isolate(name));
  const names = listOf(named, "disjunction");
  const values = { name: isolate(claim.name), names, digits: claim.id };
  const afresh = offer(t("join.new"), () => location.assign(urlOf("")));
  if (holder?.online || others.length === 0) {
    return { text: t("claim.onlyThere", values), offers: [!holder?.online && afresh] };
  }
  if (here.length > 0) return { text: t("claim.waiting", values) };
  return { text: t("claim.nobody", values), offers: [afresh] };
}

/** @param {Inside} inside */
function aboutKnock(inside) {
  const { state, room, actions } = inside;
  const knocks = knocksOf(state);
  if (knocks.length === 0) return null;
  const [{ id, name, check, member }] = knocks;
  // Whoever comes back without their token knocks under the name that they had.
  const returning = room.members.find((one) => one.id === member);
  /** @type {(approve: boolean, member?: string) => () => void} */
  const answer = (approve, member) => () =>
    actions.send({ type: "answer_knock", id, approve, member });
  const sentences = [
    t("knock.asked", { name: isolate(name) }),
    returning && t("knock.compare", { name: isolate(returning.name), digits: check }),
    knocks.length > 1 && t("knock.others", { count: knocks.length - 1 }),
  ];
  return {
    id,
    text: sentences.filter(Boolean).join(" "),
    offers: [
      offer(returning ? t("knock.asNew") : t("knock.approve"), answer(true), "primary"),
      returning &&
        offer(t("knock.as", { name: isolate(returning.name) }), answer(true, returning.id)),
      refusal(inside, answer(false)),
      offer(t("knock.all"), () => actions.open("knocks"), "", "more"),
    ],
  };
}

/** @param {Inside} inside */
function aboutDisplay(inside) {
  const { state, actions } = inside;
  const id = waitingDisplays(state)[0]?.id;
  if (!id) return null;
  /** @param {boolean} approve */
  const answer = (approve) => () => actions.send({ type: "answer_display", id, approve });
  const offers = [
    offer(t("knock.approve"), answer(true), "primary"),
    refusal(inside, answer(false)),
  ];
  return { id, text: t("tv.asked", { id }), offers };
}

/** @param {Inside} inside */
function aboutClaim(inside) {
  const { state, actions } = inside;
  const [claim] = claimsOf(state);
  if (!claim) return null;
  const { id, member, name, answerer } = claim;
  /** @param {boolean} approve */
  const answer = (approve) => () => actions.send({ type: "answer_claim", id, approve }, answerer);
  const values = { name: isolate(name), digits: id };
  return {
    id,
    text: t(isOwn(state, member) ? "claim.askedYours" : "claim.asked", values),
    offers: [offer(t("claim.approve"), answer(true)), refusal(inside, answer(false))],
  };
}
