/** The end of a deal of Spades: what stood out, and above all what won or cost 100. */

import { mostOften } from "../../../kit/highlights.js";
import { loadTexts, t } from "../../../kit/i18n.js";
import { sideName } from "../../../kit/plates.js";

await loadTexts("games/spades/ending");

/** @type {Required<import("../../contract.js").Ending<import("../types.js").Types>>["highlights"]} */
export function highlights(events, scene) {
  const { bids, tricks, out } = scene.view;
  const nils = bids.flatMap((bid, seat) => {
    const isKept = tricks[seat] === 0 && !out.includes(seat);
    const name = scene.name(seat);
    return bid === 0 ? t(isKept ? "spades.end.nil_kept" : "spades.end.nil_lost", { name }) : [];
  });
  const penalties = events.flatMap((event) =>
    event.type === "reckoned" && event.penalty
      ? t("spades.end.bags", { names: sideName(scene, event.side[0]) })
      : [],
  );
  const taken = events.filter((event) => event.type === "took");
  const takers = (/** @type {typeof taken} */ some) => some.map(({ seat }) => seat);
  const feats = {
    tricks: mostOften(takers(taken), scene),
    spades: mostOften(takers(taken.filter(({ card }) => card.startsWith("S"))), scene, 2),
  };
  return [
    ...nils,
    ...penalties,
    ...Object.entries(feats).flatMap(([feat, who]) => (who ? t(`spades.most.${feat}`, who) : [])),
  ];
}
