/** The time of the next evening, in the reader's own zone and in their calendar. */

import { h } from "../../kit/dom.js";
import { language } from "../../kit/i18n.js";
import { toast } from "../../kit/toast.js";
import { explain, requestFile } from "../../net/api.js";
import { mainIdentity } from "../../state/selectors.js";

// So long after it has begun, it is no longer the next.
const EVENING_MS = 3 * 3_600_000;
const DOWNLOAD_MS = 60_000;

/**
 * In words, if one is to come.
 * @param {import("../../protocol.js").RoomMessage} room
 */
export function nextEvening({ next_at }) {
  const date = new Date(next_at ?? 0);
  if (date.getTime() + EVENING_MS < Date.now()) return null;
  return date.toLocaleString(language, {
    weekday: "long",
    day: "numeric",
    month: "long",
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/**
 * A plain link could not carry the token that a shut door asks for.
 * @param {import("../../state/room-state.js").RoomState} state
 */
export function addToCalendar(state) {
  requestFile(`rooms/${state.code}/next.ics`, mainIdentity(state)?.token).then(
    (file) => {
      const href = URL.createObjectURL(file);
      h("a", { href, download: "next.ics" }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
    },
    (refusal) => toast(explain(refusal)),
  );
}

/**
 * As a `datetime-local` field holds it.
 * @param {string} moment ISO 8601
 */
export function asLocal(moment) {
  const date = new Date(moment);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, "2000-01-01T00:00".length);
}
