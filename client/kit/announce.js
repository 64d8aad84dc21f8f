/** Speaks to screen readers. */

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

/** Where to put something that must be noticed: a modal dialog makes all else inert. */
export function topLayer() {
  return [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
}
