/** What a beginner needs to know of Snakes & Ladders. */

import { drawPawn } from "../../../kit/dice/pawn.js";
import { arrow, closeUp, hops, stillDie } from "../../../kit/dice/picture.js";
import { loadTexts, t } from "../../../kit/i18n.js";
import { drawBoard } from "../art.js";
import { anchorOf } from "../geometry.js";

await loadTexts("games/snakes/lesson");

const FOOT = { x: 0, y: 700, width: 400 };
const TOP = { x: 0, y: 0, width: 400 };

/**
 * @param {typeof FOOT} corner
 * @param {number[]} squares where the pawn stands, and then each step
 */
function drawRoll(corner, squares) {
  const spots = squares.map(anchorOf);
  const die = stillDie(squares.length - 1, { x: 200, y: corner === FOOT ? 810 : 200 });
  return closeUp(corner, ...drawBoard({}), hops(spots), drawPawn("red", spots[0]), die);
}

function drawJumps() {
  return closeUp(
    FOOT,
    ...drawBoard({ 1: 21, 24: 4 }),
    arrow([930, 770].map((y) => ({ x: 172, y }))),
    arrow([770, 930].map((y) => ({ x: 272, y }))),
    drawPawn("red", { ...anchorOf(1), y: 950 }),
  );
}

/** @type {import("../../contract.js").Lesson<import("../types.js").Types>["lesson"]} */
export function lesson({ six_to_start, finish }) {
  return [
    {
      text: six_to_start ? t("snakes.lesson.roll_six") : t("snakes.lesson.roll"),
      picture: () => drawRoll(FOOT, [1, 2, 3, 4]),
    },
    { text: t("snakes.lesson.jumps"), picture: drawJumps },
    {
      text: finish === "reach" ? t("snakes.lesson.reach") : t("snakes.lesson.exact"),
      picture: () => drawRoll(TOP, [98, 99, 100]),
    },
  ];
}
