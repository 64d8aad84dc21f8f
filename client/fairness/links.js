/** Holds a record's links against their chains, and says how much of the round they covered. */

import { listOf, t } from "../kit/i18n.js";
import { linkBefore } from "./chain.js";
import { drawsIn } from "./chance.js";
import { nameIn } from "./records.js";
import { digestsOf } from "./stream.js";

/** @import { GameRecord } from "../protocol.js" */
/** @import { Outcome } from "./checks.js" */
/** @import { Contribution } from "./witness.js" */

/** @typedef {GameRecord["moves"][number]} Move */

export const BOT_ENTROPY = "0".repeat(32);
const ROOM_ACTIONS = ["resign", "tick", "agree_draw", "take_back"];

/** @param {Move} move */
function isInPerson({ by, action }) {
  return by === "player" && !ROOM_ACTIONS.includes(String(action.type));
}

/**
 * @param {GameRecord} record
 * @param {Contribution[]} gifts this browser's
 * @returns {{ outcome: Outcome, text: string } | null} null if there is nothing to check
 */
export function checkLinks(record, gifts) {
  const wrong = firstWrongMove(record);
  if (wrong) return { outcome: "fails", text: wrong };
  if ((digestsOf(record.moves).at(-1) || null) !== (record.links_digest ?? null)) {
    return { outcome: "fails", text: t("fair.links.missing") };
  }
  for (const { entropy, seed, taken, sentAt = [] } of gifts) {
    const seat = record.entropy.indexOf(entropy);
    if (!seed || seat < 0) continue;
    const seqs = record.moves.flatMap((move, at) =>
      move.link && move.seat === seat ? [record.first_seq + 1 + at] : [],
    );
    const isKept = !taken || record.moves.some(({ link }) => link === taken);
    if (!record.chained[seat] || !isKept)
      return { outcome: "fails", text: t("fair.links.dropped") };
    // A link is due only once the one before it has been played.
    if (sentAt.some((seq, at) => at > 0 && seq !== null && !(seqs[at - 1] <= seq))) {
      return { outcome: "doubt", text: t("fair.links.early") };
    }
  }
  const links = record.moves.filter(({ link }) => link).length;
  return links > 0 ? { outcome: "holds", text: t("fair.links.holds", { links }) } : null;
}

/**
 * The first link that is not its seat's next, or take-back that would be a second throw.
 * @param {GameRecord} record
 */
function firstWrongMove({ entropy, chained, moves }) {
  /** @type {Map<number | null, string>} */
  const chains = new Map();
  for (const [seat, head] of entropy.entries())
    if (chained[seat]) chains.set(seat, head.toLowerCase());
  /** @type {Set<number | null>} those who have moved since the last roll or shuffle */
  const mayTakeBack = new Set();
  for (const [at, move] of moves.entries()) {
    const { seat, link, action, events } = move;
    if (typeof link === "string") {
      const fits = isInPerson(move) && chains.get(seat) === linkBefore(link);
      if (!fits) return t("fair.links.wrong", { move: at + 1 });
      chains.set(seat, link);
    } else if (isInPerson(move)) chains.delete(seat);

    if (action.type === "take_back" && !mayTakeBack.has(seat)) {
      return t("fair.links.take_back", { move: at + 1 });
    }
    if (drawsIn(events) > 0 || ROOM_ACTIONS.includes(String(action.type))) mayTakeBack.clear();
    else mayTakeBack.add(seat);
  }
  return null;
}

/**
 * Who gave links, and how far, in sentences. Those of whom the same is true share one.
 * @param {GameRecord} record
 */
export function tellCover(record) {
  /** @type {Record<string, string[]>} */
  const names = { all: [], none: [] };
  const notes = [];
  for (const [seat, entropy] of record.entropy.entries()) {
    const name = nameIn(record, seat);
    const own = record.moves.filter((move) => move.seat === seat);
    const gap = record.moves.findIndex((one) => one.seat === seat && isInPerson(one) && !one.link);
    if (entropy === BOT_ENTROPY && gap < 0) continue;
    if (!own.some(({ link }) => link)) names.none.push(name);
    else if (gap < 0) names.all.push(name);
    else notes.push(t("fair.cover.stopped", { name, move: gap + 1 }));
    const moves = own.filter(({ by }) => by !== "player").length;
    if (moves > 0) notes.push(t("fair.cover.automatic", { name, moves }));
  }
  const groups = Object.entries(names).filter(([, group]) => group.length > 0);
  return [
    ...groups.map(([key, group]) => t(`fair.cover.${key}`, { names: listOf(group) })),
    ...notes,
  ];
}
