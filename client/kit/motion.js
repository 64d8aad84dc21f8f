/** Animation that can be cut short, since the view is the truth and never waits for it. */

/**
 * Resolves at once when `signal` has aborted.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function pause(milliseconds, signal) {
  if (signal.aborted) return Promise.resolve();
  return new Promise((resolve) => {
    const finish = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", finish);
      resolve();
    };
    const timer = setTimeout(finish, milliseconds);
    signal.addEventListener("abort", finish);
  });
}

export function prefersStill() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * Plays keyframes and leaves no trace, so set the element's final style first.
 * @param {Element} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions & {duration: number}} timing
 * @param {AbortSignal} signal
 */
export async function play(element, keyframes, timing, signal) {
  if (signal.aborted || prefersStill()) return;
  const animation = element.animate(keyframes, timing);
  await pause(timing.duration + (timing.delay ?? 0), signal);
  animation.cancel();
}

/** @type {Promise<typeof import("./flourish.js") | null> | undefined} */
let flourishes;

/** Call it at each move, so that they are at hand for the first event. A game can do without. */
export function loadFlourishes() {
  if (!prefersStill()) flourishes ??= import("./flourish.js").catch(() => null);
}

/**
 * Marks a small event where `target` now is. Nothing waits for it.
 * @param {HTMLElement} table
 * @param {Element} target
 * @param {import("./flourish.js").Flourish} look
 * @param {AbortSignal} signal
 */
export function flourish(table, target, look, signal) {
  if (signal.aborted || prefersStill()) return;
  const box = target.getBoundingClientRect();
  loadFlourishes();
  flourishes?.then((module) => module?.burst(table, box, look));
}
