/** For a room whose game has been taken off the server. */

import { titleOf } from "../kit/games.js";
import { t } from "../kit/i18n.js";
import { explain, request } from "../net/api.js";
import { tokenFor } from "../state/saved-rooms.js";
import { Button } from "../ui/controls.jsx";
import { Dialog, useDialogs } from "../ui/dialog.jsx";
import { useAttempt } from "../ui/forms.jsx";
import { usePart } from "../ui/hooks.js";
import { listGamesWithTitles } from "./catalogue.js";
import { Missing } from "./missing.jsx";

/** @param {{ code: string, why: import("../state/room-state.js").Reason }} props */
export function MissingGame({ code, why }) {
  const { dialogs, open } = useDialogs();
  return (
    <Missing title={t("missingGame.title")}>
      <p>{explain(why)}</p>
      {tokenFor(code) && (
        <Button onClick={() => open("other", <OtherGames code={code} />)}>
          {t("missingGame.other")}
        </Button>
      )}
      {dialogs}
    </Missing>
  );
}

/** @param {{ code: string }} props */
function OtherGames({ code }) {
  const games = usePart(listGamesWithTitles);
  const { problem, attempt } = useAttempt();

  /** @param {string} game */
  async function goOnWith(game) {
    await request(`rooms/${code}/game`, { game }, tokenFor(code));
    location.reload();
  }

  return (
    <Dialog title={t("missingGame.other")}>
      <p>{t("missingGame.help")}</p>
      {problem}
      {games?.map(({ id }) => (
        <Button key={id} onClick={() => attempt(() => goOnWith(id))}>
          {titleOf(id)}
        </Button>
      ))}
    </Dialog>
  );
}
