/** The cards' art, names and order. Each colour carries its shape, so grey cards still differ. */

import { cardShape, drawCard } from "../../kit/card.js";
import { svg } from "../../kit/dom.js";
import { t } from "../../kit/i18n.js";
import { COLOURS, SHAPES } from "../../kit/marks.js";

/** @typedef {import("../../kit/marks.js").Colour} Colour */

export const CARD = cardShape([0.72, 0.5]);
export const SUITS = /** @type {Colour[]} */ (["red", "yellow", "green", "blue"]);
export const FACES = [..."0123456789", "skip", "reverse", "draw2"];
const ORDER = [...SUITS.flatMap((suit) => FACES.map((face) => `${suit}-${face}`)), "wild", "wild4"];

/**
 * Each face as one pen stroke about the origin, so that cards look alike on every device.
 * @type {Record<string, string>}
 */
const SIGNS = {
  0: "M-4.5 -2.5a4.5 5 0 0 1 9 0v5a4.5 5 0 0 1 -9 0z",
  1: "M-3.5 -4L1 -7.5V7.5",
  2: "M-4.3 -4C-3.5 -9 4.5 -8.5 4.2 -3.3C4 -.5 -1 3.5 -4.5 7.5H4.7",
  3: "M-4 -5.5C-1 -9 4 -7.5 4 -4Q4 -.7 -.8 -.5Q4.5 -.5 4.5 3.5C4.5 8 -2 8.7 -4.5 5.3",
  4: "M2.5 7.5V-7.5L-5.3 3.5H5.3",
  5: "M3.8 -7.5H-3L-3.8 -1C1 -3 4.5 -.5 4.5 3C4.5 8 -2 8.7 -4.4 5.6",
  6: "M2.2 -7.5Q-4.5 -4 -4.5 3a4.5 4.5 0 1 0 0 -.1",
  7: "M-4.7 -7.5H4.7L-1.5 7.5",
  8: "M0 -.7a3.5 3.4 0 1 1 .1 0a4.4 4.1 0 1 1 -.1 0",
  9: "M-2.2 7.5Q4.5 4 4.5 -3a4.5 4.5 0 1 0 0 .1",
  skip: "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0 -14 0M-5 5L5 -5",
  reverse: "M-7 -4H7M3.5 -7.5L7 -4L3.5 -.5M7 4H-7M-3.5 .5L-7 4L-3.5 7.5",
  draw2: "M-9 0h6.4M-5.8 -3.2v6.4M1.5 -3.5C2 -7.5 8.5 -7.2 8.3 -2.8C8 -.5 4 3 1.3 6.3H8.8",
  wild4: "M-9 0h6.4M-5.8 -3.2v6.4M8 6.5V-6.5L1.3 3H10.3",
};

/** @param {string} card */
export function partsOf(card) {
  const [first, face] = card.split("-");
  return face ? { colour: /** @type {Colour} */ (first), face } : { colour: null, face: first };
}

/** @param {string[]} cards */
export function sorted(cards) {
  return [...cards].sort((one, other) => ORDER.indexOf(one) - ORDER.indexOf(other));
}

/** @param {Colour} colour */
export function colourName(colour) {
  return t(`uno.colour.${colour}`);
}

/** @param {string} card */
export function faceName(card) {
  const { face } = partsOf(card);
  return face.length === 1 ? face : t(`uno.face.${face}`);
}

/** @param {string} card */
export function cardName(card) {
  const { colour } = partsOf(card);
  const face = faceName(card);
  return colour ? t("uno.card", { colour: colourName(colour), face }) : face;
}

/**
 * @param {string} place an SVG transform
 * @param {Colour} colour
 * @param {string} kind a class
 */
function shape(place, colour, kind) {
  return svg("path", { d: SHAPES[colour], transform: place, class: kind });
}

/**
 * @param {string} place
 * @param {string} face
 * @param {string} kind
 */
function sign(place, face, kind) {
  return svg("path", { d: SIGNS[face], transform: place, class: `${kind} line` });
}

/**
 * The four shapes together: the sign of a wild.
 * @param {string} place
 */
function rosette(place) {
  const spots = ["-9.5 -9.5", "9.5 -8.5", "9.5 9.5", "-9.5 9.5"];
  const petals = COLOURS.filter((colour) => SUITS.includes(colour)).map((colour, index) =>
    shape(`translate(${spots[index]}) scale(.9)`, colour, `petal uno-${colour}`),
  );
  return svg("g", { transform: place }, ...petals);
}

/**
 * The top left corner says it all, since the rest may lie under other cards.
 * @param {string} card
 * @param {Colour | null} [named] the colour that was named for a wild
 */
export function cardArt(card, named = null) {
  const { colour, face } = partsOf(card);
  if (!colour) {
    const corner = face === "wild" ? rosette("translate(16 16) scale(.58)") : null;
    return drawCard(
      `uno-card uno-${named ?? "wild"}`,
      corner ?? sign("translate(16 16) scale(1.05)", face, "index"),
      ...(named ? [shape("translate(36 16) scale(.72)", named, "index")] : []),
      svg("circle", { class: "night", cx: 30, cy: 56, r: 25 }),
      rosette("translate(30 56) scale(.9)"),
    );
  }
  // A triangle's middle is low and narrow, so its sign is smaller.
  const middle = colour === "green" ? "translate(30 61) scale(1.1)" : "translate(30 56) scale(1.3)";
  return drawCard(
    `uno-card uno-${colour}`,
    sign("translate(15 16) scale(1.05)", face, "index"),
    shape("translate(34 16) scale(.68)", colour, "index"),
    shape("translate(30 56) scale(2.6)", colour, "paper"),
    sign(middle, face, "figure"),
  );
}
