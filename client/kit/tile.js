/** A domino, 100 units by 200. It is as wide as whatever holds it. */

import { svg } from "./dom.js";
import { loadTexts, t } from "./i18n.js";
import { drawPips } from "./pips.js";

await loadTexts("kit");

/** @type {import("./hand.js").Shape} */
export const TILE = { height: 2, corner: [1.1, 2.1], largest: 68 };

/** @param {number[]} tile */
export function tileName([one, other]) {
  return t(one === other ? "kit.tile.double" : "kit.tile", { one, other });
}

/**
 * @param {string} kind a class
 * @param {boolean} lying
 * @param {SVGElement[]} art as it stands upright
 */
function blank(kind, lying, ...art) {
  const viewBox = lying ? "0 0 200 100" : "0 0 100 200";
  return svg(
    "svg",
    { class: `kit-tile ${kind}`, viewBox, "aria-hidden": "true" },
    svg(
      "g",
      { transform: lying && "translate(0 100) rotate(-90)" },
      svg("rect", { x: 1.5, y: 1.5, width: 97, height: 197, rx: 13 }),
      ...art,
    ),
  );
}

/**
 * @param {number[]} tile its first half is on top, or on the left if it is `lying`
 * @param {{lying?: boolean}} [how]
 */
export function tileArt([first, second], { lying = false } = {}) {
  return blank(
    "",
    lying,
    svg("path", { class: "bar", d: "M14 100H86" }),
    svg("circle", { class: "pin", cx: 50, cy: 100, r: 5 }),
    drawPips(first),
    drawPips(second, "translate(0 100)"),
  );
}

export function tileBack() {
  return blank("kit-back", false, svg("path", { class: "bar", d: "M50 66L72 100L50 134L28 100Z" }));
}
