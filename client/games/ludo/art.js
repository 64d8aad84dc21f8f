/** Draws the cross-shaped board. */

import { STAR } from "../../kit/dice/table.js";
import { svg } from "../../kit/dom.js";
import { COLOURS, SHAPES } from "../../kit/marks.js";
import { COLUMN, LEG, NESTS, SIDE, turned } from "./geometry.js";

/** @typedef {import("../../kit/dice/pawn.js").Spot} Spot */

const MIDDLE = SIDE / 2;
const ARROW = "M0 24V-22M-19 -4L0 -24L19 -4";

/**
 * @param {Spot} centre
 * @param {string} kind
 */
function drawCell({ x, y }, kind) {
  return svg("rect", { class: `ludo-cell ${kind}`, x: x - 50, y: y - 50, width: 100, height: 100 });
}

/**
 * @param {string} kind
 * @param {string} d
 * @param {Spot} spot
 */
export function drawSign(kind, d, { x, y, scale = 1 }) {
  return svg("path", { class: kind, d, transform: `translate(${x} ${y}) scale(${scale})` });
}

/**
 * One colour's yard, its leg of the track, its column and its home.
 * @param {number} quarter which colour
 * @param {number} corner where it lies on this screen
 * @param {number[]} safe squares of the track
 */
export function drawQuarter(quarter, corner, safe) {
  const colour = COLOURS[quarter];
  const isSafe = (/** @type {Spot} */ spot) =>
    safe.includes(quarter * LEG.length + LEG.indexOf(spot));
  const [start, ...track] = LEG;
  const turning = svg(
    "g",
    { transform: `rotate(${corner * 90} ${MIDDLE} ${MIDDLE})` },
    svg("rect", { class: "ludo-yard", y: 900, width: 600, height: 600 }),
    svg("rect", { class: "ludo-lawn", x: 70, y: 970, width: 460, height: 460, rx: 90 }),
    ...NESTS.map(({ x, y }) => svg("circle", { class: "ludo-nest", cx: x, cy: y, r: 80 })),
    ...track.map((spot) => drawCell(spot, isSafe(spot) ? "ludo-safe" : "")),
    ...[start, ...COLUMN].map((spot) => drawCell(spot, "ludo-own")),
    drawSign("ludo-arrow", ARROW, COLUMN[0]),
    drawSign("ludo-arrow", ARROW, LEG[0]),
    svg("path", { class: "ludo-home", d: `M600 900L${MIDDLE} ${MIDDLE}L900 900Z` }),
  );
  // Signs with a top and a bottom stay upright, however the board is turned.
  const stars = track
    .filter(isSafe)
    .map((spot) => drawSign("ludo-star", STAR, turned({ ...spot, scale: 1.2 }, corner)));
  const emblem = turned({ x: 300, y: 1200, scale: 4 }, corner);
  return svg(
    "g",
    { class: "ludo-quarter", "data-colour": colour },
    turning,
    ...stars,
    drawSign("ludo-emblem", SHAPES[colour], emblem),
  );
}
