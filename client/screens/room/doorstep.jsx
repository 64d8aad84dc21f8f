/** Waiting outside a shut door, after knocking or asking for a seat back. */

import { t } from "../../kit/i18n.js";
import { Button } from "../../ui/controls.jsx";
import { useGone } from "../../ui/dialog.jsx";
import { Cover } from "../../ui/page.jsx";
import { useRoom } from "../../ui/room.js";

export function Doorstep() {
  const { room, actions } = useRoom();
  const [claim] = room.place_claims;
  const answered = useGone();
  return (
    <div class="page narrow stack">
      <div class="lid banner">
        <Cover game={room.game} />
        <h2>{t("knock.waiting")}</h2>
      </div>
      <div class="panel stack">
        <p role="status">
          {claim ? t("claim.waitingOutside", { digits: claim.id }) : t("knock.waitingHelp")}
        </p>
        {room.knock_check && (
          <p>
            {t("knock.yourNumber")} <b class="room-code">{room.knock_check}</b>
          </p>
        )}
        <Button onClick={() => actions.stopWaiting(answered)}>{t("knock.giveUp")}</Button>
      </div>
    </div>
  );
}
