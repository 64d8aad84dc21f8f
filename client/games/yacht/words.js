/** The game in sentences: what happened, what to do, where things stand, and the rules. */

import { t } from "../../kit/i18n.js";
import { inPoints } from "../../kit/plates.js";

/** @import { Module, Scene } from "./index.js" */
/** @typedef {import("./types.js").Score["box"]} Box */

/** @type {Box[]} */
export const UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"];
/** @type {Box[]} */
export const LOWER = [
  "three_alike",
  "four_alike",
  "full_house",
  "small_straight",
  "large_straight",
  "yacht",
  "chance",
];

/** @param {Box | "bonus"} box */
export const boxName = (box) => t(`yacht.box.${box}`);

/** @type {Module["tell"]} */
export function tell(event, { name }) {
  switch (event.type) {
    case "threw": {
      const kept = event.kept.map((place) => event.dice[place]).join(", ");
      const values = { name: name(event.seat), dice: event.dice.join(", "), kept };
      return t(kept ? "yacht.threw_again" : "yacht.threw", values);
    }
    case "filled":
      return t("yacht.filled", {
        name: name(event.seat),
        box: boxName(event.box),
        score: event.score,
      });
    case "bonus":
      return t("yacht.earned", { name: name(event.seat), score: event.score });
    default:
      return null;
  }
}

/** @type {Module["prompt"]} */
export function prompt({ view }) {
  if (view.dice.length === 0) return t("yacht.prompt.throw");
  return t(view.throws_left ? "yacht.prompt.keep" : "yacht.prompt.fill");
}

/** @type {Module["advise"]} */
export function advise(action, { view }) {
  if (action.type === "score")
    return t("yacht.advice.fill", {
      box: boxName(action.box),
      score: view.would_score[action.box],
    });
  const dice = action.keep?.map((place) => view.dice[place]).join(", ");
  return dice ? t("yacht.advice.keep", { dice }) : t("yacht.advice.throw");
}

/** @type {Module["standing"]} */
export const standing = ({ view }, seat) => String(view.totals[seat]);

/** @type {Module["summary"]} */
export const summary = ({ view }) =>
  view.winner === null ? [] : [inPoints(view.totals[view.winner])];

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {Box} box
 */
export function aboutBox({ view }, seat, box, name = boxName(box)) {
  const [filled, offered] = [view.cards[seat][box], seat === view.turn && view.would_score[box]];
  if (filled !== undefined) return `${name}: ${inPoints(filled)}`;
  if (typeof offered !== "number") return t("yacht.free", { box: name });
  return t("yacht.would", { box: name, points: inPoints(offered) });
}

/** @type {Module["describe"]} */
export function describe(scene) {
  const { view, name } = scene;
  const dice = t("yacht.about.dice", { dice: view.dice.join(", "), count: view.throws_left });
  const cards = view.totals.map((total, seat) => {
    const boxes = [...UPPER, ...LOWER].map((box) => aboutBox(scene, seat, box));
    return `${name(seat)}: ${inPoints(total)}. ${boxes.join("; ")}.`;
  });
  return view.dice.length ? [dice, ...cards] : cards;
}

export function rules() {
  /** @param {Box} box */
  const worth = (box) => `${boxName(box)}: ${t(`yacht.worth.${box}`)}`;
  return [
    { heading: t("yacht.rules.aim"), paragraphs: [t("yacht.rules.aim.text")] },
    { heading: t("yacht.rules.turn"), paragraphs: [t("yacht.rules.turn.text")] },
    { heading: t("yacht.rules.boxes"), paragraphs: [t("yacht.rules.upper"), ...LOWER.map(worth)] },
  ];
}
