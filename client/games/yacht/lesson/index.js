/** The three things that a beginner needs. */

import { loadStyle } from "../../../kit/assets.js";
import { h } from "../../../kit/dom.js";
import { loadTexts, t } from "../../../kit/i18n.js";
import { dieArt } from "../../../kit/tray.js";
import { boxName } from "../words.js";

await Promise.all([loadTexts("games/yacht/lesson"), loadStyle("games/yacht/lesson/style.css")]);

/**
 * @param {number[]} dice
 * @param {number[]} kept
 * @param {string} caption
 */
function picture(dice, kept, caption) {
  const row = dice.map((die, place) =>
    h("div", { "data-kept": kept.includes(place) }, dieArt(die)),
  );
  return h("div", { class: "yacht-lesson" }, h("div", {}, ...row), h("b", {}, caption));
}

export function lesson() {
  const pictures = {
    keep: () => picture([5, 2, 5, 1, 5], [0, 2, 4], t("yacht.again", { count: 2 })),
    fill: () => picture([5, 3, 5, 3, 5], [], `${boxName("full_house")}: 25`),
    win: () => picture([6, 6, 6, 6, 6], [], `${boxName("yacht")}: 50`),
  };
  return Object.entries(pictures).map(([step, picture]) => ({
    text: t(`yacht.lesson.${step}`),
    picture,
  }));
}
