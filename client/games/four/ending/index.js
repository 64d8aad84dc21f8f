/** What stood out in a round of Four in a Row. */

import { mostOften } from "../../../kit/highlights.js";
import { loadTexts, t } from "../../../kit/i18n.js";
import { STEPS } from "../rack.js";

/** @import { Dropped, GameEvent, Types } from "../types.js" */

await loadTexts("games/four/ending");

/**
 * The drops that stood, without those that were taken back.
 * @param {GameEvent[]} events
 */
function dropsIn(events) {
  /** @type {Dropped[]} */
  const drops = [];
  for (const event of events) {
    if (event.type === "dropped") drops.push(event);
    if (event.type === "took_back")
      drops.splice(drops.findLastIndex(({ seat }) => seat === event.seat));
  }
  return drops;
}

/**
 * The ways in which a disc of `seat` at that place would make four with the earlier ones.
 * @param {Dropped[]} earlier
 * @param {Dropped} place
 * @param {number} seat
 */
function linesThrough(earlier, { column, row }, seat) {
  const own = earlier.filter((drop) => drop.seat === seat);
  /** @type {(dx: number, dy: number) => number} */
  const run = (dx, dy) =>
    [1, 2, 3, Infinity].findIndex(
      (n) => !own.some((one) => one.column === column + n * dx && one.row === row + n * dy),
    );
  const ways = Object.entries(STEPS).filter(([, [dx, dy]]) => run(dx, dy) + run(-dx, -dy) >= 3);
  return ways.map(([way]) => (way === "across" || way === "up" ? way : "slanting"));
}

/** @type {NonNullable<import("../../contract.js").Ending<Types>["highlights"]>} */
export function highlights(events, scene) {
  const drops = dropsIn(events);
  const last = drops.at(-1);
  if (!last) return [];
  const ways = linesThrough(drops, last, last.seat);
  const blocks = drops.filter(
    (drop, at) => linesThrough(drops.slice(0, at), drop, 1 - drop.seat).length,
  );
  const blocker = mostOften(
    blocks.map(({ seat }) => seat),
    scene,
  );
  return [
    ...(ways.length ? [t(`four.won.${ways.length > 1 ? "double" : ways[0]}`)] : []),
    ...(blocker ? [t("four.most.blocks", blocker)] : []),
    t("four.discs", { count: drops.length }),
  ];
}
