/** The games to choose from. Three lead, and the rest are a tap further. */

import { useRef, useState } from "preact/hooks";
import { titleOf } from "../../kit/games.js";
import { language, t } from "../../kit/i18n.js";
import { Button, flag } from "../../ui/controls.jsx";
import { useChange } from "../../ui/hooks.js";
import { Cover } from "../../ui/page.jsx";

/** @import { GameInfo } from "../../protocol.js" */

const LEADING = 3;

/**
 * @param {object} props
 * @param {GameInfo[]} props.games
 * @param {GameInfo} props.game
 * @param {(game: GameInfo) => void} props.onChange
 * @param {number} [props.people] how many are here to play
 */
export function GamePicker({ games, game, onChange, people = 0 }) {
  const [isOpen, setOpen] = useState(false);
  // Those that seat everyone lead. The order is fixed once shown, so nothing moves under a finger.
  const [ranked] = useState(() => {
    const isShort = (/** @type {GameInfo} */ one) => Number(people > one.max_seats);
    return [...games].sort((one, other) => isShort(one) - isShort(other));
  });
  // A game that was chosen before takes the last of the leading places.
  const [first] = useState(game);
  const others = ranked.filter((one) => one !== first);
  const place = Math.min(ranked.indexOf(first), LEADING - 1);
  const ordered = [...others.slice(0, place), first, ...others.slice(place)];
  const cards = useRef(/** @type {HTMLDivElement | null} */ (null));
  useChange(isOpen, () => cards.current?.querySelectorAll("input")[LEADING]?.focus());

  return (
    <fieldset class="lid">
      <legend class="visually-hidden">{t("home.game")}</legend>
      <div ref={cards} class="game-cards">
        {ordered.slice(0, isOpen ? undefined : LEADING).map((one) => (
          <GameCard key={one.id} game={one} checked={one === game} {...{ onChange, people }} />
        ))}
      </div>
      <div class="game-foot">
        <p class="blurb">{t(`${game.id}.blurb`)}</p>
        {!isOpen && games.length > LEADING && (
          <Button onClick={() => setOpen(true)}>{t("setup.moreGames")}</Button>
        )}
      </div>
    </fieldset>
  );
}

/**
 * @param {object} props
 * @param {GameInfo} props.game
 * @param {boolean} props.checked
 * @param {(game: GameInfo) => void} props.onChange
 * @param {number} [props.people]
 */
function GameCard({ game, checked, onChange, people = 0 }) {
  const { id, min_seats, max_seats, minutes } = game;
  const seats = [...new Set([min_seats, max_seats])].join("–");
  const inMinutes = new Intl.NumberFormat(language, { style: "unit", unit: "minute" });
  const suits = min_seats <= people && people <= max_seats;
  return (
    <label class="game-card">
      <input
        type="radio"
        name="game"
        value={id}
        checked={checked}
        aria-label={titleOf(id)}
        aria-describedby={`about-${id}`}
        onChange={() => onChange(game)}
      />
      <Cover game={id} />
      <span>{titleOf(id)}</span>
      <small id={`about-${id}`}>
        <span>{t("setup.seats", { seats: `\u2066${seats}\u2069` })}</span>{" "}
        {minutes && <span>{t("setup.about", { time: inMinutes.format(minutes) })}</span>}{" "}
        {people > 1 && (
          <b class="game-fit" data-suits={flag(suits)}>
            {fitOf(game, people)}
          </b>
        )}
      </small>
    </label>
  );
}

/**
 * @param {GameInfo} game
 * @param {number} people
 */
function fitOf({ min_seats, max_seats }, people) {
  if (people > max_seats) return t("setup.fit.over", { more: people - max_seats });
  if (people < min_seats) return t("setup.fit.under", { more: min_seats - people });
  return t("setup.fit");
}
