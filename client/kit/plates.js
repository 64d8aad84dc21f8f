/** What every table says of a player, whatever the game. */

import { listOf, loadTexts, t } from "./i18n.js";
import { partnerOf, placeOf } from "./places.js";

/** @import { Scene } from "../games/contract.js" */

await loadTexts("kit");

export const PLAYERS_LABEL = t("kit.players");
export const RESIGNED = t("kit.seat.out");

/** @param {number} place from 1 */
export const inPlace = (place) => t("kit.seat.place", { place });

/** @param {number} count */
export function inPoints(count) {
  // The mark keeps a minus sign on the left of its digits in a right-to-left sentence.
  return t("kit.points", { count }).replace("-", "\u200e−");
}

/**
 * A match's total, in as few characters as a plate has room for.
 * @param {number} points
 */
export function inStars(points) {
  return `★\u202f${points}`.replace("-", "−");
}

/**
 * The player's name, and their partner's if they have one.
 * @param {Scene} scene
 * @param {number} seat
 */
export function sideName({ view, name }, seat) {
  const partner = partnerOf(view, seat);
  return listOf((partner === null ? [seat] : [seat, partner].sort()).map(name));
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function presence({ view, seats }, seat) {
  const player = seats[seat];
  if (view.out.includes(seat)) return RESIGNED;
  if (player?.stand_in) return t("kit.seat.stand_in");
  if (player?.bot) return t("kit.seat.bot");
  return player && !player.online && t("kit.seat.away");
}

/**
 * A plate in a sentence: the name, the game's own `facts`, and any place, partner or absence.
 * @param {Scene} scene
 * @param {number} seat
 * @param {(string | false)[]} facts
 */
export function aboutSeat(scene, seat, facts) {
  const [partner, place] = [partnerOf(scene.view, seat), placeOf(scene.view, seat)];
  const all = [
    place && inPlace(place),
    ...facts,
    partner !== null && t("kit.seat.partner_of", { name: scene.name(partner) }),
    presence(scene, seat),
  ];
  return `${scene.name(seat)}: ${all.filter(Boolean).join(", ")}.`;
}
