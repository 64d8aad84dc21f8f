/** The places round the lobby's table: who has come, and the chairs that are still free. */

import { useRef } from "preact/hooks";
import { isolate, t } from "../../kit/i18n.js";
import { isOwn, may, mayTarget } from "../../state/selectors.js";
import { flag, Icon, offer } from "../../ui/controls.jsx";
import { DistinctName } from "../../ui/people.jsx";
import { useRoom } from "../../ui/room.js";
import { SeatFace, seatNotes } from "./standing.jsx";

/** @import { ComponentChildren } from "preact" */
/** @import { SeatInfo } from "../../protocol.js" */

// A table for ten with two people at it would look deserted, so it grows as they come.
const CHAIRS_AT_FIRST = 6;
// More than this do not fit round it, and stand in rows below.
const MOST_ROUND_THE_TABLE = 10;
// A name with a word of more letters than this is set smaller.
const SHORT_WORD = 8;

/**
 * The chairs run clockwise, along the far side and back.
 * @param {{ children: ComponentChildren }} props the table's top
 */
export function Chairs({ children }) {
  const { seats, open_seating, seat_limit } = useRoom().room;
  const wanted = Math.min(seat_limit, Math.max(CHAIRS_AT_FIRST, seats.length + 1));
  const count = open_seating ? Math.max(wanted, seats.length) : seats.length;
  const far = Math.ceil(count / 2);
  const hereAtFirst = useRef(seats.map((player) => player?.member)).current;
  const chairs = Array.from({ length: count }, (_, seat) => {
    const player = seats[seat];
    // Each chair is two columns wide, so that a side with one fewer can be centred.
    const column = seat < far ? 2 * seat : 2 * (count - 1 - seat) + (count % 2);
    return (
      <li
        key={player?.member ?? seat}
        data-seat={seat}
        data-side={seat < far ? "far" : "near"}
        data-member={player?.member}
        data-free={flag(!player)}
        data-away={flag(player && !player.online)}
        data-new={flag(player && !hereAtFirst.includes(player.member))}
        style={{ "--column": column + 1 }}
      >
        {player ? <Taken player={player} seat={seat} /> : <Free seat={seat} />}
      </li>
    );
  });
  return (
    <div
      class={count > MOST_ROUND_THE_TABLE ? "lobby-table crowd" : "lobby-table"}
      style={{ "--columns": 2 * far }}
    >
      {children}
      <ul class="roster plain-list" aria-label={t("players")}>
        {chairs}
      </ul>
    </div>
  );
}

/**
 * With open seating, a bot can only take the next chair.
 * @param {{ seat: number }} props
 */
function Free({ seat }) {
  const { state, room, actions } = useRoom();
  const offered = may(state, "add_bot") && seat <= room.seats.length;
  const add = () => actions.send({ type: "add_bot", seat: room.open_seating ? null : seat });
  const label = offered ? t("seat.addBot") : t("seat.empty");
  return (
    <>
      <Chair tap={offered && offer(label, add, "", "plus")}>
        <span class="avatar" data-free="">
          {offered && <Icon name="bot" />}
        </span>
      </Chair>
      <p class={offered ? "soft" : "visually-hidden"}>{label}</p>
    </>
  );
}

/** @param {{ player: SeatInfo, seat: number }} props */
function Taken({ player, seat }) {
  const inRoom = useRoom();
  const words = player.name.split(" ");
  const size = words.some((word) => word.length > SHORT_WORD) ? "long-name" : "";
  const names = inRoom.room.seats.flatMap((one) => one?.name ?? []);
  return (
    <>
      <Chair tap={tapOn(inRoom, player, seat)}>
        <SeatFace player={player} seat={seat} />
      </Chair>
      <div>
        {words.length > 1 ? (
          <bdi class={`wrapped-name ${size}`}>{player.name}</bdi>
        ) : (
          <DistinctName name={player.name} among={names} kind={size} />
        )}
        <p class="soft">{seatNotes(inRoom, player, seat)}</p>
      </div>
    </>
  );
}

/**
 * A tap on a face changes one's own, offers more about a person, or takes a bot away.
 * @param {import("../../ui/room.js").InRoom} inRoom
 * @param {SeatInfo} player
 * @param {number} seat
 */
function tapOn({ state, actions }, { member, name, bot }, seat) {
  if (isOwn(state, member)) {
    return offer(t("seat.edit"), () => actions.open("you", member), "", "pencil");
  }
  if (!bot) {
    return offer(t("member.more", { name: isolate(name) }), () => actions.open("member", member));
  }
  const remove = () => actions.send({ type: "free_seat", seat });
  const label = `${t("remove")}: ${isolate(name)}`;
  return mayTarget(state, "free_seat", seat) && offer(label, remove, "", "close");
}

/** @param {{ tap: import("../../ui/controls.jsx").MaybeOffer, children: ComponentChildren }} props */
function Chair({ tap, children }) {
  if (!tap) return children;
  return (
    <button type="button" class="chair" aria-label={tap.label} title={tap.label} onClick={tap.run}>
      {children}
      {tap.icon && <Icon name={tap.icon} />}
    </button>
  );
}
