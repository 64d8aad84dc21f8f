/** Holds the dice and the cards that every game tells alike against a round's random stream. */

import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { t } from "../kit/i18n.js";

/** @typedef {Record<string, any>} Event */

/** @param {Event} event */
export function isRoll(event) {
  return event.type === "rolled";
}

/** @param {Event} event */
export function isShuffle(event) {
  return event.type === "shuffled" && Array.isArray(event.pile);
}

/**
 * How many draws these events tell of.
 * @param {Event[]} events
 */
export function drawsIn(events) {
  const swaps = events.filter(isShuffle).map(({ pile }) => Math.max(0, pile.length - 1));
  return swaps.reduce((sum, count) => sum + count, events.filter(isRoll).length);
}

/**
 * The first thing that the stream does not bear out, in a sentence, or else null.
 * @param {Event[][]} steps the events of the opening, then those of each move
 * @param {import("../games/contract.js").Stream} stream
 */
export function firstDifference(steps, stream) {
  /** @type {unknown[] | null} the top is first */
  let pile = null;
  let roll = 0;
  const stepped = steps.flatMap((events, step) => events.map((event) => ({ event, step })));
  for (const { event, step } of stepped) {
    stream.at(step);
    if (isRoll(event)) {
      const due = stream.below(6) + 1;
      roll++;
      if (event.die !== due) return t("fair.chance.wrong", { roll, die: event.die, due });
    } else if (isShuffle(event)) {
      const due = stream.shuffled(sorted(event.pile));
      if (!isSame(event.pile, due)) return t("fair.chance.wrong_shuffle");
      pile = due.reverse();
    } else if (pile) {
      const taken = takenBy(event);
      if (!isSame(taken, pile.splice(0, taken.length))) return t("fair.chance.wrong_card");
    }
  }
  return null;
}

/**
 * Whether a seat was shown other cards than the record has. What was hidden from it is null.
 * @param {Event} shown
 * @param {Event | undefined} recorded
 */
export function showsOtherCards(shown, recorded) {
  const handsIn = (/** @type {Event | undefined} */ event) =>
    event?.hands ?? [event?.cards ?? event?.card];
  if (!["dealt", "drew", "turned"].includes(shown.type)) return false;
  /** @type {unknown[]} */
  const hands = handsIn(shown);
  return hands.some((hand, at) => (hand ?? null) !== null && !isSame(hand, handsIn(recorded)[at]));
}

/**
 * The cards that an event takes from the top of the pile, in order.
 * @param {Event} event
 * @returns {unknown[]}
 */
function takenBy({ type, hands, cards, card }) {
  if (type === "turned") return [card];
  if (type === "drew") return cards;
  if (type !== "dealt") return [];
  /** @type {unknown[][]} */
  const dealt = hands;
  const each = Math.max(...dealt.map((hand) => hand.length));
  return [...Array(each).keys()].flatMap((at) => dealt.flatMap((hand) => hand.slice(at, at + 1)));
}

/**
 * By the bytes of their JSON, as the engine sorts them before it shuffles.
 * @param {unknown[]} cards
 */
function sorted(cards) {
  const keyOf = (/** @type {unknown} */ card) => bytesToHex(utf8ToBytes(JSON.stringify(card)));
  return [...cards].sort((one, other) => (keyOf(one) < keyOf(other) ? -1 : 1));
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
