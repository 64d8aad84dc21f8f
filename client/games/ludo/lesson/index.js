/** What a beginner needs to know of Ludo. */

import { drawPawn } from "../../../kit/dice/pawn.js";
import { arrow, closeUp, hops, stillDie } from "../../../kit/dice/picture.js";
import { loadTexts, t } from "../../../kit/i18n.js";
import { COLOURS } from "../../../kit/marks.js";
import { drawArm } from "../art.js";
import { homeOf, Layout, LEG, YARD } from "../geometry.js";

await loadTexts("games/ludo/lesson");

const ARMS = [0, 1, 2, 3];
const STAR_STEP = 8;
const layout = new Layout(ARMS.length * LEG);

/** @param {boolean} hasStars */
function drawCross(hasStars) {
  const safe = hasStars ? ARMS.map((arm) => arm * LEG + STAR_STEP) : [];
  const plain = { partner: null, place: null, barred: false };
  return ARMS.map((index) =>
    drawArm(layout, { ...plain, index, turns: index, colour: COLOURS[index] }, safe),
  );
}

/**
 * Where one of red's tokens stands.
 * @param {number} progress
 */
function spotOf(progress, token = 0) {
  return layout.spotOf(0, progress, token);
}

/** @param {Element[]} cross */
function drawWayHome(cross) {
  const way = Array.from({ length: homeOf(layout) + 1 }, (_, progress) => spotOf(progress));
  const pawn = drawPawn("red", { ...way[0], scale: 2.4 });
  return closeUp({ x: -280, y: -22, width: 2060 }, ...cross, arrow(way, 26), pawn);
}

/** @param {Element[]} cross */
function drawEntry(cross) {
  const waiting = [0, 1, 2].map((token) => drawPawn("red", spotOf(YARD, token)));
  const [nest, start] = [spotOf(YARD, 3), spotOf(0)];
  const way = arrow([nest, { x: start.x - 66, y: start.y - 28 }], 16);
  const moved = [way, drawPawn("red", start), stillDie(6, { x: 770, y: 1020, scale: 1.9 })];
  return closeUp({ x: 40, y: 860, width: 860 }, ...cross, ...waiting, ...moved);
}

/** @param {Element[]} cross */
function drawCapture(cross) {
  const steps = [13, 14, 15, 16].map((progress) => spotOf(progress));
  const pawns = [drawPawn("red", steps[0]), drawPawn("green", spotOf(16))];
  const die = stillDie(3, { x: 300, y: 515 });
  return closeUp({ x: 80, y: 440, width: 460 }, ...cross, ...pawns, hops(steps), die);
}

/** @type {import("../../contract.js").Lesson<import("../types.js").Types>["lesson"]} */
export function lesson({ quick, teams, safe_squares }) {
  const aim = teams ? "teams" : quick ? "quick" : "full";
  return [
    { text: t(`ludo.lesson.aim.${aim}`), picture: () => drawWayHome(drawCross(safe_squares)) },
    { text: t("ludo.lesson.move"), picture: () => drawEntry(drawCross(safe_squares)) },
    {
      text: safe_squares ? t("ludo.lesson.capture_safe") : t("ludo.lesson.capture"),
      picture: () => drawCapture(drawCross(safe_squares)),
    },
  ];
}
