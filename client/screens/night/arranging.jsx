/** Choosing the game for another table, for a split, or for a tournament. */

import "./assets.js";
import { useState } from "preact/hooks";
import { t } from "../../kit/i18n.js";
import { Field, Select } from "../../ui/controls.jsx";
import { Dialog, useClose } from "../../ui/dialog.jsx";
import { Form, Submit, useAttempt } from "../../ui/forms.jsx";
import { useRoom } from "../../ui/room.js";
import { loadSetup, useSetup } from "../setup/setup.jsx";

/** @import { ComponentChildren } from "preact" */
/** @typedef {{ game: string, options: Record<string, unknown> }} Choice */

const FORMATS = /** @type {const} */ (["knockout", "league"]);

const games = await loadSetup();

export function OpenTable() {
  const { actions } = useRoom();
  return <Arranging deed={t("tables.open")} act={actions.openTable} />;
}

export function Split() {
  const { actions } = useRoom();
  return (
    <Arranging
      deed={t("tables.split")}
      hasSize
      act={(choice, size) => actions.ask({ type: "split", ...choice, size })}
    />
  );
}

export function StartTournament() {
  const { actions } = useRoom();
  const [format, setFormat] = useState(/** @type {(typeof FORMATS)[number]} */ ("knockout"));
  return (
    <Arranging
      deed={t("tournament.start")}
      hasSize
      act={(choice, size) => actions.ask({ type: "start_tournament", format, ...choice, size })}
    >
      <fieldset class="formats" aria-label={t("tournament")}>
        {FORMATS.map((one) => (
          <label key={one} class="check">
            <input
              type="radio"
              name="format"
              checked={one === format}
              onChange={() => setFormat(one)}
            />
            <span>
              {t(`tournament.${one}`)} <small class="soft">{t(`tournament.${one}.help`)}</small>
            </span>
          </label>
        ))}
      </fieldset>
      <p class="soft">{t("tournament.entrants")}</p>
    </Arranging>
  );
}

/**
 * @param {object} props
 * @param {string} props.deed the title, and the label of the button
 * @param {(choice: Choice, size: number | null) => Promise<void>} props.act
 * @param {boolean} [props.hasSize] asks how many may sit at one table
 * @param {ComponentChildren} [props.children]
 */
function Arranging({ deed, act, hasSize, children }) {
  const { room } = useRoom();
  const close = useClose();
  const setup = useSetup(games, room, room.saved_options);
  const { problem, attempt } = useAttempt(setup.explain);
  const [wanted, setWanted] = useState(0);
  const least = Math.max(2, setup.game.min_seats);
  const sizes = Array.from({ length: setup.game.max_seats - least }, (_, more) => least + more);
  const size = sizes.includes(wanted) ? wanted : null;
  /** @type {[number, string][]} */
  const choices = [...sizes, 0].map((one) => [one, `${one || setup.game.max_seats}`]);

  async function submit() {
    const { game, options } = setup.read();
    await act({ game, options }, size);
    close();
  }

  return (
    <Dialog title={deed}>
      <Form kind="new-game" onSubmit={() => attempt(submit)}>
        {setup.picker}
        <div class="setup-details">
          {children}
          {hasSize && sizes.length > 0 && (
            <Field label={t("tables.size")}>
              <Select choices={choices} value={size ?? 0} onChange={setWanted} />
            </Field>
          )}
          {setup.rulesAlone()}
          <div class="stack setup-foot">
            {problem}
            <Submit>{deed}</Submit>
          </div>
        </div>
      </Form>
    </Dialog>
  );
}
