/** Keeps a tap from landing on something other than what it was aimed at. */

import { useRef } from "preact/hooks";
import { useChange } from "./hooks.js";

// About as long as it takes to notice a change, and hold back a finger that is on its way.
const NUMB_MS = 500;
const SLACK_PIXELS = 4;
// A board counts as one control, so that what moves on it can still be raced for.
const CONTROLS = ":is(button, a, select, summary, label):not(.stage *), .stage";

function survey() {
  return new Map(
    [...document.querySelectorAll(CONTROLS)].map((control) => {
      const words = control.matches("button") ? control.textContent : "";
      return [control, { box: control.getBoundingClientRect(), words }];
    }),
  );
}

/**
 * When `cause` changes, each control that appears, moves or is relabelled takes no tap for a moment.
 * @param {unknown} cause something that can change while its reader does nothing
 */
export function useSteady(cause) {
  const last = useRef(cause);
  // Nobody aims at a page that is still empty.
  const isAimedAt = () => document.querySelector("[data-screen], .page button");
  const before = last.current !== cause && isAimedAt() && survey();
  last.current = cause;
  useChange(cause, () => {
    if (!before) return;
    for (const [control, { box, words }] of survey()) {
      const old = before.get(control);
      const moved = old && Math.hypot(box.x - old.box.x, box.y - old.box.y) > SLACK_PIXELS;
      const isNew = old?.words !== words && !control.matches(".stage");
      if (moved || isNew) control.animate({ pointerEvents: ["none", "none"] }, NUMB_MS);
    }
  });
}
