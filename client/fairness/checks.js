/**
 * Holds a round's record against its own secret, and against what this browser noted.
 *
 * A finding `fails` only on a contradiction. Where this browser cannot know, because it was away
 * or another device spoke for the seat, the finding stays `open`.
 */

import { t } from "../kit/i18n.js";
import { drawsIn, firstDifference, isRoll, isShuffle, showsOtherCards } from "./chance.js";
import { BOT_ENTROPY, checkLinks } from "./links.js";
import { commitmentTo, digestsOf, streamOf } from "./stream.js";

/** @typedef {import("../protocol.js").GameRecord} GameRecord */
/** @typedef {import("../games/contract.js").GameModule} GameModule */
/** @typedef {import("./witness.js").Notes} Notes */
/** @typedef {import("./witness.js").Shown} Shown */
/** @typedef {Record<string, any>} Event */
/** @typedef {"holds" | "open" | "doubt" | "fails"} Outcome */
/** @typedef {"dice" | "cards" | "partly" | "audited" | "none" | "unchecked"} Luck */
/** @typedef {{topic: string, outcome: Outcome, text: string}} Finding */

/** @type {Outcome[]} */
const WORST_FIRST = ["fails", "doubt", "open", "holds"];
const COMMON_EVENTS = ["rolled", "resigned", "took_back", "ended", "finished", "won"];

/**
 * @param {GameRecord} record
 * @param {{notes: Notes, sights: Shown}} testimony
 * @param {GameModule} game the record's
 * @returns {Promise<{ findings: Finding[], luck: Luck }>}
 */
export async function examine(record, { notes, sights }, game) {
  const { luck, ...chance } = await checkChance(record, game);
  const all = {
    secret: checkSecret(record, notes),
    table: checkTable(record, notes),
    entropy: checkEntropy(record, notes),
    links: checkLinks(record, notes.gifts),
    chance,
    // An audit stops at a false record, before it comes to what was shown.
    shown: await checkShown(record, sights, chance.outcome === "holds" ? game.audit : undefined),
  };
  const findings = Object.entries(all).flatMap(([topic, one]) => (one ? [{ topic, ...one }] : []));
  return { findings, luck };
}

/** @param {Finding[]} findings */
export function verdictOn(findings) {
  return WORST_FIRST.find((worst) => findings.some(({ outcome }) => outcome === worst)) ?? "open";
}

/**
 * @param {GameRecord} record
 * @returns {Event[]}
 */
export function rollsIn(record) {
  return stepsOf(record).flat().filter(isRoll);
}

/**
 * @param {GameRecord} record
 * @param {Notes} notes
 */
function checkSecret(record, { commitments }) {
  const actual = commitmentTo(record.secret);
  if (commitments.length > 1) return found("fails", t("fair.secret.swapped"));
  if ([record.commitment, ...commitments].some((shown) => shown !== actual)) {
    return found("fails", t("fair.secret.wrong"));
  }
  if (commitments.length === 0) return found("open", t("fair.secret.unseen"));
  return found("holds", t("fair.secret.holds"));
}

/**
 * Entropy for an extra seat or for a bot would be the server's own choice, made last.
 * @param {GameRecord} record
 * @param {Notes} notes
 */
function checkTable(record, { table }) {
  if (!table) return null;
  if (table.game !== record.game || table.bots.length !== record.entropy.length) {
    return found("fails", t("fair.table.other"));
  }
  const meddled = table.bots.some((isBot, seat) => isBot && record.entropy[seat] !== BOT_ENTROPY);
  return meddled ? found("fails", t("fair.table.bot")) : null;
}

/**
 * @param {GameRecord} record
 * @param {Notes} notes
 */
function checkEntropy(record, { gifts, held }) {
  /** @param {number} seat */
  const givenFor = (seat) => gifts.filter((gift) => (gift.member ?? gift.name) === held[seat]);
  const unmatched = Object.keys(held)
    .map(Number)
    .filter((seat) => !givenFor(seat).some(({ entropy }) => entropy === record.entropy[seat]));
  const dropped = unmatched.some((seat) => givenFor(seat).some(({ accepted }) => accepted));
  if (dropped) return found("fails", t("fair.entropy.dropped"));
  if (gifts.length === 0 && unmatched.length === 0) return found("open", t("fair.entropy.none"));
  const isUsed = gifts.some(({ entropy }) => record.entropy.includes(entropy));
  if (!isUsed || unmatched.length > 0) return found("open", t("fair.entropy.unused"));
  return found("holds", t("fair.entropy.holds"));
}

/**
 * @param {GameRecord} record
 * @param {GameModule} game
 */
async function checkChance(record, game) {
  const { luck, difference } = await (game.audit ? byAudit : byEvents)(record, game);
  if (difference) return { luck, ...found("fails", difference) };
  const text = t(`fair.chance.${luck}`, { rolls: rollsIn(record).length });
  return { luck, ...found(luck === "unchecked" || luck === "partly" ? "open" : "holds", text) };
}

/**
 * @param {GameRecord} record
 * @param {GameModule} game
 * @returns {Promise<{ luck: Luck, difference?: string | null }>}
 */
async function byAudit(record, game) {
  const stream = streamFor(record);
  const audited = await game.audit?.(record, stream, new Map());
  // An audit that never says which move it is at cannot follow what was drawn after a link.
  const isLost = audited?.difference && stream.step === null && record.links_digest;
  return isLost ? { luck: "unchecked" } : { luck: "audited", difference: audited?.difference };
}

/**
 * @param {GameRecord} record
 * @param {GameModule} game
 * @returns {Promise<{ luck: Luck, difference?: string | null }>}
 */
async function byEvents(record, game) {
  const events = stepsOf(record).flat();
  const told = drawsIn(events);
  if (told === 0) return { luck: game.hasChance === false ? "none" : "unchecked" };
  const stream = streamFor(record);
  const difference = firstDifference(stepsOf(record), stream);
  // Draws that no event tells of, as for Bingo's tickets, may also have moved the stream on.
  if ((record.draws ?? 0) > Math.max(told, stream.position)) {
    return { luck: difference ? "unchecked" : "partly" };
  }
  return { luck: events.some(isRoll) ? "dice" : "cards", difference };
}

/** @param {GameRecord} record */
function streamFor({ secret, entropy, moves }) {
  return streamOf(secret, entropy, digestsOf(moves));
}

/**
 * @param {GameRecord} record
 * @param {Shown} sights
 * @param {GameModule["audit"]} audit
 */
async function checkShown(record, sights, audit) {
  const steps = stepsOf(record);
  const hasPile = steps.flat().some(isShuffle);
  const { byViewer, takenBack } = lastWords(sights, record.first_seq);
  for (const shown of byViewer.values()) {
    for (const [step, events] of shown) {
      // Stopping a round is no move, though the table is shown once more.
      const isStop = record.ended_early && step === steps.length;
      const recorded = isStop ? [] : steps[step];
      if (!recorded) return found("fails", t("fair.shown.missing"));
      const visible = recorded.filter((_, index) => events[index]?.type !== "hidden");
      const otherCards = hasPile && events.some((one, at) => showsOtherCards(one, recorded[at]));
      if (otherCards || gistOf(events) !== gistOf(visible)) {
        return found("fails", tellDifference(step, events, recorded));
      }
    }
    const audited = await audit?.(record, streamFor(record), shown);
    if (audited?.difference) return found("fails", audited.difference);
  }
  // A host could otherwise pass off a throw without a link as one with it.
  const misnamed = record.moves.findIndex((move, index) => {
    const by = sights[record.first_seq + 1 + index]?.at(-1)?.by;
    return by && by !== move.by;
  });
  if (misnamed >= 0) return found("fails", t("fair.shown.other_move", { move: misnamed + 1 }));
  if (takenBack) return found("doubt", t("fair.shown.taken_back"));

  const total = record.moves.length;
  const seen = record.moves.filter((_, index) => record.first_seq + 1 + index in sights).length;
  if (seen === 0) return found("open", t("fair.shown.none"));
  if (seen < total) return found("holds", t("fair.shown.some", { seen, total }));
  return found("holds", t("fair.shown.all"));
}

/**
 * What each seat of this browser was last told of each step. A server that has lost writes
 * tells a step twice, in two ways.
 * @param {Shown} sights
 * @param {number} firstSeq
 */
function lastWords(sights, firstSeq) {
  /** @type {Map<number | null, Map<number, Event[]>>} */
  const byViewer = new Map();
  let takenBack = false;
  for (const [seq, versions] of Object.entries(sights)) {
    const step = Number(seq) - firstSeq;
    for (const { you, events } of versions) {
      const shown = byViewer.get(you) ?? new Map();
      takenBack ||= shown.has(step);
      byViewer.set(you, shown.set(step, events));
    }
  }
  return { byViewer, takenBack };
}

/**
 * The events that every game shows alike to every seat.
 * @param {Event[]} events
 */
function gistOf(events) {
  const common = events.filter(({ type }) => COMMON_EVENTS.includes(type));
  return JSON.stringify(common.map(({ type, seat, die }) => [type, seat, die]));
}

/**
 * @param {number} move
 * @param {Event[]} shownEvents
 * @param {Event[]} recordedEvents
 */
function tellDifference(move, shownEvents, recordedEvents) {
  const shown = shownEvents.find(isRoll)?.die;
  const recorded = recordedEvents.find(isRoll)?.die;
  if (shown && recorded && shown !== recorded) {
    return t("fair.shown.other_roll", { move, shown, recorded });
  }
  return t("fair.shown.other_move", { move });
}

/**
 * Whether any of the luck came before the first move, and so before any link.
 * @param {GameRecord} record
 * @param {Luck} luck
 */
export function hasDeal(record, luck) {
  return luck === "audited" || drawsIn(record.opening ?? []) > 0;
}

/**
 * The events of the opening, then those of each move.
 * @param {GameRecord} record
 */
function stepsOf(record) {
  return [record.opening ?? [], ...record.moves.map((move) => move.events)];
}

/**
 * @param {Outcome} outcome
 * @param {string} text
 */
function found(outcome, text) {
  return { outcome, text };
}
