/** Small round signs for the corner of a face. They are decoration: words say the same elsewhere. */

import { svg } from "./dom.js";

export const SIGNS = {
  /** A chequered flag. */
  near: {
    ground: "#ffcf4a",
    d: "M-6 -6H6V3H-4.5V7H-6ZM-4.5 -2.5V0H-1.3V-2.5ZM-1.3 -5V-2.5H1.8V-5ZM1.8 -2.5V0H5V-2.5ZM-1.3 0V2H1.8V0Z",
  },
  /** A crescent moon. */
  away: { ground: "#fffaf0", d: "M0 -6.3A6.3 6.3 0 1 0 6 2A5.4 5.4 0 0 1 0 -6.3Z" },
};

/**
 * 10 units in radius before it is scaled.
 * @param {keyof typeof SIGNS} kind `near` is for someone who is about to win
 * @param {{x?: number, y?: number, scale?: number}} [spot]
 */
export function drawBadge(kind, { x = 0, y = 0, scale = 1 } = {}) {
  const { ground, d } = SIGNS[kind];
  return svg(
    "g",
    { "data-badge": kind, transform: `translate(${x} ${y}) scale(${scale})` },
    svg("circle", { r: 10, fill: ground, stroke: "#2e2317" }),
    svg("path", { d, fill: "#2e2317", "fill-rule": "evenodd" }),
  );
}
