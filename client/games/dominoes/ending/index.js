/** The end of a round of Dominoes: what stood out, and the tiles that were scored. */

import { loadStyle } from "../../../kit/assets.js";
import { h } from "../../../kit/dom.js";
import { mostOften } from "../../../kit/highlights.js";
import { loadTexts, t } from "../../../kit/i18n.js";
import { partnerOf } from "../../../kit/places.js";
import { tileArt, tileName } from "../../../kit/tile.js";

/** @typedef {Required<import("../../contract.js").Ending<import("../types.js").Types>>} Ending */

await Promise.all([
  loadTexts("games/dominoes/ending"),
  loadStyle("games/dominoes/ending/style.css"),
]);

/** @type {Ending["highlights"]} */
export function highlights(events, scene) {
  const plays = events.filter((event) => event.type === "played");
  const seatsThat = (/** @type {"drew" | "passed"} */ type) =>
    events.flatMap((event) => (event.type === type ? event.seat : []));
  const doublers = plays.filter(({ tile }) => tile[0] === tile[1]).map(({ seat }) => seat);
  const feats = {
    doubles: mostOften(doublers, scene, 2),
    drawn: mostOften(seatsThat("drew"), scene, 2),
    passes: mostOften(seatsThat("passed"), scene, 2),
  };
  return [
    ...Object.entries(feats).flatMap(([feat, who]) => (who ? t(`dominoes.most.${feat}`, who) : [])),
    t("dominoes.laid", { count: plays.length }),
  ];
}

/** @param {import("../index.js").Tile} tile */
function drawScoredTile(tile) {
  return h("span", { role: "img", "aria-label": tileName(tile) }, tileArt(tile));
}

/** @type {Ending["scored"]} */
export function scored(_events, { view }) {
  const { winner, hands, pips } = view;
  if (winner === null || !hands || !pips) return [];
  return hands.flatMap((tiles, seat) => {
    if (seat === winner || seat === partnerOf(view, winner)) return [];
    const hand = h("div", { class: "dominoes-scored" }, ...tiles.map(drawScoredTile));
    return { seat, points: pips[seat], hand };
  });
}
