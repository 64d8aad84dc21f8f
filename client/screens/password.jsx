/** Some servers let only those who know a password make rooms. It is asked for once it is missed. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../kit/i18n.js";
import { recall, remember } from "../kit/storage.js";
import { Refusal, request } from "../net/api.js";
import { Field } from "../ui/controls.jsx";
import { Dialog, useClose } from "../ui/dialog.jsx";
import { Form, Submit, useAttempt } from "../ui/forms.jsx";

/** @import { RoomMade } from "../protocol.js" */

const REASONS_TO_ASK = ["password_needed", "wrong_password"];

/**
 * @param {object} wanted
 * @param {(name: string, dialog: import("preact").VNode) => void} open
 * @returns {Promise<RoomMade | null>} null if a password was asked for and none was given
 */
export async function makeRoom(wanted, open) {
  try {
    return await request("rooms", { ...wanted, password: recall("password", undefined) });
  } catch (error) {
    if (!(error instanceof Refusal && REASONS_TO_ASK.includes(error.reason))) throw error;
  }
  remember("password", null);
  return new Promise((done) => open("password", <Password wanted={wanted} done={done} />));
}

/** @param {{ wanted: object, done: (made: RoomMade | null) => void }} props */
function Password({ wanted, done }) {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const close = useClose();
  const { problem, attempt } = useAttempt();
  useLayoutEffect(() => {
    input.current?.focus();
    return () => done(null);
  }, []);

  async function send() {
    const password = input.current?.value;
    input.current?.select();
    const made = await request("rooms", { ...wanted, password });
    remember("password", password);
    done(made);
    close();
  }

  return (
    <Dialog title={t("password.title")}>
      <Form onSubmit={() => attempt(send)}>
        <p>{t("password.why")}</p>
        <Field label={t("password.label")}>
          <input ref={input} class="input" type="password" autocomplete="current-password" />
        </Field>
        {problem}
        <Submit>{t("home.go")}</Submit>
      </Form>
    </Dialog>
  );
}
