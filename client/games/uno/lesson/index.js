/** The three things that a beginner needs. */

import { loadStyle } from "../../../kit/assets.js";
import { cardBack } from "../../../kit/card.js";
import { h } from "../../../kit/dom.js";
import { loadTexts, t } from "../../../kit/i18n.js";
import { cardArt } from "../cards.js";

await Promise.all([loadTexts("games/uno/lesson"), loadStyle("games/uno/lesson/style.css")]);

/**
 * @param {Element} above
 * @param {string[]} hand
 * @param {string[]} fitting
 */
function picture(above, hand, fitting) {
  const cards = hand.map((card) =>
    h("div", { "data-fits": fitting.includes(card) }, cardArt(card)),
  );
  return h("div", { class: "uno-lesson", dir: "ltr" }, above, h("div", {}, ...cards));
}

/** @param {boolean} mustDraw */
function piles(mustDraw) {
  const pile = h("div", { "data-fits": mustDraw }, cardBack());
  return h("div", {}, pile, h("div", {}, cardArt("red-5")));
}

export function lesson() {
  const fitting = ["red-2", "blue-5", "wild"];
  const pictures = {
    match: () => picture(piles(false), ["red-2", "green-8", "blue-5", "wild"], fitting),
    draw: () => picture(piles(true), ["yellow-1", "green-8", "blue-3"], []),
    call: () => picture(h("b", { dir: "auto" }, t("uno.call")), ["red-2", "green-8"], fitting),
  };
  return Object.entries(pictures).map(([step, picture]) => ({
    text: t(`uno.lesson.${step}`),
    picture,
  }));
}
