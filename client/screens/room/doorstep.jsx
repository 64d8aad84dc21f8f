/** Waiting outside a shut door, after knocking or asking for a seat back. */

import { t } from "../../kit/i18n.js";
import { mainIdentity } from "../../state/selectors.js";
import { Button } from "../../ui/controls.jsx";
import { Cover } from "../../ui/page.jsx";
import { useRoom } from "../../ui/room.js";

export function Doorstep() {
  const { state, room, actions } = useRoom();
  const [claim] = room.place_claims;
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
        <Button onClick={() => actions.signOut(mainIdentity(state)?.token ?? "")}>
          {t("knock.giveUp")}
        </Button>
      </div>
    </div>
  );
}
