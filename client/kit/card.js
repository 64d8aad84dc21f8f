/** A card for any game's faces, 60 units by 88. It is as wide as whatever holds it. */

import { svg } from "./dom.js";

/**
 * @param {[across: number, down: number]} corner how much of the top left names it, in widths
 * @returns {import("./hand.js").Shape}
 */
export function cardShape(corner) {
  return { height: 88 / 60, corner, largest: 104 };
}

/**
 * Its field takes the colour `--suit`.
 * @param {string} kind a class
 * @param {SVGElement[]} art
 */
export function drawCard(kind, ...art) {
  return svg(
    "svg",
    { class: `kit-card ${kind}`, viewBox: "0 0 60 88", "aria-hidden": "true" },
    svg("rect", { class: "paper", width: 60, height: 88, rx: 6 }),
    svg("rect", { class: "field", x: 2.5, y: 2.5, width: 55, height: 83, rx: 4 }),
    ...art,
  );
}

export function cardBack() {
  const lozenges = "M30 24L44 44L30 64L16 44ZM30 35L36 44L30 53L24 44Z";
  return drawCard("kit-back", svg("path", { class: "inlay", d: `M7 7H53V81H7Z${lozenges}` }));
}
