/** Who is at the table, and how each of them is doing. */

import { SIGNS } from "../../kit/badges.js";
import { t } from "../../kit/i18n.js";
import { isOver } from "../../state/selectors.js";
import { flag, Icon } from "../../ui/controls.jsx";
import { Avatar, DistinctName, Mark } from "../../ui/people.jsx";

// More than this are drawn smaller, so that the board keeps its room.
export const CROWD = 10;

/**
 * What others should know about a player, if anything.
 * @param {import("../../protocol.js").SeatInfo} player
 */
export function conditionOf(player) {
  if (player.bot) return t("seat.bot");
  if (player.stand_in || player.leaving) return t("seat.standIn");
  return player.online ? "" : t("seat.away");
}

/**
 * Nothing, if the board shows them itself.
 * @param {object} props
 * @param {import("../../games/contract.js").GameModule} props.game
 * @param {import("../../games/contract.js").Scene} props.scene
 * @param {number[]} props.held the seats that this page plays
 * @param {string} [props.kind]
 */
export function Players({ game, scene, held, kind = "players" }) {
  if (game.showsPlayers) return null;
  /** @type {import("../../protocol.js").View} */
  const view = scene.view;
  const inPlay = !isOver(view);
  const names = scene.seats.flatMap((player) => player?.name ?? []);
  const chips = scene.seats.map((player, seat) => {
    if (!player) return null;
    const out = view.out.includes(seat);
    const yours = held.length === 1 && held[0] === seat;
    const note =
      (out && t("seat.out")) ||
      (inPlay && view.finished.includes(seat) && t("seat.finished")) ||
      conditionOf(player) ||
      (yours && t("seat.you"));
    return (
      <li
        key={seat}
        class="chip"
        data-seat={seat}
        data-own={flag(yours)}
        data-away={flag(out || !player.online)}
        aria-current={view.to_act.includes(seat) || undefined}
      >
        <Avatar person={player} seat={seat}>
          {game.colourOf && <Mark colour={scene.colourOf(seat)} />}
          {inPlay && game.isNearWin?.(scene, seat) && (
            <svg class="sign" data-badge="near" viewBox="-11 -11 22 22" aria-hidden="true">
              <circle r="10" fill={SIGNS.near.ground} stroke="#2e2317" />
              <path d={SIGNS.near.d} fill="#2e2317" fill-rule="evenodd" />
            </svg>
          )}
        </Avatar>
        <DistinctName name={player.name} among={names} kind="chip-name" />
        <TeamBadge teams={view.teams} seat={seat} />
        <span class="chip-note">
          {player.stand_in && <Icon name="bot" />}
          {note}
        </span>
        <span class="chip-standing">{!out && game.standing(scene, seat)}</span>
      </li>
    );
  });
  return (
    <ul
      class={`${kind} plain-list`}
      data-crowd={flag(names.length > CROWD)}
      aria-label={t("players")}
    >
      {chips}
    </ul>
  );
}

/**
 * @param {number[][] | null} teams
 * @param {number} seat
 */
export function teamLetter(teams, seat) {
  const index = teams?.findIndex((team) => team.includes(seat)) ?? -1;
  return index < 0 ? null : String.fromCharCode("A".charCodeAt(0) + index);
}

/** @param {{ teams: number[][] | null, seat: number }} props */
export function TeamBadge({ teams, seat }) {
  const letter = teamLetter(teams, seat);
  if (!letter) return null;
  return (
    <b class="team" data-team={letter} role="img" aria-label={t("team", { letter })}>
      {letter}
    </b>
  );
}
