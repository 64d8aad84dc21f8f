/** What a game has to say of a round, once it has read the record. */

import { fetchRecord } from "../../fairness/records.js";
import { backoffMs, sleep } from "../../net/backoff.js";

/** @import { Ending, Scene } from "../../games/contract.js" */
/** @typedef {ReturnType<NonNullable<Ending["scored"]>>[number]} ScoredHand */
/** @typedef {{ highlights: string[], hands: ScoredHand[] }} Story */

const HIGHLIGHTS_SHOWN = 2;
const TRIES = 4;

/**
 * A fault in a game's own code must not keep the result off the screen.
 * @template T
 * @param {() => T} ask
 */
function safely(ask) {
  try {
    return ask();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}

/**
 * It is empty if the record cannot be had.
 * @param {Ending} ending
 * @param {import("../../protocol.js").RoomMessage} room
 * @param {Scene} scene
 * @returns {Promise<Story>}
 */
export async function loadStory({ highlights, scored }, room, scene) {
  const events = (highlights || scored) && (await fetchEvents(room.code, room.round));
  if (!events) return { highlights: [], hands: [] };
  return {
    highlights: safely(() => highlights?.(events, scene))?.slice(0, HIGHLIGHTS_SHOWN) ?? [],
    hands: safely(() => scored?.(events, scene)) ?? [],
  };
}

/**
 * Every page in the room asks at the same moment, so one that is turned away asks again.
 * @param {string} code
 * @param {number} round
 */
async function fetchEvents(code, round) {
  for (let failures = 0; failures < TRIES; failures++) {
    try {
      const { opening, moves } = await fetchRecord(code, round);
      return [...(opening ?? []), ...moves.flatMap(({ events }) => events)];
    } catch (error) {
      const { retryAfterMs } = /** @type {import("../../net/api.js").Refusal} */ (error);
      await sleep(backoffMs("refusal", failures, retryAfterMs));
    }
  }
  return null;
}
