/** The home page: start a game, enter a code, or go back to a game. */

import { useRef } from "preact/hooks";
import { urlOf } from "../kit/assets.js";
import { readCode, readPrivateLink } from "../kit/codes.js";
import { t } from "../kit/i18n.js";
import { need } from "../kit/loading.js";
import { request } from "../net/api.js";
import { Field } from "../ui/controls.jsx";
import { Form, Submit, useAttempt } from "../ui/forms.jsx";
import { Page, showScreen, TranslationNote } from "../ui/page.jsx";
import { useMyRooms } from "./my-rooms.jsx";
import { NewGame } from "./new-game.jsx";
import { goToRoom } from "./routes.js";
import { loadSetup } from "./setup/setup.jsx";

export async function show() {
  showScreen(<Home games={await need(loadSetup())} />);
}

/** @param {{ games: import("../protocol.js").GameInfo[] }} props */
function Home({ games }) {
  const rooms = useMyRooms();
  return (
    <Page>
      <h1>{t("home.pitch")}</h1>
      {rooms.leading}
      <NewGame games={games} />
      <CodeBox />
      {rooms.others}
      <TranslationNote />
    </Page>
  );
}

function CodeBox() {
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const { problem, attempt } = useAttempt();

  async function go() {
    const typed = input.current?.value ?? "";
    const link = readPrivateLink(typed);
    if (link) return location.assign(urlOf(link));
    const { code } = await request(`rooms/${encodeURIComponent(readCode(typed) || "-")}`);
    await goToRoom(code);
  }

  return (
    <Form kind="panel" onSubmit={() => attempt(go)}>
      <div class="field-and-button">
        <Field label={t("home.code")}>
          <input
            ref={input}
            class="input"
            dir="ltr"
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
          />
        </Field>
        <Submit kind="">{t("home.go")}</Submit>
      </div>
      {problem}
    </Form>
  );
}
