/** The steps of "How to play", and their pictures of pieces on the felt. */

import { loadStyle } from "./assets.js";
import { h } from "./dom.js";

await loadStyle("kit/styles/lesson.css");

/**
 * @param {Record<string, () => Element>} pictures by step, in order
 * @param {(step: string) => string} textOf
 */
export function inSteps(pictures, textOf) {
  return Object.entries(pictures).map(([step, picture]) => ({ text: textOf(step), picture }));
}

/**
 * @param {Element} piece
 * @param {boolean} [isRinged] as what can be played is, in a hand
 */
export function shown(piece, isRinged = false) {
  return h("div", { class: "kit-shown", "data-ringed": isRinged }, piece);
}

/** @param {string} text a few characters, such as a button's or a score */
export function label(text) {
  return h("b", { dir: "auto" }, text);
}

/** @param {Element[][]} rows of pieces that are `shown`, and labels */
export function feltPicture(...rows) {
  const lines = rows.map((row) => h("div", {}, ...row));
  return h("div", { class: "kit-lesson", dir: "ltr" }, ...lines);
}
