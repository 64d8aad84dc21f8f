/** Ludo in words. */

import { inSections, t } from "../../kit/i18n.js";
import { partnerOf, placeOf } from "../../kit/places.js";
import { BEFORE_START, homeOf, LEG, YARD } from "./geometry.js";

/** @typedef {import("./types.js").Types} Types */
/** @typedef {import("./types.js").LudoView} View */
/** @typedef {import("./types.js").Landing} Landing */
/** @typedef {import("../contract.js").Scene<Types>} Scene */
/** @typedef {import("../contract.js").GameModule<Types>} Module */

const TRIES = 3;

/** @type {Module["tell"]} */
export function tell(event, scene) {
  const { view, name } = scene;
  switch (event.type) {
    case "rolled":
      return t("ludo.rolled", { name: name(event.seat), die: event.die });
    case "moved":
      return tellMove(event, scene);
    case "captured":
      return t("ludo.captured", { name: name(event.victim) });
    case "arrived": {
      const arrived = t("ludo.arrived", { home: event.home, needed: event.needed });
      const partner = partnerOf(view, event.seat);
      if (partner === null || event.home < event.needed || view.turn === null) return arrived;
      return `${arrived} ${t("ludo.helps", { name: name(event.seat), partner: name(partner) })}`;
    }
    case "finished":
      return t("ludo.finished", { name: name(event.seat), place: event.place });
    case "stuck":
      return t(`ludo.stuck.${event.reason}`);
    case "rolls_again":
      return view.tries_left && view.tries_left < TRIES
        ? t("ludo.tries", { tries: view.tries_left })
        : t("ludo.rolls_again");
    default:
      return null;
  }
}

/**
 * @param {import("./types.js").Moved} event
 * @param {Scene} scene
 */
function tellMove({ seat, start, path, by = null }, { name }) {
  const values = { name: name(by ?? seat), count: path.length };
  const sentences = [start === YARD ? t("ludo.entered", values) : t("ludo.moved", values)];
  if (by !== null) sentences.push(t("ludo.for_partner", { partner: name(seat) }));
  if (path.includes(BEFORE_START)) sentences.push(t("ludo.round_again"));
  return sentences.join(" ");
}

/**
 * Tokens that stand together make one and the same move.
 * @param {View} view
 * @param {Landing[]} landings
 */
export function countMoves({ tokens, owner }, landings) {
  return new Set(landings.map(({ token }) => tokens[owner ?? 0][token])).size;
}

/** @type {Module["prompt"]} */
export function prompt({ view }) {
  if (view.tries_left) return t("ludo.prompt.tries", { tries: view.tries_left });
  if (view.die === null) return t("ludo.prompt.roll");
  if (countMoves(view, view.landings) < 2) return t("ludo.prompt.only");
  return view.owner === view.turn ? t("ludo.prompt.pick") : t("ludo.prompt.partner");
}

/** @type {NonNullable<Module["advise"]>} */
export function advise(action, scene) {
  const landing = scene.view.landings.find(
    ({ token }) => "token" in action && token === action.token,
  );
  return landing ? describeLanding(landing, scene) : prompt(scene);
}

/**
 * Whoever has resigned leaves nothing on the board, and whoever has finished only what is home.
 * @param {Scene} scene
 * @param {number} seat
 */
export function tokensInPlay({ view, options }, seat) {
  if (view.out.includes(seat)) return [];
  const hasLeft = options.play_on && view.finished.includes(seat);
  return view.tokens[seat]
    .map((progress, token) => ({ seat, token, progress }))
    .filter(({ progress }) => !hasLeft || progress === homeOf(view));
}

/**
 * @param {View} view
 * @param {number} progress
 */
function stepsToGo(view, progress) {
  return homeOf(view) - (progress === BEFORE_START ? -1 : progress);
}

/**
 * @param {View} view
 * @param {{token: number, progress: number}} piece
 */
function describeToken(view, { token, progress }) {
  const values = { token: token + 1, count: stepsToGo(view, progress) };
  if (progress === YARD) return t("ludo.at.yard", values);
  return progress === homeOf(view) ? t("ludo.at.home", values) : t("ludo.at.track", values);
}

/**
 * @param {Landing} landing
 * @param {Scene} scene
 */
export function describeLanding({ token, end, captures, safe, path }, { view, name }) {
  const values = { token: token + 1, count: stepsToGo(view, end) };
  if (end === homeOf(view)) return t("ludo.move.home", values);
  const enters = view.tokens[view.owner ?? 0][token] === YARD;
  const outcomes = captures.map(({ seat }) => t("ludo.move.captures", { name: name(seat) }));
  if (safe && !enters) outcomes.push(t("ludo.move.safe"));
  if (path.includes(BEFORE_START)) outcomes.push(t("ludo.round_again"));
  return [t(enters ? "ludo.move.enter" : "ludo.move.track", values), ...outcomes].join(" ");
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function describeSeat(scene, seat) {
  const { view, name } = scene;
  const [partner, place] = [partnerOf(view, seat), placeOf(view, seat)];
  const sentences = [
    t("ludo.position", { name: name(seat), start: view.starts[seat] + 1, track: view.track }),
    ...tokensInPlay(scene, seat).map((piece) => describeToken(view, piece)),
    partner !== null && t("ludo.partner", { partner: name(partner) }),
    view.must_capture.includes(seat) && t("ludo.barred"),
    place && t("ludo.finished", { name: name(seat), place }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @type {Module["describe"]} */
export function describe(scene) {
  const { view, name } = scene;
  const seats = [...view.tokens.keys()].filter((seat) => !view.out.includes(seat));
  const lines = seats.map((seat) => describeSeat(scene, seat));
  if (view.turn === null || view.die === null) return lines;
  return [t("ludo.rolled", { name: name(view.turn), die: view.die }), ...lines];
}

/** @type {Module["rules"]} */
export function rules(options) {
  const { quick, blockades, play_on, teams, must_capture, three_tries, safe_squares } = options;
  const pair = safe_squares ? "blockade" : "blockade_anywhere";
  const sections = {
    aim: [
      "race",
      quick ? "quick" : "full",
      must_capture && "must_capture",
      play_on && "play_on",
      "boards",
    ],
    partners: teams ? ["teams", "helping"] : [],
    turn: ["move", three_tries && "three_tries", "exact", "again"],
    meeting: ["capture", safe_squares ? "safe" : "unsafe", blockades ? pair : "pair"],
    placing: ["places"],
  };
  return inSections(sections, (key) => t(`ludo.rules.${key}`));
}

/**
 * @param {View} view
 * @param {number} seat
 */
function countHome(view, seat) {
  return view.tokens[seat].filter((progress) => progress === homeOf(view)).length;
}

/** @type {Module["standing"]} */
export function standing({ view }, seat) {
  return view.out.includes(seat) ? "" : `${countHome(view, seat)}/${view.needed_home}`;
}

/**
 * The seat's side lacks one token, and has one on the last leg.
 * @param {Scene} scene
 * @param {number} seat
 */
export function isNearWin({ view }, seat) {
  const isWon = view.turn === null || (!view.teams && view.finished.length > 0);
  if (isWon || view.out.includes(seat)) return false;
  const side = view.teams?.find((team) => team.includes(seat)) ?? [seat];
  const unfinished = side.filter((one) => countHome(view, one) < view.needed_home);
  if (unfinished.length !== 1) return false;
  const [last] = unfinished;
  const isClose = (/** @type {number} */ at) => at < homeOf(view) && stepsToGo(view, at) <= LEG;
  return countHome(view, last) === view.needed_home - 1 && view.tokens[last].some(isClose);
}
