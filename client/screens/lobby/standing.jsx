/** How a person stands in the room, in signs and in words. */

import { t } from "../../kit/i18n.js";
import { seatColours } from "../../kit/marks.js";
import { gameInfoOf, isOwn } from "../../state/selectors.js";
import { Avatar, Mark } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { conditionOf, TeamBadge, teamLetter } from "../table/players.jsx";

/** @import { MemberInfo, SeatInfo } from "../../protocol.js" */
/** @import { InRoom } from "../../ui/room.js" */

/**
 * A player's face, with the mark of their pieces if the game has any, and of their team.
 * @param {{ player: SeatInfo, seat: number }} props
 */
export function SeatFace({ player, seat }) {
  const { room, game } = useRoom();
  return (
    <Avatar person={player} seat={seat}>
      {game.colourOf && <Mark colour={seatColours(game, room.seats)[seat]} />}
      <TeamBadge teams={room.teams} seat={seat} />
    </Avatar>
  );
}

/**
 * @param {InRoom} inRoom
 * @param {SeatInfo} player
 * @param {number} seat
 * @param {boolean} [withRole]
 */
export function seatNotes({ state, room }, player, seat, withRole = false) {
  const member = room.members.find(({ id }) => id === player.member);
  const letter = teamLetter(room.teams, seat);
  return joined([
    ...(member ? ownNotes(state, member, withRole) : []),
    seat === room.host && t("seat.host"),
    letter && t("team", { letter }),
    conditionOf(player),
    (gameInfoOf(state)?.bot_levels.length ?? 0) > 1 && player.level && t(`level.${player.level}`),
    room.status !== "playing" && player.ready && !player.bot && t("seat.ready"),
    player.wins > 0 && t("seat.wins", { count: player.wins }),
    player.points !== 0 && t("seat.points", { count: player.points }),
  ]);
}

/**
 * @param {InRoom} inRoom
 * @param {MemberInfo} member
 */
export function benchNotes({ state, room }, member) {
  const { match } = room;
  const side = !match?.winners && match?.standings.find((one) => one.members.includes(member.id));
  const table = member.table !== room.table && room.tables.find(({ id }) => id === member.table);
  const here =
    member.queue === null ? t("seat.sittingOut") : t("queue.place", { place: member.queue });
  return joined([
    ...ownNotes(state, member, true),
    table ? t("table", { number: table.number }) : here,
    !member.online && t("seat.away"),
    member.wins > 0 && t("seat.wins", { count: member.wins }),
    side && side.points !== 0 && t("seat.points", { count: side.points }),
  ]);
}

/**
 * @param {InRoom["state"]} state
 * @param {MemberInfo} member
 * @param {boolean} withRole
 */
function ownNotes(state, { id, role }, withRole) {
  return [
    isOwn(state, id) && t("seat.you"),
    withRole && role !== "member" && t(`role.${role}`),
    state.local.muted?.includes(id) && t("member.muted"),
  ];
}

/** @param {unknown[]} notes */
function joined(notes) {
  return notes.filter(Boolean).join(" · ");
}
