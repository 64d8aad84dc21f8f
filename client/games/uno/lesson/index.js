/** The three things that a beginner needs. */

import { cardBack } from "../../../kit/card.js";
import { loadTexts, t } from "../../../kit/i18n.js";
import { feltPicture, inSteps, label, shown } from "../../../kit/lesson.js";
import { cardArt } from "../cards.js";

await loadTexts("games/uno/lesson");

const FITTING = ["red-2", "blue-5", "wild"];

/** @param {string[]} cards */
const hand = (...cards) => cards.map((card) => shown(cardArt(card), FITTING.includes(card)));

/** @param {boolean} mustDraw */
const piles = (mustDraw) => [shown(cardBack(), mustDraw), shown(cardArt("red-5"))];

export function lesson() {
  const pictures = {
    match: () => feltPicture(piles(false), hand("red-2", "green-8", "blue-5", "wild")),
    draw: () => feltPicture(piles(true), hand("yellow-1", "green-8", "blue-3")),
    call: () => feltPicture([label(t("uno.call"))], hand("red-2", "green-8")),
  };
  return inSteps(pictures, (step) => t(`uno.lesson.${step}`));
}
