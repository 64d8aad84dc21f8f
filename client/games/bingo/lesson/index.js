/** The three things that a beginner needs. */

import { loadStyle } from "../../../kit/assets.js";
import { h } from "../../../kit/dom.js";
import { Grid } from "../../../kit/grid.js";
import { loadTexts, t } from "../../../kit/i18n.js";
import { feltPicture, label } from "../../../kit/lesson.js";
import { drawBall } from "../caller.js";
import { squaresOf } from "../ticket.js";

await Promise.all([loadTexts("games/bingo/lesson"), loadStyle("games/bingo/lesson/style.css")]);

const TICKET = [
  [4, null, 21, null, 42, null, 63, null, 85],
  [null, 12, 27, 35, null, 56, null, 74, null],
  [9, 18, null, null, 48, null, 69, null, 90],
];

/**
 * @param {Element} above
 * @param {(number | null)[]} marked
 */
function picture(above, marked) {
  const grid = new Grid(t("bingo.ticket"), () => {});
  grid.draw(squaresOf(TICKET, marked.map(Number), false));
  return feltPicture([above], [h("div", { class: "bingo-ticket" }, grid.node)]);
}

/** @param {import("../types.js").BingoOptions} options */
export function lesson({ auto_mark }) {
  /** @param {string} prize */
  const button = (prize) => label(t(`bingo.${prize}`));
  return [
    {
      text: t(`bingo.lesson.${auto_mark ? "auto" : "mark"}`),
      picture: () => picture(drawBall(42), [42]),
    },
    { text: t("bingo.lesson.line"), picture: () => picture(button("line"), [42, ...TICKET[1]]) },
    { text: t("bingo.lesson.house"), picture: () => picture(button("house"), TICKET.flat()) },
  ];
}
