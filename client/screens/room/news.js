/** What has been done in the room. What touches the reader stays until they have seen it. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { isolate, t } from "../../kit/i18n.js";
import { toast } from "../../kit/toast.js";
import { isOwn, unreadNotices } from "../../state/selectors.js";

/** @import { NoticeInfo } from "../../protocol.js" */
/** @import { RoomState } from "../../state/room-state.js" */

// These stay until they are dismissed. The others pass as toasts.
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
    if (!newest) return;
    const passing = unread.filter(
      ({ id, kind }) => id > toasted.current && !LASTING.includes(kind),
    );
    toasted.current = newest.id;
    if (passing.length > 0) toast(passing.map((one) => tell(state, one)).join(" "));
    if (!lasting) actions.note({ noticesRead: newest.id });
  });
  const dismiss = () => actions.note({ noticesRead: lasting?.id });
  return lasting && { id: lasting.id, text: tell(state, lasting), dismiss };
}

/**
 * @param {RoomState} state
 * @param {NoticeInfo} news
 */
function tell(state, { kind, member, name, by }) {
  const values = { name: isolate(name || t("someone")), by: isolate(by || t("someone")) };
  if (kind === "seat_given" && isOwn(state, member)) return t("notice.yourSeatGiven", values);
  return t(`notice.${kind}`, values);
}
