/** Still pictures of a dice game's board, for "How to play". A square is 100 units wide. */

import { h, svg } from "../dom.js";
import { drawPips } from "../pips.js";

/** @typedef {import("./pawn.js").Spot} Spot */

const INK = "#2e2317";

/**
 * The part of a board that lies below and to the right of `x` and `y`.
 * @param {{x: number, y: number, width: number}} part it is three quarters as high
 * @param {Element[]} drawn
 */
export function closeUp({ x, y, width }, ...drawn) {
  const box = { x, y, width, height: width * 0.75 };
  const frame = { viewBox: Object.values(box).join(" "), width: "100%", height: "100%" };
  const wood = svg("rect", { ...box, fill: "var(--wood)" });
  return h("div", { class: "dice-table" }, svg("svg", frame, wood, ...drawn));
}

/**
 * @param {number} value
 * @param {Spot} spot
 */
export function stillDie(value, { x, y, scale = 1 }) {
  const transform = `translate(${x} ${y}) rotate(-10) scale(${scale}) translate(-50 -50)`;
  const face = { width: 100, height: 100, rx: 18, fill: "#fff", stroke: INK, "stroke-width": 4 };
  return svg("g", { transform, fill: INK }, svg("rect", face), drawPips(value));
}

/**
 * An arrow through the spots.
 * @param {Spot[]} spots
 * @param {number} [width]
 */
export function arrow(spots, width = 9) {
  const [from, tip] = spots.slice(-2);
  const angle = Math.atan2(tip.y - from.y, tip.x - from.x);
  const [left, right] = [-0.65, 0.65].map((turn) => ({
    x: tip.x - 3 * width * Math.cos(angle + turn),
    y: tip.y - 3 * width * Math.sin(angle + turn),
  }));
  const d = [spots, [left, tip, right]]
    .map((line) => `M${line.map(({ x, y }) => `${x} ${y}`).join("L")}`)
    .join("");
  return svg(
    "g",
    { fill: "none", "stroke-linecap": "round", "stroke-linejoin": "round" },
    svg("path", { d, stroke: "#fff", "stroke-width": 2 * width }),
    svg("path", { d, stroke: INK, "stroke-width": width }),
  );
}

/**
 * An arrow that hops from each spot to the next, so that the squares can be counted.
 * @param {Spot[]} spots in a row
 */
export function hops(spots) {
  const arcs = spots.slice(1).flatMap((to, index) => {
    const from = spots[index];
    return [0, 1, 2, 3, 4, 5, 6, 7, 8].map((eighth) => ({
      x: from.x + ((to.x - from.x) * eighth) / 8,
      y: from.y + 14 - 1.9 * eighth * (8 - eighth),
    }));
  });
  return arrow(arcs, 7);
}
