/** The Fair play panel: one sentence on a round's luck, with the evidence a tap further. */

import { useRef, useState } from "preact/hooks";
import { loadStyle } from "../kit/assets.js";
import { loadGame, titleOf } from "../kit/games.js";
import { listOf, loadTexts, t } from "../kit/i18n.js";
import { Button, Select } from "../ui/controls.jsx";
import { Dialog } from "../ui/dialog.jsx";
import { useAnswer, useChange } from "../ui/hooks.js";
import { useRoom } from "../ui/room.js";
import { examine, hasDeal, rollsIn, verdictOn } from "./checks.js";
import { tellCover } from "./links.js";
import { fetchRecord, finishedRounds, nameIn } from "./records.js";
import { Download, Findings, HowItWorks, Limits, Sign } from "./report.jsx";
import { Tallies } from "./tally.jsx";
import { testimonyOn } from "./testimony.js";

/** @import { GameRecord } from "../protocol.js" */
/** @import { Finding } from "./checks.js" */
/** @import { Verdict } from "./report.jsx" */

const NEXT = -1;

await Promise.all([loadTexts("fairness"), loadStyle("fairness/style.css")]);

/** @param {{ subject?: string }} props the round's number; by default the one on the table */
export function FairPlay({ subject }) {
  const { room } = useRoom();
  const finished = finishedRounds(room, Number(subject) || 0);
  const isPlaying = room.status === "playing";
  // The next round has no number yet. It takes one when it starts.
  const [chosen, setRound] = useState(Number(subject) || room.round || NEXT);
  const round = chosen === NEXT && isPlaying ? room.round : chosen;
  useChange(round, () => setRound(round));
  const [tries, setTries] = useState(0);
  const banner = useRef(/** @type {HTMLDivElement | null} */ (null));
  const isOver = finished.includes(round);
  const checked = useAnswer(
    () => isOver && check(room.code, round).catch(() => null),
    [round, isOver, tries],
  );
  const commitment = isOver ? "" : room.commitment;
  const { notes } = checked || testimonyOn(room.code, { round, commitment });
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
      {checked && !findings.some(isAgainst) && <Cover {...checked} />}
      {finished.length > 0 && (
        <Select
          label={t("fair.round.choose")}
          choices={roundChoices(room, finished)}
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
  const testimony = testimonyOn(code, record);
  return { record, notes: testimony.notes, ...(await examine(record, testimony, game)) };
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
 * @param {{ luck: import("./checks.js").Luck, findings: Finding[] }} checked
 */
function wordingOf(verdict, { luck, findings }) {
  if (verdict !== "holds" && verdict !== "open") return verdict;
  if (luck === "none" || luck === "unchecked") return luck;
  const isRestSound = findings.every(
    ({ topic, outcome }) => topic === "chance" || outcome === "holds",
  );
  return isRestSound ? luck : verdict;
}

/** @param {Finding} finding */
function isAgainst({ outcome }) {
  return outcome === "fails" || outcome === "doubt";
}

/**
 * This table's own, and then those that are finished.
 * @param {import("../protocol.js").RoomMessage} room
 * @param {number[]} finished
 * @returns {[number, string][]}
 */
function roundChoices({ status, round }, finished) {
  return [
    status === "playing" ? [round, t("fair.round.open", { round })] : [NEXT, t("fair.round.next")],
    ...finished.map(
      (one) => /** @type {[number, string]} */ ([one, t("fair.round", { round: one })]),
    ),
  ];
}

/**
 * How much of the luck was safe even from someone who runs the server and plays.
 * @param {{ record: GameRecord, luck: import("./checks.js").Luck }} props
 */
function Cover({ record, luck }) {
  if (luck === "none" || luck === "unchecked") return null;
  const isDealt = hasDeal(record, luck);
  // Links cover only what is drawn in a move.
  const hasRolls = !isDealt || rollsIn(record).length > 0;
  const lines = [
    ...(isDealt ? [t("fair.cover.deal")] : []),
    ...(hasRolls ? [t(`fair.cover.${record.links_digest ? "rolls" : "nobody"}`)] : []),
    ...(hasRolls && record.links_digest ? tellCover(record) : []),
  ];
  return (
    <section class="fair-cover">
      <h3>{t("fair.cover")}</h3>
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
    </section>
  );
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
