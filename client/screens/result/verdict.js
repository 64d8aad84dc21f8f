/** How a round or a match ended, for a phone, a TV and a picture alike. */

import { isolate, listOf, t } from "../../kit/i18n.js";
import { personOf } from "../../state/selectors.js";
import { outcomeOf } from "../table/outcome.js";
import { tellEvent } from "../table/telling.js";

/** @import { Scene } from "../../games/contract.js" */
/** @import { RoomMessage } from "../../protocol.js" */

/**
 * @typedef {object} Placed
 * @property {string} name
 * @property {number} face
 * @property {boolean} bot
 * @property {number} [seat] if they played this round
 * @property {number} [points] in the match
 */
/** @typedef {{ people: Placed[], points: number, gained: number, won: boolean }} Side */
/** @typedef {{ caption: string, target: number | null, sides: Side[] }} Standings best first */

/**
 * At the end of a match, the heading and the podium are the match's and not the round's.
 * @param {import("../table/round.js").Round} round one that is over
 * @param {number[]} held the seats to speak of as "you"
 */
export function verdictOf(round, held) {
  const step = /** @type {import("../../state/room-state.js").Step} */ (round.shown);
  const { view, events } = step.state;
  const scene = round.sceneOf(step);
  const match = standingsOf(round.room, scene);
  const early = events.filter(({ type }) => type === "resigned" || type === "ended");
  const shared = {
    scene,
    match,
    /** Why it ended, if not by play. */
    reason: early.map((event) => tellEvent(round.game, event, scene)).join(" "),
    summary: [
      ...(round.game.summary?.(scene) ?? []),
      ...(round.room.friendly ? [t("friendly")] : []),
    ],
  };
  if (!match?.sides.some(({ won }) => won)) {
    return {
      ...shared,
      kind: view.winner === null ? "draw" : "round",
      outcome: outcomeOf(scene, held),
      places: (view.places ?? []).map((seats) => seats.map((seat) => placed(scene, seat))),
    };
  }
  const places = placesOf(match.sides);
  const names = namesOf(places[0]);
  const yours = held.length === 1 && places[0].some(({ seat }) => seat === held[0]);
  const alone = yours ? t("match.youWon") : t("match.won", { name: names });
  const together = yours ? t("match.yourTeamWon") : t("match.teamWon", { names });
  return { ...shared, kind: "match", outcome: places[0].length > 1 ? together : alone, places };
}

/**
 * Every side of the match that this round was played for or beside, seated or not.
 * @param {RoomMessage} room
 * @param {Scene} scene
 * @returns {Standings | null}
 */
function standingsOf(room, scene) {
  const { match } = room;
  if (!match || !(room.friendly || match.last_round === room.round)) return null;
  const { target, winners } = match;
  const sides = match.standings.map(({ members, points }) => ({
    people: members.map((id) => {
      const seat = scene.seats.findIndex((player) => player?.member === id);
      const person = seat < 0 ? personOf(room, id) : placed(scene, seat);
      return {
        ...person,
        name: person.name || t("someone"),
        seat: seat < 0 ? undefined : seat,
        points,
      };
    }),
    points,
    gained: members.map((id) => room.gained[id]).find(Boolean) ?? 0,
    won: members.some((id) => winners?.includes(id)),
  }));
  const caption = target
    ? t(winners ? "match.final" : "match.to", { target })
    : t(winners ? "match.over" : "match.open");
  return { caption, target, sides };
}

/**
 * The winners, and then the rest by their points. Equals share a place.
 * @param {Side[]} sides
 */
function placesOf(sides) {
  const others = sides.filter(({ won }) => !won);
  const totals = [...new Set(others.map(({ points }) => points))];
  const rest = totals.map((total) => others.filter(({ points }) => points === total));
  const ranked = [sides.filter(({ won }) => won), ...rest];
  return ranked.map((equals) => equals.flatMap(({ people }) => people));
}

/**
 * @param {Scene} scene
 * @param {number} seat
 * @returns {Placed}
 */
export function placed(scene, seat) {
  const { name, face, bot } = scene.seats[seat] ?? { name: scene.name(seat), face: 0, bot: false };
  return { name, face, bot, seat };
}

/** @param {Placed[]} people */
export function namesOf(people) {
  return listOf(people.map(({ name }) => isolate(name)));
}
