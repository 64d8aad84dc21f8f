/** A double tap is one tap: its second half must not press whatever has just come under it. */

// Safari does not count taps in `detail`, so touches are judged by time and place.
const REPEAT_MS = 350;
const REPEAT_PIXELS = 24;

export function guardAgainstDoubleTaps() {
  let byTouch = false;
  /** @type {MouseEvent | undefined} */
  let last;
  /** @type {Element | undefined} */
  let pressed;

  /** @param {MouseEvent} click */
  function repeatsLast(click) {
    if (click.detail > 1) return true;
    if (!byTouch || !last || click.timeStamp - last.timeStamp > REPEAT_MS) return false;
    return Math.hypot(click.x - last.x, click.y - last.y) < REPEAT_PIXELS;
  }

  /** @param {MouseEvent} click */
  function judge(click) {
    const { target } = click;
    if (click.detail === 0 || !(target instanceof Element)) return;
    const control = target.closest("label") ?? target.closest("button, a, summary") ?? target;
    if (repeatsLast(click) && control !== pressed) {
      click.preventDefault();
      click.stopPropagation();
    } else pressed = control;
    last = click;
  }

  /** @param {PointerEvent} event */
  function notePointer(event) {
    byTouch = event.pointerType === "touch";
  }

  addEventListener("pointerdown", notePointer, true);
  addEventListener("click", judge, true);
}
