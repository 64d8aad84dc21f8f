/** A draw or a take-back that awaits an answer, and the news that it was turned down. */

import { useRef } from "preact/hooks";
import { isolate, t } from "../../kit/i18n.js";
import { toast } from "../../kit/toast.js";
import { atTable, isOnline, isOwn, latestSeq, may, roomOf } from "../../state/selectors.js";
import { offer } from "../../ui/controls.jsx";
import { useChange, useLasted } from "../../ui/hooks.js";
import { useRoom } from "../../ui/room.js";

// A take-back that was allowed comes as a `state`, right behind the `room` that has no offer.
const STATE_FOLLOWS_MS = 400;

/**
 * @param {import("./notices.jsx").Now} now
 * @returns {import("./notices.jsx").MaybeNotice}
 */
export function useOffer({ state, actions }) {
  const round = useRoom()?.round;
  const room = roomOf(state);
  const open = room?.offer;
  const moment = `${room?.round} ${room?.status} ${latestSeq(state)}`;
  const last = useRef({ moment: "", kind: "" });
  if (open) last.current = { moment, kind: open.kind };
  const isGone = !open && isOnline(state) && last.current.moment === moment;
  const [declined] = useLasted(isGone ? [moment] : [], STATE_FOLLOWS_MS);
  useChange(declined, () => {
    if (!declined) return;
    const news = t(`offer.${last.current.kind}.declined`);
    last.current = { moment: "", kind: "" };
    toast(news);
    round?.remark(news);
  });
  if (!open) return null;

  const name = isolate(room.members.find(({ id }) => id === open.member)?.name ?? t("someone"));
  if (!may(state, "answer_offer")) {
    const isOwnOffer = isOwn(state, open.member);
    return { text: isOwnOffer ? t("offer.waiting") : t(`offer.${open.kind}.asked`, { name }) };
  }
  /** @param {boolean} approve for everyone here who is asked */
  const answer = (approve) => () => {
    const asked = atTable(state).filter((one) => one.room?.may.includes("answer_offer"));
    for (const one of approve ? asked : asked.slice(0, 1)) {
      actions.send({ type: "answer_offer", approve }, one.room?.me ?? undefined);
    }
  };
  return {
    text: t(`offer.${open.kind}.asked`, { name }),
    offers: [offer(t("offer.yes"), answer(true)), offer(t("offer.no"), answer(false))],
  };
}
