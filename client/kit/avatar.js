/** A person's face, wherever they appear. It is decoration: their name stands beside it. */

import { urlOf } from "./assets.js";
import { svg } from "./dom.js";

/** @typedef {{ face: number, bot?: boolean }} Look */

export const FACES_URL = urlOf("static/icons/faces.svg");

let asked = false;

/** Faces that are already in the page fill in once the drawings are there too. */
async function loadDrawings() {
  try {
    const text = await (await fetch(FACES_URL)).text();
    const drawings = new DOMParser().parseFromString(text, "image/svg+xml").querySelector("defs");
    if (!drawings) throw new Error("The faces did not arrive");
    // The body is emptied for each screen.
    document.head.append(svg("svg", {}, drawings));
  } catch {
    // Plain discs will do until the next face is drawn.
    asked = false;
  }
}

/** After the next paint, so that the board never waits for them. */
export function loadFaces() {
  if (!asked) requestAnimationFrame(() => setTimeout(loadDrawings));
  asked = true;
}

/**
 * A face for an SVG board, 20 units in radius before it is scaled.
 * @param {Look} person a seat or a member
 * @param {{ x?: number, y?: number, scale?: number }} [spot]
 */
export function drawFace({ face, bot }, { x = 0, y = 0, scale = 1 } = {}) {
  loadFaces();
  return svg(
    "g",
    { class: "face", transform: `translate(${x} ${y}) scale(${scale})` },
    svg("circle", { r: 19.5, fill: "#d6c4a3" }),
    svg("use", { href: `#face-${bot ? "bot" : face}` }),
  );
}
