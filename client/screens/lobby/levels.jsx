/** How well each bot plays, where the game gives a choice. */

import { t } from "../../kit/i18n.js";
import { gameInfoOf, mayTarget } from "../../state/selectors.js";
import { Button } from "../../ui/controls.jsx";
import { useRoom } from "../../ui/room.js";

export function Levels() {
  const { state, room, actions } = useRoom();
  return room.seats.map(
    (bot, seat) =>
      bot &&
      mayTarget(state, "set_level", seat) && (
        <fieldset key={bot.member} class="levels" aria-label={t("level.of", { name: bot.name })}>
          <bdi>{bot.name}</bdi>
          {gameInfoOf(state)?.bot_levels.map((level) => (
            <Button
              key={level}
              aria-pressed={level === bot.level}
              onClick={() => actions.send({ type: "set_level", seat, level })}
            >
              {t(`level.${level}`)}
            </Button>
          ))}
        </fieldset>
      ),
  );
}
