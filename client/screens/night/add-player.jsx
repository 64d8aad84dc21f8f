/** Another player on this device. */

import "./assets.js";
import { useRef } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { Field } from "../../ui/controls.jsx";
import { Dialog } from "../../ui/dialog.jsx";
import { Form, NameInput, Submit, typedName, useAttempt } from "../../ui/forms.jsx";
import { useRoom } from "../../ui/room.js";

export function AddPlayer() {
  const { room, actions } = useRoom();
  const name = useRef(null);
  const { problem, attempt } = useAttempt();
  return (
    <Dialog title={t("addPlayer")}>
      <Form onSubmit={() => attempt(() => actions.addPlayer(typedName(name.current)))}>
        <Field label={t("addPlayer.name")}>
          <NameInput ref={name} start="" />
        </Field>
        <p class="soft">
          {t("addPlayer.help")} {room.door === "knock" && t("join.knock")}
        </p>
        {problem}
        <Submit>{t("home.addPlayer")}</Submit>
      </Form>
    </Dialog>
  );
}
