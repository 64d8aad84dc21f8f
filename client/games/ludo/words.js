/** Ludo in words. */

import { t } from "../../kit/i18n.js";
import { HOME, YARD } from "./geometry.js";

/** @typedef {import("./types.js").Types} Types */
/** @typedef {import("../contract.js").GameModule<Types>} Module */

/** @type {Module["tell"]} */
export function tell(event, scene) {
  const name = scene.name(event.seat);
  switch (event.type) {
    case "rolled":
      return t("ludo.rolled", { name, die: event.die });
    case "moved":
      if (event.start === YARD) return t("ludo.entered", { name });
      return t("ludo.moved", { name, count: event.path.length });
    case "captured":
      return t("ludo.captured", { name: scene.name(event.victim) });
    case "arrived":
      return t("ludo.arrived", { home: event.home, needed: event.needed });
    case "stuck":
      return t(`ludo.stuck.${event.reason}`);
    case "rolls_again":
      return t("ludo.rolls_again");
    default:
      return null;
  }
}

/** @type {Module["prompt"]} */
export function prompt({ view }) {
  if (view.die === null) return t("ludo.prompt.roll");
  const ends = new Set(view.landings.map(({ end }) => end));
  return ends.size > 1 ? t("ludo.prompt.pick") : t("ludo.prompt.only");
}

/**
 * @param {number} token
 * @param {number} progress
 */
function describeToken(token, progress) {
  const values = { token: token + 1, count: HOME - progress };
  if (progress === YARD) return t("ludo.at.yard", values);
  return progress === HOME ? t("ludo.at.home", values) : t("ludo.at.track", values);
}

/**
 * @param {import("./types.js").Landing} landing
 * @param {import("../contract.js").Scene<Types>} scene
 */
export function describeLanding({ token, end, captures, safe }, scene) {
  const values = { token: token + 1, count: HOME - end };
  if (end === 0) return t("ludo.move.enter", values);
  if (end === HOME) return t("ludo.move.home", values);
  const outcomes = captures.map(({ seat }) => t("ludo.move.captures", { name: scene.name(seat) }));
  if (safe) outcomes.push(t("ludo.move.safe"));
  return [t("ludo.move.track", values), ...outcomes].join(" ");
}

/** @type {Module["describe"]} */
export function describe({ view, name }) {
  const lines = view.tokens.flatMap((own, seat) => {
    if (view.out.includes(seat)) return [];
    const tokens = own.map((progress, token) => describeToken(token, progress));
    const heading = t("ludo.position", { name: name(seat), start: view.starts[seat] + 1 });
    return [heading, ...tokens].join(" ");
  });
  if (view.turn === null || view.die === null) return lines;
  return [t("ludo.rolled", { name: name(view.turn), die: view.die }), ...lines];
}

/** @type {Module["rules"]} */
export function rules({ quick, blockades }) {
  return [
    {
      heading: t("ludo.rules.aim"),
      paragraphs: [t("ludo.rules.race"), quick ? t("ludo.rules.quick") : t("ludo.rules.full")],
    },
    {
      heading: t("ludo.rules.turn"),
      paragraphs: [t("ludo.rules.move"), t("ludo.rules.exact"), t("ludo.rules.again")],
    },
    {
      heading: t("ludo.rules.meeting"),
      paragraphs: [
        t("ludo.rules.capture"),
        t("ludo.rules.safe"),
        blockades ? t("ludo.rules.blockade") : t("ludo.rules.pair"),
      ],
    },
  ];
}

/** @type {Module["standing"]} */
export function standing({ view }, seat) {
  if (view.out.includes(seat)) return "";
  return `${view.tokens[seat].filter((progress) => progress === HOME).length}/${view.needed_home}`;
}
