/** The Fair play panel: one sentence on a round's luck, with the evidence a tap further. */

import { useRef, useState } from "preact/hooks";
import { loadStyle } from "../kit/assets.js";
import { loadGame, titleOf } from "../kit/games.js";
import { listOf, loadTexts, t } from "../kit/i18n.js";
import { Button, Select } from "../ui/controls.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { useAnswer } from "../ui/hooks.js";
import { useRoom } from "../ui/room.js";
import { examine, luckIn, nameIn, verdictOn } from "./checks.js";
import { fetchRecord, lastFinishedRound } from "./records.js";
import { Download, Findings, HowItWorks, Limits, Sign } from "./report.jsx";
import { Tallies } from "./tally.jsx";
import { notesOnRound } from "./witness.js";

/** @import { GameRecord } from "../protocol.js" */
/** @import { Finding } from "./checks.js" */
/** @import { Verdict } from "./report.jsx" */

await Promise.all([loadTexts("fairness"), loadStyle("fairness/style.css")]);

/** @param {{ subject?: string }} props the round's number; by default the one on the table */
export function FairPlay({ subject }) {
  const { room } = useRoom();
  const [round, setRound] = useState(Number(subject) || Math.max(1, room.round));
  const [tries, setTries] = useState(0);
  const banner = useRef(/** @type {HTMLDivElement | null} */ (null));
  const finished = lastFinishedRound(room);
  const isOver = round <= finished;
  const checked = useAnswer(
    () => isOver && check(room.code, round).catch(() => null),
    [round, isOver, tries],
  );
  const { notes } = notesOnRound(room.code, round);
  const findings = checked?.findings ?? (isOver ? [] : findingsOnSeal(notes));
  const verdict = verdictOf(findings, isOver, checked === undefined);
  const wording = checked ? wordingOf(verdict, checked) : verdict;

  function tryAgain() {
    banner.current?.focus();
    setTries(tries + 1);
  }

  return (
    <Dialog title={t("fair.title")} kind="fair">
      <div ref={banner} class="fair-verdict" role="status" tabindex={-1} data-verdict={verdict}>
        <Sign verdict={verdict} />
        <strong>{t(`fair.verdict.${wording}`)}</strong>
        <span>{t(`fair.verdict.${wording}.more`)}</span>
      </div>
      <Findings findings={findings.filter(isAgainst)} />
      {verdict === "unavailable" && <Button onClick={tryAgain}>{t("fair.retry")}</Button>}
      {finished > 0 && (
        <Select
          label={t("fair.round.choose")}
          choices={roundsUpTo(finished)}
          value={round}
          onChange={setRound}
        />
      )}
      {checked && <Outcome record={checked.record} />}
      <div class="fair-more">
        {checked && <Tallies record={checked.record} />}
        {checked && (
          <details>
            <summary>{t("fair.checked")}</summary>
            <Findings findings={findings.filter((finding) => !isAgainst(finding))} />
            <Download code={room.code} record={checked.record} />
          </details>
        )}
        <HowItWorks
          seals={isOver ? notes.commitments : [room.commitment]}
          yours={notes.gifts.map(({ entropy }) => entropy)}
          secret={checked?.record.secret}
        />
        <Limits />
      </div>
    </Dialog>
  );
}

/**
 * @param {string} code
 * @param {number} round
 */
async function check(code, round) {
  const record = await fetchRecord(code, round);
  const game = await loadGame(record.game);
  const findings = await examine(record, notesOnRound(code, round), game);
  return { record, findings, luck: luckIn(record, game) };
}

/**
 * What can be known while a round's secret is not out yet.
 * @param {import("./witness.js").Notes} notes
 * @returns {Finding[]}
 */
function findingsOnSeal({ commitments }) {
  if (commitments.length <= 1) return [];
  return [{ topic: "secret", outcome: "fails", text: t("fair.secret.swapped") }];
}

/**
 * @param {Finding[]} findings
 * @param {boolean} isOver
 * @param {boolean} isPending
 * @returns {Verdict}
 */
function verdictOf(findings, isOver, isPending) {
  if (findings.length > 0) return verdictOn(findings);
  if (!isOver) return "sealed";
  return isPending ? "checking" : "unavailable";
}

/**
 * Good news names the luck that was checked, and is not given where none was.
 * @param {Verdict} verdict
 * @param {{ luck: import("./checks.js").Luck }} checked
 */
function wordingOf(verdict, { luck }) {
  if (verdict !== "holds" && verdict !== "open") return verdict;
  if (luck === "none" || luck === "unchecked") return luck;
  return verdict === "holds" ? luck : verdict;
}

/** @param {Finding} finding */
function isAgainst({ outcome }) {
  return outcome === "fails" || outcome === "doubt";
}

/**
 * The latest first, after the one that is not finished.
 * @param {number} finished
 * @returns {[number, string][]}
 */
function roundsUpTo(finished) {
  return Array.from({ length: finished + 1 }, (_, back) => {
    const round = finished + 1 - back;
    return [round, back === 0 ? t("fair.round.open", { round }) : t("fair.round", { round })];
  });
}

/** @param {{ record: GameRecord }} props */
function Outcome({ record }) {
  const { actions } = useRoom();
  return (
    <section class="fair-outcome">
      <p>
        <strong>{titleOf(record.game)}</strong> · {tellEnding(record)}
      </p>
      <Button onClick={() => actions.open("replay", String(record.round))}>
        {t("fair.replay")}
      </Button>
    </section>
  );
}

/** @param {GameRecord} record */
function tellEnding(record) {
  if (record.ended_early) return t("fair.ending.early");
  if (record.winner === null) return t("fair.ending.draw");
  const winners = record.places?.[0] ?? [record.winner];
  return t("fair.ending.won", { names: listOf(winners.map((seat) => nameIn(record, seat))) });
}
