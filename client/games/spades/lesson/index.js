/** The three things that a beginner needs. */

import { cardArt } from "../../../kit/deck.js";
import { loadTexts, t } from "../../../kit/i18n.js";
import { feltPicture, inSteps, label, shown } from "../../../kit/lesson.js";

await loadTexts("games/spades/lesson");

/**
 * @param {string} cards
 * @param {string} [ringed]
 */
const row = (cards, ringed = "") =>
  cards.split(" ").map((card) => shown(cardArt(card), ringed.includes(card)));

export function lesson() {
  const bid = () => [label(t("spades.make_bid", { count: 3 }))];
  const pictures = {
    follow: () => feltPicture(row("H9"), row("S5 H4 HK C8", "H4 HK")),
    trumps: () => feltPicture(row("H9 HK H3 H7", "HK"), row("H9 HK S2 HA", "S2")),
    bid: () => feltPicture(row("SA SK HA C4", "SA SK HA"), bid()),
  };
  return inSteps(pictures, (step) => t(`spades.lesson.${step}`));
}
