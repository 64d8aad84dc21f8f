/** The turn timer. It counts from when the state arrived, so the device's clock has no say. */

import { useLayoutEffect } from "preact/hooks";
import { announce } from "../../kit/announce.js";
import { language, lengthOfTime, t } from "../../kit/i18n.js";
import { isOnline, roomOf } from "../../state/selectors.js";
import { useChange, useRedraw } from "../../ui/hooks.js";

/** @import { Timer } from "../../protocol.js" */

const WARNING_SECONDS = 5;
const UNITS = { second: 1, minute: 60, hour: 3600, day: 86_400 };
const LARGEST_SHOWN = { second: 180, minute: 99, hour: 48, day: Number.POSITIVE_INFINITY };

/** @type {WeakMap<Timer, number>} so that every dial agrees, however late it appears */
const ends = new WeakMap();

/** @param {{ state: import("../../state/room-state.js").RoomState, warns?: boolean }} props */
export function Countdown({ state, warns }) {
  const timer = isOnline(state) && !roomOf(state)?.paused && state.step?.state.timer;
  return timer ? <Dial timer={timer} warns={warns} /> : null;
}

/** @param {{ timer: Timer, warns?: boolean }} props */
function Dial({ timer, warns }) {
  const end = ends.get(timer) ?? performance.now() + timer.left_ms;
  ends.set(timer, end);
  const left = Math.max(0, end - performance.now());
  const count = Math.ceil(left / 1000);
  const redraw = useRedraw();
  useLayoutEffect(() => {
    const next = left > 0 ? setTimeout(redraw, Math.ceil(left % 1000) || 1000) : undefined;
    return () => clearTimeout(next);
  });
  const isUrgent = count <= WARNING_SECONDS;
  useChange(isUrgent, () => isUrgent && warns && announce(t("timer.left", { count })));

  const units = /** @type {(keyof typeof UNITS)[]} */ (Object.keys(UNITS));
  const unit = units.find((one) => count / UNITS[one] <= LARGEST_SHOWN[one]) ?? "day";
  const number = Math.ceil(count / UNITS[unit]);
  const inSeconds = unit === "second";
  return (
    <span
      class={isUrgent ? "countdown urgent" : "countdown"}
      role="timer"
      aria-label={
        inSeconds ? t("timer.left", { count }) : t("timer.longLeft", { time: lengthOfTime(count) })
      }
      style={{ "--left": Math.min(1, (count * 1000) / timer.total_ms).toFixed(2) }}
    >
      {number}
      {!inSeconds && <small>{signOf(unit, number)}</small>}
    </span>
  );
}

/**
 * @param {string} unit
 * @param {number} count
 */
function signOf(unit, count) {
  const format = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "narrow" });
  return format.formatToParts(count).find(({ type }) => type === "unit")?.value;
}
