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
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions & {duration: number}} timing
 * @param {AbortSignal} signal
 */
export async function play(element, keyframes, timing, signal) {
  if (signal.aborted || prefersStill()) return;
  const animation = element.animate(keyframes, timing);
  await pause(timing.duration + (timing.delay ?? 0), signal);
  animation.cancel();
}
