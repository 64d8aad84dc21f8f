/** The game in sentences: what happened, what to do, where things stand, and the rules. */

import { inSections, listOf, t } from "../../kit/i18n.js";
import { aboutSeat, inPoints, inStars, sideName } from "../../kit/plates.js";
import { tileName } from "../../kit/tile.js";

/** @import { Module, Scene, Tile } from "./index.js" */

/** @param {Tile[]} tiles */
const list = (tiles) => tiles.map(tileName).join("; ");

/** @param {number[] | null} ends */
const named = (ends) => ({ left: ends?.[0] ?? "", right: ends?.[1] ?? "" });

/** @param {Scene} scene */
const fitsAnEnd = ({ view }) => view.hand.flat().some((half) => view.ends?.includes(half));

/**
 * @param {Scene} scene
 * @param {Tile} tile
 */
export function playsOf({ legal }, tile) {
  return legal.flatMap((one) => (one.type === "play" && `${one.tile}` === `${tile}` ? one : []));
}

/** @type {Module["tell"]} */
export function tell(event, { name }) {
  switch (event.type) {
    case "dealt":
    case "blocked":
      return t(`dominoes.tell.${event.type}`);
    case "played": {
      const values = { name: name(event.seat), tile: tileName(event.tile), ...named(event.ends) };
      return t("dominoes.tell.played", values);
    }
    case "drew":
      if (!event.cards) return t("dominoes.tell.drew", { name: name(event.seat) });
      return t("dominoes.tell.shown", {
        name: name(event.seat),
        tile: list(/** @type {Tile[]} */ (event.cards)),
      });
    case "passed":
      return t("dominoes.tell.passed", { name: name(event.seat) });
    default:
      return null;
  }
}

/** @type {Module["prompt"]} */
export function prompt(scene) {
  const { ends, boneyard } = scene.view;
  if (!ends) return t("dominoes.prompt.lead");
  if (fitsAnEnd(scene))
    return t(ends[0] === ends[1] ? "dominoes.prompt.one" : "dominoes.prompt.either", named(ends));
  return t(scene.options.draw && boneyard ? "dominoes.prompt.draw" : "dominoes.prompt.pass");
}

/** @type {Module["advise"]} */
export function advise(action, scene) {
  const { ends } = scene.view;
  if (action.type !== "play" || !ends) return prompt(scene);
  return t("dominoes.advice", { tile: tileName(action.tile), number: named(ends)[action.end] });
}

/**
 * Null while a move is on its way, when nothing is legal.
 * @param {Scene} scene
 * @param {Tile | null} tile null for the button that draws or passes
 */
export function whyNot({ view, you, legal }, tile) {
  if (view.turn !== you) return t("dominoes.why.wait");
  if (!legal.length) return null;
  if (!view.ends) return t("dominoes.rules.lead");
  return tile ? t("dominoes.why.no_match", named(view.ends)) : t("dominoes.why.must_play");
}

/**
 * @param {Scene} scene
 * @returns {import("../../kit/seats.js").Plate[]}
 */
export function platesOf(scene) {
  const { view, options } = scene;
  return view.counts.map((count, seat) => ({
    count,
    spoken: aboutSeat(scene, seat, [
      t("dominoes.tiles", { count }),
      options.match_points > 0 && inPoints(view.points[seat]),
    ]),
    note: options.match_points ? inStars(view.points[seat]) : "",
  }));
}

/** @type {Module["describe"]} */
export function describe(scene) {
  const { ends, line, hand, boneyard } = scene.view;
  const playable = hand.filter((tile) => playsOf(scene, tile).length);
  const lines = [
    ends && t("dominoes.about.ends", named(ends)),
    hand.length && t("dominoes.about.hand", { tiles: list(hand) }),
    playable.length && t("dominoes.about.playable", { tiles: list(playable) }),
    scene.options.draw && t("dominoes.about.boneyard", { count: boneyard }),
    ...platesOf(scene).map(({ spoken }) => spoken),
    ends && t("dominoes.about.line", { tiles: list(line) }),
  ];
  return lines.flatMap((sentence) => sentence || []);
}

/** @type {Module["summary"]} */
export function summary(scene) {
  const { winner, score, pips, counts, out } = scene.view;
  const lines = [];
  if (pips && !counts.includes(0) && !out.length) {
    const held = pips.map((count, seat) => `${scene.name(seat)} ${count}`);
    lines.push(t("dominoes.pips_left", { pips: listOf(held) }));
  }
  if (winner !== null && score !== null)
    lines.push(t("dominoes.scored", { names: sideName(scene, winner), points: inPoints(score) }));
  return lines;
}

/** @type {Module["rules"]} */
export function rules({ draw, teams, match_points }) {
  const sections = {
    aim: ["aim.text", teams && "teams"],
    turn: ["deal", "lead", "turn.text", draw ? "draw" : "block"],
    score: ["score.text", "blocked", match_points && "match"],
  };
  const points = inPoints(match_points);
  return inSections(sections, (key) => t(`dominoes.rules.${key}`, { points }));
}
