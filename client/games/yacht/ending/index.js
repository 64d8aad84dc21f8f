/** What stood out in a round of Yacht. */

import { largest, mostOften } from "../../../kit/highlights.js";
import { listOf, loadTexts, t } from "../../../kit/i18n.js";
import { inPoints } from "../../../kit/plates.js";
import { boxName } from "../words.js";

await loadTexts("games/yacht/ending");

/** @type {NonNullable<import("../../contract.js").Ending<import("../types.js").Types>["highlights"]>} */
export function highlights(events, scene) {
  const fills = events.filter((event) => event.type === "filled");
  const yachts = fills.filter(({ box, score }) => box === "yacht" && score > 0);
  const bonuses = events.filter((event) => event.type === "bonus");
  const best = largest(
    fills.filter(({ box }) => box !== "yacht"),
    ({ score }) => score,
  );
  const zeros = mostOften(
    fills.flatMap(({ seat, score }) => (score ? [] : seat)),
    scene,
    2,
  );
  /** @type {(key: string, feats: {seat: number}[]) => string | false} */
  const naming = (key, feats) =>
    feats.length > 0 && t(key, { names: listOf(feats.map(({ seat }) => scene.name(seat))) });
  return [
    naming("yacht.feat.yacht", yachts),
    naming("yacht.feat.bonus", bonuses),
    best &&
      t("yacht.feat.best", {
        name: scene.name(best.seat),
        box: boxName(best.box),
        points: inPoints(best.score),
      }),
    zeros && t("yacht.feat.zeros", zeros),
  ].flatMap((line) => line || []);
}
