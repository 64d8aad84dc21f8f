/** The end of a round of UNO: what stood out, and the hands that were scored. */

import { loadStyle } from "../../../kit/assets.js";
import { h } from "../../../kit/dom.js";
import { largest, mostOften } from "../../../kit/highlights.js";
import { loadTexts, t } from "../../../kit/i18n.js";
import { inPoints } from "../../../kit/plates.js";
import { cardArt, cardName, partsOf, sorted } from "../cards.js";
import { scoredHands } from "./hands.js";

/** @typedef {Required<import("../../contract.js").Ending<import("../types.js").Types>>} Ending */

await Promise.all([loadTexts("games/uno/ending"), loadStyle("games/uno/ending/style.css")]);

/** @type {Ending["highlights"]} */
export function highlights(events, scene) {
  const draws = events.filter((event) => event.type === "drew");
  const draw = largest(draws, ({ count }) => count);
  const lines = [];
  if (draw && draw.count > 2) {
    const cards = t("uno.cards", { count: draw.count });
    lines.push(t("uno.biggest_draw", { name: scene.name(draw.seat), cards }));
  }
  const plays = events.filter((event) => event.type === "played");
  const catchers = events.flatMap((event) => (event.type === "caught" ? event.seat : []));
  const wildPlayers = plays.filter(({ card }) => !partsOf(card).colour).map(({ seat }) => seat);
  const drawers = draws.flatMap(({ seat, count }) => Array(count).fill(seat));
  const feats = {
    catches: mostOften(catchers, scene),
    wilds: mostOften(wildPlayers, scene, 2),
    drawn: mostOften(drawers, scene, 2),
  };
  for (const [feat, who] of Object.entries(feats)) if (who) lines.push(t(`uno.most.${feat}`, who));
  return lines;
}

/**
 * Worked out here, like the Fair play check, so that the sum is a check on the server's score.
 * @param {string} card
 */
function worthOf(card) {
  const { colour, face } = partsOf(card);
  if (!colour) return 50;
  return face.length === 1 ? Number(face) : 20;
}

/** @param {string} card */
function drawScoredCard(card) {
  const count = worthOf(card);
  const label = `${cardName(card)}: ${inPoints(count)}`;
  return h("span", { role: "img", "aria-label": label }, cardArt(card), count);
}

/** @type {Ending["scored"]} */
export function scored(events, { view }) {
  return scoredHands(events, view).map(({ seat, cards }) => ({
    seat,
    points: cards.reduce((sum, card) => sum + worthOf(card), 0),
    hand: h("div", { class: "uno-scored" }, ...sorted(cards).map(drawScoredCard)),
  }));
}
