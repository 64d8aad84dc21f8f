/** How a round or a match ended, for a phone, a TV and a picture alike. */

import { listOf, t } from "../../kit/i18n.js";
import { outcomeOf } from "../table/outcome.js";
import { tellEvent } from "../table/telling.js";
import { safely } from "./story.js";

/** @import { Match } from "../../games/contract.js" */

/**
 * At the end of a match, the heading and the podium are the match's and not the round's.
 * @param {import("../table/round.js").Round} round one that is over
 * @param {number[]} held the seats to speak of as "you"
 */
export function verdictOf(round, held) {
  const step = /** @type {import("../../state/room-state.js").Step} */ (round.shown);
  const { view } = step.state;
  const scene = round.sceneOf(step);
  const match = safely(() => round.result?.ending.match?.(scene)) ?? null;
  const early = step.state.events.filter(({ type }) => type === "resigned" || type === "ended");
  const shared = {
    scene,
    match,
    /** Why it ended, if not by play. */
    reason: early.map((event) => tellEvent(round.game, event, scene)).join(" "),
    summary: round.game.summary?.(scene) ?? [],
  };
  if (!match?.winners.length) {
    const kind = view.winner === null ? "draw" : "round";
    return {
      ...shared,
      kind,
      outcome: outcomeOf(scene, held),
      places: view.places ?? [],
    };
  }
  const { winners } = match;
  const names = listOf(winners.map(scene.name));
  const yours = held.length === 1 && winners.includes(held[0]);
  const alone = yours ? t("match.youWon") : t("match.won", { name: names });
  const outcome = winners.length > 1 ? t("match.teamWon", { names }) : alone;
  return { ...shared, kind: "match", outcome, places: placesByPoints(match) };
}

/**
 * The winners, and then the rest by their points. Equals share a place.
 * @param {Match} match
 */
export function placesByPoints({ points, winners }) {
  const others = [...points.keys()].filter((seat) => !winners.includes(seat));
  const totals = [...new Set(others.map((seat) => points[seat]))].sort((a, b) => b - a);
  const rest = totals.map((total) => others.filter((seat) => points[seat] === total));
  return winners.length > 0 ? [winners, ...rest] : rest;
}
