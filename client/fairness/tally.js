/** Each player's rolls, beside what chance predicts. */

import { h, svg } from "../kit/dom.js";
import { language, t } from "../kit/i18n.js";
import { nameIn, rollsIn } from "./checks.js";
import { chanceOfDrought, longestDrought, usualRange } from "./odds.js";

const FACES = [1, 2, 3, 4, 5, 6];
// Each of these pips has a twin across the middle of the die.
const PIP_PAIRS = [
  { cx: 1, cy: -1 },
  { cx: 1, cy: 1 },
  { cx: 1, cy: 0 },
];

const decimal = new Intl.NumberFormat(`${language}-u-nu-latn`, { maximumFractionDigits: 1 });
const percent = new Intl.NumberFormat(`${language}-u-nu-latn`, {
  style: "percent",
  maximumSignificantDigits: 2,
});

/**
 * Null for a round without dice.
 * @param {import("../protocol.js").GameRecord} record
 */
export function drawTallies(record) {
  const rolls = rollsIn(record);
  if (rolls.length === 0) return null;
  const tallies = record.entropy.map((_, seat) => {
    const dice = rolls.filter((roll) => roll.seat === seat).map((roll) => roll.die);
    return dice.length > 0 && drawTally(nameIn(record, seat), dice);
  });
  return h(
    "section",
    {},
    h("h3", {}, t("fair.tally.title")),
    h("p", { class: "fair-note" }, t("fair.tally.key")),
    h("div", { class: "fair-tallies" }, ...tallies),
  );
}

/**
 * @param {string} name
 * @param {number[]} dice
 */
function drawTally(name, dice) {
  const counts = FACES.map((face) => dice.filter((die) => die === face).length);
  const expected = dice.length / FACES.length;
  const { low, high } = usualRange(dice.length);
  const tallest = Math.max(high, ...counts);

  const table = h(
    "table",
    {},
    h("caption", {}, t("fair.tally.player", { name, rolls: dice.length })),
    h("tbody", {}, h("tr", {}, ...counts.map((count) => drawCount(count, tallest)))),
    h("tfoot", {}, h("tr", {}, ...FACES.map(drawFace))),
  );
  for (const [level, count] of Object.entries({ expected, low, high })) {
    table.style.setProperty(`--${level}`, String(count / tallest));
  }
  return h(
    "div",
    { class: "fair-tally" },
    table,
    h("p", {}, t("fair.tally.expected", { expected: decimal.format(expected), low, high })),
    tellDrought(dice),
  );
}

/**
 * @param {number} count
 * @param {number} tallest
 */
function drawCount(count, tallest) {
  const plot = h("span", { class: "fair-plot" }, h("span", { class: "fair-bar" }));
  plot.style.setProperty("--count", String(count / tallest));
  return h("td", {}, count, plot);
}

/** @param {number} face */
function drawFace(face) {
  const pairs = PIP_PAIRS.slice(0, Math.floor(face / 2));
  const places = pairs.flatMap(({ cx, cy }) => [
    { cx, cy },
    { cx: -cx, cy: -cy },
  ]);
  if (face % 2 === 1) places.push({ cx: 0, cy: 0 });
  const pips = places.map((place) => svg("circle", { ...place, r: 0.4 }));
  const die = svg(
    "svg",
    { class: "fair-face", viewBox: "-2 -2 4 4", "aria-hidden": "true" },
    ...pips,
  );
  return h("th", { scope: "col" }, die, h("span", { class: "visually-hidden" }, face));
}

/** @param {number[]} dice */
function tellDrought(dice) {
  const length = longestDrought(dice);
  if (length < 2) return null;
  const chance = percent.format(chanceOfDrought(length, dice.length));
  return h("p", {}, t("fair.tally.drought", { length, chance }));
}
