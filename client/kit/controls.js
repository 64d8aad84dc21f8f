/** What every control on a board shares: one press is one move, and arrow keys move the focus. */

import { setAttribute } from "./dom.js";

/**
 * Listeners for a control that must act once per press. The answer to the first half of a double
 * click can come before the second, which would then play the next move too. So can a held key.
 * @param {(event: MouseEvent) => unknown} act
 */
export function singlePress(act) {
  return {
    onclick: (/** @type {MouseEvent} */ event) => event.detail === 2 || act(event),
    onkeydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    },
  };
}

/**
 * Not `disabled`, which would drop the focus between one turn and the next. The control still
 * takes taps, so that a board can say why not.
 * @param {Element} control
 * @param {boolean} enabled
 */
export function enable(control, enabled) {
  setAttribute(control, "aria-disabled", String(!enabled));
}

/** @type {Record<string, [x: number, y: number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The button that lies most nearly in that direction.
 * @param {HTMLButtonElement[]} buttons
 * @param {HTMLButtonElement} from
 * @param {[x: number, y: number]} direction
 */
function neighbour(buttons, from, [x, y]) {
  const origin = from.getBoundingClientRect();
  const ahead = buttons.flatMap((button) => {
    const { left, top } = button.getBoundingClientRect();
    const [across, down] = [left - origin.left, top - origin.top];
    const [along, aside] = [across * x + down * y, Math.abs(across * y + down * x)];
    return along > 1 ? { button, cost: along + 20 * aside } : [];
  });
  return ahead.sort((one, other) => one.cost - other.cost)[0]?.button;
}

/**
 * Makes the buttons in `group` one stop for the Tab key. Arrow keys go through them in order and
 * round again, or with `byPlace` to whichever lies in that direction.
 * @param {HTMLElement} group
 * @param {{byPlace?: boolean}} [how]
 * @returns {() => void} call it after a change, so that Tab leads to the first that is enabled
 */
export function rove(group, { byPlace = false } = {}) {
  const all = () => [...group.querySelectorAll("button")];

  /** @param {EventTarget | null | undefined} stop */
  function stopAt(stop) {
    for (const button of all()) setAttribute(button, "tabindex", button === stop ? 0 : -1);
  }

  /** @param {KeyboardEvent} event */
  function destinationOf({ key, target }) {
    const [buttons, from] = [all(), /** @type {HTMLButtonElement} */ (target)];
    if (key === "Home" || key === "End") return buttons.at(key === "Home" ? 0 : -1);
    if (!(key in ARROWS)) return undefined;
    if (byPlace) return neighbour(buttons, from, ARROWS[key]) ?? from;
    const [x, y] = ARROWS[key];
    const step = y || (getComputedStyle(group).direction === "rtl" ? -x : x);
    return buttons.at((buttons.indexOf(from) + step) % buttons.length);
  }

  group.addEventListener("focusin", ({ target }) => stopAt(target));
  group.addEventListener("keydown", (event) => {
    const destination = !event.altKey && !event.metaKey && destinationOf(event);
    if (!destination) return;
    event.preventDefault();
    destination.focus();
  });
  return () => {
    if (group.contains(document.activeElement)) return;
    stopAt(group.querySelector('button[aria-disabled="false"]') ?? all()[0]);
  };
}
