/** Speaks to screen readers. */

import { topLayer } from "./dialog.js";
import { h } from "./dom.js";

const LINES_KEPT = 20;
// A live region is only heard once it has been in the page for a moment.
const SETTLE_MS = 100;

const region = h("div", {
  class: "visually-hidden",
  "aria-live": "polite",
  "data-announcer": true,
});
let settled = Promise.resolve();

/**
 * Lines are added, never replaced, so that a quick second one does not cut off the first.
 * @param {string} text
 */
export function announce(text) {
  if (region.parentNode !== topLayer()) {
    region.replaceChildren();
    topLayer().append(region);
    settled = new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  }
  settled.then(() => {
    region.append(h("p", {}, text));
    if (region.children.length > LINES_KEPT) region.firstChild?.remove();
  });
}
