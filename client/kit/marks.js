/** The four colours and their shapes: colour is never the only signal. */

import { svg } from "./dom.js";

/** @typedef {"red" | "green" | "yellow" | "blue"} Colour */

/** @type {Colour[]} */
export const COLOURS = ["red", "green", "yellow", "blue"];

/**
 * A circle, a triangle, a diamond and a square, each within 10 units of the origin.
 * @type {Record<Colour, string>}
 */
export const SHAPES = {
  red: "M-8 0a8 8 0 1 0 16 0a8 8 0 1 0 -16 0Z",
  green: "M0 -9.5L9.5 7H-9.5Z",
  yellow: "M0 -10L8.5 0L0 10L-8.5 0Z",
  blue: "M-7 -7H7V7H-7Z",
};

/**
 * A colour's shape as a small decorative icon, one em wide.
 * @param {Colour} colour
 */
export function mark(colour) {
  return svg(
    "svg",
    { class: "mark", viewBox: "-11 -11 22 22", width: "1em", height: "1em", "aria-hidden": "true" },
    svg("path", { d: SHAPES[colour], fill: `var(--${colour})`, stroke: `var(--${colour}-deep)` }),
  );
}
