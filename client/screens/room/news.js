/** What has been done in the room. What touches the reader stays until they have seen it. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { isolate, t } from "../../kit/i18n.js";
import { toast } from "../../kit/toast.js";
import { isOwn, noticesForOwn, ownMembers, unreadNotices } from "../../state/selectors.js";

/** @import { NoticeInfo } from "../../protocol.js" */
/** @import { RoomState } from "../../state/room-state.js" */

// Like those that concern the reader, these stay until they are dismissed. Others pass as toasts.
const LASTING = ["seat_given", "round_failed"];

/**
 * @param {import("./notices.jsx").Now} now
 * @returns {import("./notices.jsx").MaybeNotice}
 */
export function useNews({ state, actions }) {
  const unread = unreadNotices(state);
  const lasting = unread.find(({ kind }) => LASTING.includes(kind));
  const toasted = useRef(-1);
  useLayoutEffect(() => {
    const newest = unread.at(-1);
    if (!newest || document.hidden) return;
    const passing = unread.filter(
      ({ id, kind, unseen }) => id > toasted.current && !unseen && !LASTING.includes(kind),
    );
    toasted.current = newest.id;
    if (passing.length > 0) toast(passing.map((one) => tell(state, one)).join(" "));
    if (!lasting) actions.note({ noticesRead: newest.id });
  });

  const [personal] = noticesForOwn(state);
  const news = personal ?? lasting;
  function dismiss() {
    if (personal) actions.send({ type: "seen_notices", id: news.id }, personal.reader);
    if (news.id === lasting?.id) actions.note({ noticesRead: news.id });
  }
  // On a shared device, "you" is one of several.
  const own = ownMembers(state);
  const reader = own.length > 1 && own.find(({ id }) => id === personal?.reader);
  const to = reader ? `${isolate(reader.name)}: ` : "";
  return news && { id: news.id, text: to + tell(state, news), dismiss };
}

/**
 * @param {RoomState} state
 * @param {NoticeInfo} news
 */
function tell(state, { kind, member, name, by }) {
  const values = { name: isolate(name || t("someone")), by: isolate(by || t("someone")) };
  if (kind === "seat_given" && isOwn(state, member)) return t("notice.yourSeatGiven", values);
  if (kind !== "role_set") return t(`notice.${kind}`, values);
  const role = ownMembers(state).find(({ id }) => id === member)?.role;
  return t(`notice.role_set.${role}`, values);
}
