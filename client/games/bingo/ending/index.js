/** What stood out in a round of Bingo. */

import { listOf, loadTexts, t } from "../../../kit/i18n.js";
import { PRIZES } from "../words.js";

await loadTexts("games/bingo/ending");

/** More names than this are only counted. */
const MOST_NAMED = 4;

/** @type {NonNullable<import("../../contract.js").Ending<import("../types.js").Types>["highlights"]>} */
export function highlights(events, { view, name }) {
  const claims = events.filter((event) => event.type === "claimed");
  const lines = [...PRIZES].reverse().flatMap((prize) => {
    const count = claims.find((claim) => claim.prize === prize)?.calls;
    const names = listOf(view[prize].map(name));
    return count && names ? t(`bingo.feat.${prize}`, { names, count }) : [];
  });
  const near = (view.left ?? []).flatMap((left, seat) =>
    left === 1 && !view.out.includes(seat) ? name(seat) : [],
  );
  if (near.length > MOST_NAMED) lines.push(t("bingo.feat.many_near", { count: near.length }));
  else if (near.length > 0) lines.push(t("bingo.feat.near", { names: listOf(near) }));
  return lines;
}
