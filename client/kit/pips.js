/** The spots on a die or on half of a domino. */

import { svg } from "./dom.js";

/** Each number's spots on a three by three grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * The outline of one path, for a square of 100 units.
 * @param {number} value from 0 to 6
 */
export function pipsOf(value) {
  const r = value === 1 ? 13 : 10;
  const spots = PIPS[value].map((pip) => {
    const [x, y] = [26 + 24 * (pip % 3), 26 + 24 * Math.floor(pip / 3)];
    return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
  });
  return spots.join("");
}

/**
 * @param {number} value from 0 to 6
 * @param {string} [transform]
 */
export function drawPips(value, transform) {
  return svg("path", { class: "kit-pips", "data-pips": value, d: pipsOf(value), transform });
}
