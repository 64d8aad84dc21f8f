/** The three things that a beginner needs. */

import { loadTexts, t } from "../../../kit/i18n.js";
import { feltPicture, inSteps, label, shown } from "../../../kit/lesson.js";
import { tileArt } from "../../../kit/tile.js";

await loadTexts("games/dominoes/lesson");

/** @param {string} tiles as in "25 56" */
const halvesOf = (tiles) => tiles.split(" ").map((tile) => [...tile].map(Number));

const line = () => halvesOf("26 64 45").map((tile) => shown(tileArt(tile, { lying: true })));

/** @param {string} tiles those that match an end of the line are ringed */
const hand = (tiles) =>
  halvesOf(tiles).map((tile) => shown(tileArt(tile), tile.includes(2) || tile.includes(5)));

/** @type {import("../../contract.js").Lesson<import("../types.js").Types>["lesson"]} */
export function lesson({ draw }) {
  const stuck = draw ? "draw" : "pass";
  const pictures = {
    match: () => feltPicture(line(), hand("12 36 35 04")),
    [stuck]: () => feltPicture(line(), [...hand("13 04"), label(t(`dominoes.${stuck}`))]),
    score: () => feltPicture(hand("13 04 36"), [label("4 + 4 + 9 = 17")]),
  };
  return inSteps(pictures, (step) => t(`dominoes.lesson.${step}`));
}
