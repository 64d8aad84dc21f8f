/** The 52 cards. Each is a suit of `SHDC` and then a rank of `23456789TJQKA`, as in "SQ". */

import { cardShape, drawCard } from "./card.js";
import { svg } from "./dom.js";
import { loadTexts, t } from "./i18n.js";

export { cardBack } from "./card.js";

await loadTexts("kit");

export const CARD = cardShape([0.46, 0.8]);

const RANKS = "23456789TJQKA";

/**
 * Each within 10 units of the origin. Black and red take turns, which is how a hand is sorted.
 * @type {Record<string, string>}
 */
const SUITS = {
  S: "M0 -10C3 -5 9 -2.5 9 2.3A4.3 4.3 0 0 1 1.2 4.8Q1.4 8 3.8 10H-3.8Q-1.4 8 -1.2 4.8A4.3 4.3 0 0 1 -9 2.3C-9 -2.5 -3 -5 0 -10Z",
  H: "M0 9.5C-3 4.5 -9.5 1 -9.5 -4A4.9 4.9 0 0 1 0 -5.5A4.9 4.9 0 0 1 9.5 -4C9.5 1 3 4.5 0 9.5Z",
  C: "M-2.6 -1.9A4.4 4.4 0 1 1 2.6 -1.9A4.4 4.4 0 1 1 1 3.4Q1.2 8 3.8 10H-3.8Q-1.2 8 -1 3.4A4.4 4.4 0 1 1 -2.6 -1.9Z",
  D: "M0 -10Q3.5 -4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5 -8 0Q-3.5 -4.5 0 -10Z",
};

/**
 * Each court card's hair, and what it wears on its head.
 * @type {Record<string, [string, string]>}
 */
const COURT = {
  J: ["M-9 -7H9V3H-9Z", "M-11 -4Q-11 -14 1 -13Q6 -22 14 -20Q12 -14 7 -11Q11 -9 11 -4Z"],
  Q: ["M-8 -7H8Q14 6 10 14H-10Q-14 6 -8 -7Z", "M-8 -5L-10 -13L-4 -10L0 -18L4 -10L10 -13L8 -5Z"],
  K: ["M-9 -6H9V5L0 18L-9 5Z", "M-9 -4L-12 -18L-5 -12L0 -20L5 -12L12 -18L9 -4Z"],
};

/** @param {string[]} cards */
export function sortCards(cards) {
  const order = (/** @type {string} */ [suit, rank]) =>
    Object.keys(SUITS).indexOf(suit) * RANKS.length + RANKS.indexOf(rank);
  return [...cards].sort((one, other) => order(one) - order(other));
}

/** @param {string} suit */
export function suitName(suit) {
  return t(`kit.suit.${suit}`);
}

/** @param {string} card */
export function cardName([suit, rank]) {
  const word = "JQKA".includes(rank) ? t(`kit.rank.${rank}`) : rank.replace("T", "10");
  return t("kit.card", { rank: word, suit: suitName(suit) });
}

/**
 * A suit's sign for an SVG, 10 units in radius before it is scaled.
 * @param {string} suit
 * @param {{x?: number, y?: number, scale?: number}} [spot]
 */
export function drawSuit(suit, { x = 0, y = 0, scale = 1 } = {}) {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return svg("path", { d: SUITS[suit], fill: "currentcolor", transform });
}

/** @param {string} rank */
function drawCourt(rank) {
  const [hair, hat] = COURT[rank];
  return svg(
    "g",
    { transform: "translate(39 58)" },
    svg("path", { fill: "currentcolor", d: "M-17 26Q-17 10 0 9Q17 10 17 26Z" }),
    svg("path", { class: "hair", d: hair }),
    svg("circle", { class: "skin", cy: 0.5, r: 7 }),
    svg("path", { class: "features", d: "M-2.7 0v.1M2.7 0v.1M-2 3.8Q0 5.2 2 3.8" }),
    svg("path", { class: "gold", d: `${hat}M0 18l3 3.5l-3 3.5l-3 -3.5Z` }),
  );
}

/**
 * The left edge says it all, since the rest may lie under other cards.
 * @param {string} card
 */
export function cardArt([suit, rank]) {
  const squeezed = rank === "T" ? { textLength: 22, lengthAdjust: "spacingAndGlyphs" } : {};
  return drawCard(
    "HD".includes(suit) ? "kit-red-suit" : "kit-black-suit",
    svg("text", { x: 14, y: 22, ...squeezed }, rank.replace("T", "10")),
    drawSuit(suit, { x: 14, y: 35, scale: 0.85 }),
    rank in COURT ? drawCourt(rank) : drawSuit(suit, { x: 37, y: 64, scale: 1.8 }),
  );
}
