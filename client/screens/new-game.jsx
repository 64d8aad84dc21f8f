/** The home page's form that makes a room: for friends, against bots, or on one device. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../kit/i18n.js";
import { recall, remember } from "../kit/storage.js";
import { addMember } from "../net/joining.js";
import { ON_ARRIVAL } from "../state/room-state.js";
import { saveRoom } from "../state/saved-rooms.js";
import { Button, Field, Select } from "../ui/controls.jsx";
import { Dialog, useDialogs } from "../ui/dialog.jsx";
import { Form, NameInput, Submit, typedName, useAttempt } from "../ui/forms.jsx";
import { makeRoom } from "./password.jsx";
import { goToRoom } from "./routes.js";
import { useSetup } from "./setup/setup.jsx";

/** @import { GameInfo } from "../protocol.js" */

/** @param {{ games: GameInfo[] }} props */
export function NewGame({ games }) {
  const game = new URLSearchParams(location.search).get("game") ?? recall("game", "");
  const setup = useSetup(games, { game, options: {}, turn_seconds: null });
  const { min_seats, max_seats, one_device } = setup.game;
  const name = useRef(/** @type {HTMLInputElement | null} */ (null));
  const { dialogs, open } = useDialogs();
  const { problem, attempt } = useAttempt(setup.explain);
  const [botsWanted, setBotsWanted] = useState(1);
  const botCounts = [...Array(max_seats).keys()].slice(Math.max(1, min_seats - 1));
  const botCount = botCounts.findLast((count) => count <= botsWanted) ?? botCounts[0];

  /** @param {{ bots?: number, guests?: string[] }} company with either, play starts at once */
  async function start({ bots = 0, guests = [] }) {
    const player = { name: typedName(name.current), face: recall("face", null) };
    const wanted = { ...setup.read(), ...player, open_seating: true };
    const made = await makeRoom(wanted, open);
    if (!made) return;
    const { code, token } = made;
    remember("name", wanted.name);
    remember("game", wanted.game);
    const atOnce = { agreedTo: ON_ARRIVAL, startOn: ON_ARRIVAL, botsWanted: bots };
    const local = bots || guests.length ? atOnce : {};
    saveRoom(code, { tokens: [token], game: wanted.game, names: [wanted.name], local });
    for (const guest of guests) await addMember(code, guest);
    await goToRoom(code);
  }

  function askForNames() {
    typedName(name.current);
    open("guests", <GuestNames setup={setup} start={(guests) => start({ guests })} />);
  }

  const hasCompany = max_seats > 1;
  const botField = hasCompany && (
    <Field label={t("home.botCount")}>
      <Select
        choices={botCounts.map((count) => [count, String(count)])}
        value={botCount}
        onChange={setBotsWanted}
      />
    </Field>
  );
  return (
    <>
      <Form kind="new-game" onSubmit={() => attempt(() => start({}))}>
        {setup.picker}
        <div class="panel stack">
          <Field label={t("name")}>
            <NameInput ref={name} />
          </Field>
          {setup.houseRules(botField)}
          {problem}
          <div class="choices starts">
            <Submit>{t("home.invite")}</Submit>
            {hasCompany && (
              <Button onClick={() => attempt(() => start({ bots: botCount }))}>
                {t("home.bots")}
              </Button>
            )}
            {hasCompany && one_device && (
              <Button onClick={() => attempt(askForNames)}>{t("home.shared")}</Button>
            )}
          </div>
        </div>
      </Form>
      {dialogs}
    </>
  );
}

/**
 * @param {object} props
 * @param {ReturnType<typeof useSetup>} props.setup
 * @param {(guests: string[]) => Promise<void>} props.start
 */
function GuestNames({ setup, start }) {
  const { min_seats, max_seats } = setup.game;
  const fewest = Math.max(1, min_seats - 1);
  const [count, setCount] = useState(fewest);
  const fields = useRef(/** @type {HTMLDivElement | null} */ (null));
  const { problem, attempt } = useAttempt(setup.explain);
  const inputs = () => [...(fields.current?.querySelectorAll("input") ?? [])];
  useLayoutEffect(() => inputs()[count === fewest ? 0 : count - 1].focus(), [count]);

  const labels = Array.from({ length: count }, (_, index) => t("player", { number: index + 2 }));
  const guests = () => inputs().map((one) => (one.value.trim() ? typedName(one) : one.placeholder));
  return (
    <Dialog title={t("home.shared")}>
      <Form onSubmit={() => attempt(() => start(guests()))}>
        <div ref={fields} class="stack">
          {labels.map((label) => (
            <Field key={label} label={label}>
              <NameInput start="" placeholder={label} />
            </Field>
          ))}
        </div>
        {count + 1 < max_seats && (
          <Button onClick={() => setCount(count + 1)}>{t("home.addPlayer")}</Button>
        )}
        {problem}
        <Submit>{t("start")}</Submit>
      </Form>
    </Dialog>
  );
}
