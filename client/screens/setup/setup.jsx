/** Choosing what to play: the game, the house rules and the timer. */

import { useRef, useState } from "preact/hooks";
import { loadStyle } from "../../kit/assets.js";
import { loadTexts, t } from "../../kit/i18n.js";
import { need } from "../../kit/loading.js";
import { useAnswer, useChange } from "../../ui/hooks.js";
import { listGamesWithTitles } from "../catalogue.js";
import { draftOf, optionsOf, valuesOf } from "./drafts.js";
import { GamePicker } from "./game-picker.jsx";
import { Options, tellRefusal } from "./options.jsx";
import { TimerChoice } from "./timer.jsx";

/** @import { GameInfo, NewRoom } from "../../protocol.js" */

/** @typedef {Required<Pick<NewRoom, "game" | "options" | "turn_seconds">>} Choice */

/** The games, once all that `useSetup` needs has loaded. */
export async function loadSetup() {
  const [games] = await Promise.all([
    listGamesWithTitles(),
    loadTexts("screens/setup"),
    loadStyle("screens/setup/style.css"),
    loadStyle("styles/setup.css"),
  ]);
  return games;
}

/**
 * @param {GameInfo[]} games
 * @param {Choice} start
 * @param {Record<string, Choice["options"]>} [remembered] the other games' options, by game
 * @param {number} [people] how many are here to play
 */
export function useSetup(games, start, remembered = {}, people = 0) {
  const [game, setGame] = useState(games.find(({ id }) => id === start.game) ?? games[0]);
  // Each game's draft is kept, so that a look at another game loses nothing.
  const [drafts, setDrafts] = useState(() => {
    const values = { ...remembered, [start.game]: start.options };
    return Object.fromEntries(
      games.map((one) => [one.id, draftOf(optionsOf(one), values[one.id] ?? {})]),
    );
  });
  const hasTexts = useAnswer(() => need(loadTexts(`games/${game.id}`)).then(() => true), [game]);
  const [seconds, setSeconds] = useState(start.turn_seconds);
  const [refused, setRefused] = useState(
    /** @type {import("./options.jsx").Refused | null} */ (null),
  );
  const rules = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  useChange(refused, () => {
    const input = rules.current?.querySelector("[data-refused]");
    if (!rules.current || !(input instanceof HTMLElement)) return;
    rules.current.open = true;
    input.focus();
  });

  /** @param {import("./drafts.js").Draft} draft */
  function change(draft) {
    setDrafts({ ...drafts, [game.id]: draft });
    setRefused(null);
  }

  /**
   * @param {string} summary
   * @param {import("preact").ComponentChildren} [more] goes after the game's options
   */
  function folded(summary, more) {
    return (
      <details ref={rules} class="house-rules">
        <summary>{summary}</summary>
        <div class="stack">
          {hasTexts && (
            <Options game={game} draft={drafts[game.id]} refused={refused} onChange={change} />
          )}
          {more}
        </div>
      </details>
    );
  }

  return {
    game,
    picker: (
      <GamePicker
        games={games}
        game={game}
        people={people}
        onChange={(one) => {
          setGame(one);
          setRefused(null);
        }}
      />
    ),

    /** @param {import("preact").ComponentChildren} [fields] go after the timer */
    houseRules: (fields) =>
      folded(
        t("setup.more"),
        <>
          <TimerChoice seconds={seconds} onChange={setSeconds} />
          {fields}
        </>,
      ),

    rulesAlone: () => folded(t("setup.rules")),

    /**
     * Marks what was refused, and says why.
     * @param {import("../../net/api.js").Refusal} refusal
     */
    explain(refusal) {
      const sentence = tellRefusal(game, refusal);
      setRefused({ details: refusal.details, sentence });
      return sentence;
    },

    /** @returns {Choice} or throws a `Refusal` */
    read() {
      const options = valuesOf(optionsOf(game), drafts[game.id]);
      return { game: game.id, options, turn_seconds: seconds };
    },
  };
}
