/** How a round ended. */

import { listOf, t } from "../../kit/i18n.js";

/** @import { View } from "../../protocol.js" */

/**
 * The seats that won: none in a draw, and all who share the first place.
 * @param {View} view
 */
export function winnersOf({ winner, places }) {
  if (winner === null) return [];
  return places?.find((place) => place.includes(winner)) ?? [winner];
}

/**
 * In a sentence.
 * @param {import("../../games/contract.js").Scene} scene
 * @param {number[]} held the seats that this page plays
 */
export function outcomeOf(scene, held) {
  const winners = winnersOf(scene.view);
  const yours = held.length === 1 && winners.includes(held[0]);
  if (winners.length === 0) return t("result.draw");
  if (winners.length === 1) {
    return yours ? t("result.youWon") : t("told.won", { name: scene.name(winners[0]) });
  }
  const names = listOf(winners.map(scene.name));
  return yours && scene.view.teams ? t("result.yourTeamWon") : t("result.teamWon", { names });
}
