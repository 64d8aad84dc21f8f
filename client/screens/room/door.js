/** Whoever asks to come in: a knock, a TV, or a claim to a seat. */

import { urlOf } from "../../kit/assets.js";
import { isolate, t } from "../../kit/i18n.js";
import { sound } from "../../kit/sounds.js";
import { claimsOf, isOwn, knocksOf, may, mayTarget, roomOf } from "../../state/selectors.js";
import { offer } from "../../ui/controls.jsx";
import { useChange } from "../../ui/hooks.js";

/** @import { RoomState } from "../../state/room-state.js" */
/** @import { MaybeNotice } from "./notices.jsx" */
/** @import { Inside } from "./prompts.js" */

/**
 * Sounds for each new caller, so that a hidden tab is noticed. Gives the words for its title.
 * @param {RoomState} state
 */
export function useCallers(state) {
  const callers = [...knocksOf(state), ...claimsOf(state), ...waitingDisplays(state)];
  const ids = callers.map(({ id }) => id);
  useChange(ids.join(), (before) => {
    if (ids.some((id) => !before.split(",").includes(id))) sound("call");
  });
  return callers.length > 0 && t("home.needs.knock");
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
  return [aboutKnock(inside), aboutDisplay(inside), aboutClaim(inside)];
}

/** @param {Inside} inside */
function aboutOwnClaim({ room }) {
  const [claim] = room.place_claims;
  if (!claim) return null;
  if (room.members.some(({ online }) => online)) {
    return { text: t("claim.waiting", { name: isolate(claim.name), digits: claim.id }) };
  }
  return {
    text: t("claim.nobody"),
    offers: [offer(t("join.new"), () => location.assign(urlOf("")))],
  };
}

/** @param {Inside} inside */
function aboutKnock({ state, room, actions }) {
  const knocks = knocksOf(state);
  if (knocks.length === 0) return null;
  const [{ id, name }] = knocks;
  // Whoever comes back without their token knocks under the name that they had.
  const returning = room.members.find(
    (one) =>
      one.name.toLowerCase() === name.toLowerCase() &&
      !one.online &&
      mayTarget(state, "remove", one.id),
  );
  /** @type {(approve: boolean, member?: string) => () => void} */
  const answer = (approve, member) => () =>
    actions.send({ type: "answer_knock", id, approve, member });
  const others = knocks.length > 1 ? ` ${t("knock.others", { count: knocks.length - 1 })}` : "";
  return {
    id,
    text: t("knock.asked", { name: isolate(name) }) + others,
    offers: [
      offer(returning ? t("knock.asNew") : t("knock.approve"), answer(true), "primary"),
      returning &&
        offer(t("knock.as", { name: isolate(returning.name) }), answer(true, returning.id)),
      offer(t("claim.decline"), answer(false)),
      offer(t("knock.all"), () => actions.open("knocks"), "", "more"),
    ],
  };
}

/** @param {Inside} inside */
function aboutDisplay({ state, actions }) {
  const id = waitingDisplays(state)[0]?.id;
  if (!id) return null;
  /** @param {boolean} approve */
  const answer = (approve) => () => actions.send({ type: "answer_display", id, approve });
  const offers = [
    offer(t("knock.approve"), answer(true), "primary"),
    offer(t("claim.decline"), answer(false)),
  ];
  return { id, text: t("tv.asked", { id }), offers };
}

/** @param {Inside} inside */
function aboutClaim({ state, actions }) {
  const [claim] = claimsOf(state);
  if (!claim) return null;
  const { id, member, name, answerer } = claim;
  /** @param {boolean} approve */
  const answer = (approve) => () => actions.send({ type: "answer_claim", id, approve }, answerer);
  const values = { name: isolate(name), digits: id };
  return {
    id,
    text: t(isOwn(state, member) ? "claim.askedYours" : "claim.asked", values),
    offers: [offer(t("claim.approve"), answer(true)), offer(t("claim.decline"), answer(false))],
  };
}
