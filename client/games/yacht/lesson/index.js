/** The three things that a beginner needs. */

import { loadTexts, t } from "../../../kit/i18n.js";
import { feltPicture, inSteps, label, shown } from "../../../kit/lesson.js";
import { dieArt } from "../../../kit/tray.js";
import { boxName } from "../words.js";

await loadTexts("games/yacht/lesson");

/**
 * @param {number[]} dice
 * @param {number[]} kept
 * @param {string} caption
 */
function picture(dice, kept, caption) {
  const row = dice.map((die, place) => shown(dieArt(die), kept.includes(place)));
  return feltPicture(row, [label(caption)]);
}

export function lesson() {
  const pictures = {
    keep: () => picture([5, 2, 5, 1, 5], [0, 2, 4], t("yacht.again", { count: 2 })),
    fill: () => picture([5, 3, 5, 3, 5], [], `${boxName("full_house")}: 25`),
    win: () => picture([6, 6, 6, 6, 6], [], `${boxName("yacht")}: 50`),
  };
  return inSteps(pictures, (step) => t(`yacht.lesson.${step}`));
}
