/** A reaction, rising from its sender's place. Boards mark each with `data-seat-place`. */

import { topLayer } from "./announce.js";
import { h } from "./dom.js";

const FLOAT_MS = 2600;
// The bubble's reach from its middle, in pixels.
const REACH = 44;

/** @param {number | null} seat */
function placeOfSeat(seat) {
  const marked = [...document.querySelectorAll(`[data-seat-place="${seat}"]`)];
  const shown = marked.filter((place) => getComputedStyle(place).visibility === "visible");
  // The last, so that a place on the board comes before one in the row above it.
  return shown
    .map((place) => place.getBoundingClientRect())
    .findLast(({ width, top, bottom }) => width > 0 && bottom > 0 && top < innerHeight);
}

/**
 * @param {{ id: number, name: string, text: string }} line
 * @param {number | null} seat null for someone with no place on the screen
 */
export function floatReaction({ id, name, text }, seat) {
  const place = placeOfSeat(seat);
  // Spread out, so that several at once do not hide each other.
  const spread = ((id * 37) % 50) / 50 - 0.5;
  const x = place ? place.x + place.width / 2 + spread * 16 : innerWidth * (0.5 + spread / 2);
  const y = place ? place.y + place.height / 2 : innerHeight * 0.7;
  const bubble = h("p", { class: "reaction", "aria-hidden": "true" }, text, h("bdi", {}, name));
  bubble.style.left = `${Math.max(REACH, Math.min(x, innerWidth - REACH))}px`;
  bubble.style.top = `${y}px`;
  bubble.style.setProperty("--rise", `${Math.min(y - REACH, innerHeight / 5)}px`);
  topLayer().append(bubble);
  setTimeout(() => bubble.remove(), FLOAT_MS);
}
