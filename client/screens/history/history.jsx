/** A room's leaderboard, and its past rounds. Loaded only when asked for. */

import { finishedRounds } from "../../fairness/records.js";
import { loadStyle } from "../../kit/assets.js";
import { loadTexts, t } from "../../kit/i18n.js";
import { Dialog } from "../../ui/dialog.jsx";
import { useRoom } from "../../ui/room.js";
import { listGamesWithTitles } from "../catalogue.js";
import { Leaderboard } from "./leaderboard.jsx";
import { PastRounds } from "./past-rounds.jsx";

await Promise.all([
  loadTexts("screens/history"),
  loadStyle("screens/history/style.css"),
  listGamesWithTitles(),
]);

export function History() {
  const latest = finishedRounds(useRoom().room).length;
  return (
    <Dialog title={t("history")}>
      <Leaderboard latest={latest} />
      <h3>{t("history.rounds")}</h3>
      <PastRounds latest={latest} />
    </Dialog>
  );
}
