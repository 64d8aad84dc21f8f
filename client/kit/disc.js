/** A round counter, as wide as whatever holds it. */

import { svg } from "./dom.js";
import { SHAPES } from "./marks.js";

/**
 * It bears its colour's shape. With a sign, the shape moves to the rim.
 * @param {import("./marks.js").Colour | null} colour null for one that is nobody's
 * @param {string | null} [sign] a character or two
 */
export function drawDisc(colour, sign) {
  const transform = sign ? "translate(0 29) scale(0.9)" : "scale(1.8)";
  return svg(
    "svg",
    { class: "kit-disc", viewBox: "-50 -50 100 100", "data-colour": colour, "aria-hidden": "true" },
    svg("circle", { class: "rim", r: 47 }),
    !sign && svg("circle", { class: "groove", r: 33 }),
    svg("path", { class: "shine", d: "M-37 -15A40 40 0 0 1 -8 -39" }),
    colour && svg("path", { class: "inlay", d: SHAPES[colour], transform }),
    sign && svg("text", { class: "inlay", y: colour ? 12 : 17 }, sign),
  );
}
