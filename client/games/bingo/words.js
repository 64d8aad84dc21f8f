/** The game in sentences: what happened, what to do, where things stand, and the rules. */

import { inSections, lengthOfTime, listOf, t } from "../../kit/i18n.js";

/** @import { Module, Scene } from "./index.js" */
/** @typedef {import("./types.js").Claim["prize"]} Prize */

/** @type {Prize[]} */
export const PRIZES = ["line", "house"];

/** @type {Module["tell"]} */
export function tell(event, { name }) {
  if (event.type === "turned") return t("bingo.called", { number: String(event.card) });
  if (event.type === "claimed")
    return t(`bingo.claimed.${event.prize}`, { name: name(event.seat) });
  return event.type === "issued" ? t("bingo.issued") : null;
}

/** @type {Module["prompt"]} */
export const prompt = ({ options }) => t(options.auto_mark ? "bingo.prompt.auto" : "bingo.prompt");

/** @type {Module["standing"]} */
export function standing({ view }, seat) {
  const prize = PRIZES.findLast((one) => view[one].includes(seat));
  return prize ? t(`bingo.${prize}`) : "";
}

/**
 * Who has won it, or that it is still to be won.
 * @param {Scene} scene
 * @param {Prize} prize
 */
export function aboutPrize({ view, name }, prize) {
  const isOpen = view.open.includes(prize) && !view.places;
  return listOf(view[prize].map(name)) || t(isOpen ? "bingo.open" : "bingo.unclaimed");
}

/** @type {Module["describe"]} */
export function describe(scene) {
  const { called, ticket } = scene.view;
  const rows = (ticket ?? []).map((row, index) => {
    const numbers = row.filter((number) => number !== null);
    const left = numbers.filter((number) => !called.includes(number));
    const values = { row: index + 1, numbers: numbers.join(", "), left: left.join(", ") };
    return t(left.length ? "bingo.about.row" : "bingo.about.full_row", values);
  });
  const latest = [...called].reverse().join(", ");
  return [
    ...PRIZES.map((prize) => `${t(`bingo.${prize}`)}: ${aboutPrize(scene, prize)}.`),
    ...rows,
    latest ? t("bingo.about.called", { numbers: latest }) : t("bingo.board", { count: 0 }),
  ];
}

/** @type {Module["rules"]} */
export function rules({ pace, auto_mark }) {
  const sections = {
    play: ["play.text", auto_mark ? "auto" : "mark"],
    prizes: ["prizes.text", "share"],
    end: ["end.text"],
  };
  return inSections(sections, (key) => t(`bingo.rules.${key}`, { pace: lengthOfTime(pace) }));
}
