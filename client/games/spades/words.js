/** The game in sentences: what happened, what to do, where things stand, and the rules. */

import { cardName, sortCards, suitName } from "../../kit/deck.js";
import { inSections, listOf, t } from "../../kit/i18n.js";
import { partnerOf } from "../../kit/places.js";
import { aboutSeat, inPoints, sideName } from "../../kit/plates.js";

/** @import { Module, Scene } from "./index.js" */
/** @import { SpadesView as View } from "./types.js" */

/** @param {string[]} cards */
const list = (cards) => listOf(sortCards(cards).map(cardName));

/** @param {View} view */
export const isBidding = ({ bids, turn }) => turn !== null && bids.includes(null);

/**
 * What a seat and its partner have bid and taken between them.
 * @param {View} view
 * @param {number} seat
 */
export function contractOf(view, seat) {
  const sum = (/** @type {(number | null)[]} */ bySeat) =>
    (bySeat[seat] ?? 0) + (bySeat[partnerOf(view, seat) ?? -1] ?? 0);
  return { bid: sum(view.bids), taken: sum(view.tricks) };
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function tallyOf(view, seat) {
  const count = view.bids[seat];
  if (count === null) return "";
  return isBidding(view) ? t("spades.bid", { count }) : `${view.tricks[seat]}/${count}`;
}

/** @type {Module["tell"]} */
export function tell(event, scene) {
  const name = "seat" in event ? scene.name(event.seat) : "";
  const card = "card" in event ? cardName(event.card) : "";
  switch (event.type) {
    case "dealt":
      return t("spades.tell.dealt");
    case "bid":
      return t(event.tricks ? "spades.tell.bid" : "spades.tell.nil", { name, count: event.tricks });
    case "played":
      return t(event.breaks_spades ? "spades.tell.broke" : "spades.tell.played", { name, card });
    case "took":
      return t(event.breaks_nil ? "spades.tell.nil_lost" : "spades.tell.took", { name, card });
    case "reckoned":
      return aboutSide(scene, event.side[0], event.score);
    default:
      return null;
  }
}

/** @type {Module["prompt"]} */
export function prompt({ view }) {
  if (isBidding(view)) return t("spades.prompt.bid");
  const led = view.trick[0]?.[0];
  if (!led) return t("spades.prompt.lead");
  const canFollow = view.hand.some(([suit]) => suit === led);
  return t(canFollow ? "spades.prompt.follow" : "spades.prompt.any", { suit: suitName(led) });
}

/** @type {Module["advise"]} */
export function advise(action) {
  if (action.type === "play") return t("spades.advice.play", { card: cardName(action.card) });
  return t(action.tricks ? "spades.advice.bid" : "spades.advice.nil", { count: action.tricks });
}

/**
 * Why a tap did nothing. Null while a move is on its way, when nothing is legal.
 * @param {Scene} scene
 */
export function whyNot({ view, you, legal }) {
  if (view.turn !== you) return t("spades.why.wait");
  if (!legal.length) return null;
  if (isBidding(view)) return t("spades.why.bid");
  const led = view.trick[0]?.[0];
  return led ? t("spades.why.follow", { suit: suitName(led) }) : t("spades.why.unbroken");
}

/**
 * @param {Scene} scene
 * @returns {import("../../kit/seats.js").Plate[]}
 */
export function platesOf(scene) {
  const { view } = scene;
  return view.bids.map((bid, seat) => {
    const taken = view.tricks[seat];
    const tally = bid === null ? t("spades.about.no_bid") : t("spades.about.tally", { bid, taken });
    return {
      count: view.counts[seat],
      spoken: aboutSeat(scene, seat, [tally]),
      note: tallyOf(view, seat),
      flag: bid === 0 ? t("spades.nil") : "",
      alarm: bid === 0 && taken > 0,
    };
  });
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {number} score
 */
function aboutSide(scene, seat, score) {
  const values = { names: sideName(scene, seat), points: inPoints(score) };
  return t("spades.scored", { ...values, ...contractOf(scene.view, seat) });
}

/**
 * @param {Scene} scene
 * @param {{leader: number | null, cards: string[]}} trick
 */
function whoPlayedWhat({ name }, { leader, cards }) {
  const plays = cards.map((card, nth) => `${name(((leader ?? 0) + nth) % 4)}: ${cardName(card)}`);
  return plays.join("; ");
}

/** @type {Module["describe"]} */
export function describe(scene) {
  const { view, options, legal } = scene;
  const { hand, trick: cards, leader, last_trick } = view;
  const playable = legal.flatMap((action) => (action.type === "play" ? action.card : []));
  const totals = [0, 1].map((seat) => {
    const values = { names: sideName(scene, seat), points: inPoints(view.points[seat]) };
    return t("spades.about.match", { ...values, bags: view.bags[seat] });
  });
  const lines = [
    cards.length && t("spades.about.trick", { cards: whoPlayedWhat(scene, { leader, cards }) }),
    view.winning !== null && t("spades.about.winning", { name: scene.name(view.winning) }),
    hand.length && t("spades.about.hand", { cards: list(hand) }),
    playable.length && t("spades.about.playable", { cards: list(playable) }),
    !view.broken && t("spades.why.unbroken"),
    last_trick && t("spades.about.last", { cards: whoPlayedWhat(scene, last_trick) }),
    ...platesOf(scene).map(({ spoken }) => spoken),
    ...(options.match_points ? totals : []),
  ];
  return lines.flatMap((sentence) => sentence || []);
}

/** @type {Module["summary"]} */
export function summary(scene) {
  const { scores, winner, bags } = scene.view;
  if (!scores) return [];
  return [winner ?? 0, ((winner ?? 0) + 1) % 4].map((seat) => {
    const scored = aboutSide(scene, seat, scores[seat]);
    const count = scene.options.match_points && bags[seat];
    return count ? `${scored} ${t("spades.bags_held", { count })}` : scored;
  });
}

/** @type {Module["rules"]} */
export function rules({ match_points }) {
  const sections = {
    aim: ["aim.text", match_points ? "match" : "single"],
    bidding: ["bidding.text"],
    tricks: ["tricks.text", "trumps"],
    score: ["score.text", "nil", "bags"],
  };
  const points = inPoints(match_points);
  return inSections(sections, (key) => t(`spades.rules.${key}`, { points }));
}
