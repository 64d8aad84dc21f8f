/** The list of moves, beside the board or in a dialog. It says where it lacks some. */

import { useMemo } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { sharesHands } from "../../state/selectors.js";
import { Dialog, useClose } from "../../ui/dialog.jsx";
import { useRoom } from "../../ui/room.js";

export function MovesDialog() {
  const { round } = useRoom();
  useClose(!round);
  return <Dialog title={t("log")}>{round && <Moves round={round} />}</Dialog>;
}

/** @param {{ round: import("./round.js").Round }} props */
export function Moves({ round }) {
  // What one player on a shared device was told may show their hand to the next.
  const isPrivate = sharesHands(round.state) && !round.isOver;
  const reader = isPrivate && (round.covered === null ? round.shown?.you : -1);
  return useMemo(() => {
    const moves = round.log.moves.filter(({ you }) => !isPrivate || you === reader);
    const rows = moves.flatMap(({ seq, text }, index) => {
      const count = seq - (moves[index + 1]?.seq ?? seq) - 1;
      return [
        text && <li key={seq}>{text}</li>,
        count > 0 && (
          <li key={-seq} class="gap">
            {t("log.gap", { count })}
          </li>
        ),
      ].filter(Boolean);
    });
    const oldest = moves.at(-1);
    const lacksTheStart = isPrivate || (oldest?.afterGap && oldest.seq > 1);
    return (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      <div class="log" tabIndex={0}>
        <ol class="plain-list" aria-label={t("log")}>
          {rows.length > 0 ? rows : <li class="gap">{t("log.empty")}</li>}
        </ol>
        {rows.length > 0 && lacksTheStart && <p class="gap">{t("log.earlier")}</p>}
      </div>
    );
  }, [round.log.moves, reader]);
}
