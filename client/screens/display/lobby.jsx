/** A display while no round is on the table: at a shut door, and in the lobby. */

import { urlOf } from "../../kit/assets.js";
import { titleOf } from "../../kit/games.js";
import { isolate, listOf, t } from "../../kit/i18n.js";
import { gameInfoOf } from "../../state/selectors.js";
import { Cover } from "../../ui/page.jsx";
import { useRoom } from "../../ui/room.js";
import { MOST_NAMED, seatsNote, waitingNote } from "../lobby/next-round.js";
import { SeatFace } from "../lobby/standing.jsx";
import { termsOf } from "../setup/terms.js";
import { TvInvitation } from "./side.jsx";

// The most places that are drawn at each size, from the largest down.
const SIZES = [4, 10, 21];

/** @param {{ number: string }} props which the owner sees too */
export function TvDoorstep({ number }) {
  return (
    <div class="tv-ask tv-doorstep">
      <img src={urlOf("static/icons/icon.svg")} alt="" />
      <h1>{t("knock.waiting")}</h1>
      <p>{t("tv.waiting")}</p>
      <p class="tv-digits" dir="ltr">
        {[...number].map((digit, index) => (
          <span key={index}>{digit}</span>
        ))}
      </p>
    </div>
  );
}

export function TvLobby() {
  const { state, room } = useRoom();
  const offered = room.open_seating && room.seats.length < room.seat_limit;
  const places = offered ? [...room.seats, null] : room.seats;
  const crowding = SIZES.filter((most) => places.length > most).length;
  return (
    <div class="tv-split tv-lobby">
      <div class="tv-main">
        <header class="tv-game">
          <Cover game={room.game} />
          <div>
            <h1>{titleOf(room.game)}</h1>
            <p class="tv-soft">{termsOf(room, gameInfoOf(state))}</p>
          </div>
        </header>
        <div class="tv-felt">
          <ul class="tv-seats plain-list" data-crowding={crowding} aria-label={t("players")}>
            {places.map((player, seat) => (
              <Place key={player?.member ?? seat} player={player} seat={seat} />
            ))}
          </ul>
        </div>
        <p class="tv-next" role="status">
          {whatNext(room)}
        </p>
      </div>
      <TvInvitation />
    </div>
  );
}

/** @param {{ player: import("../../protocol.js").SeatInfo | null, seat: number }} props */
function Place({ player, seat }) {
  if (!player) {
    return (
      <li data-free="">
        <span class="avatar">+</span>
        {t("seat.empty")}
      </li>
    );
  }
  const note = (player.bot && "bot") || (!player.online && "away") || (player.ready && "ready");
  return (
    <li data-note={note || undefined}>
      <SeatFace player={player} seat={seat} />
      <bdi class="tv-name">{player.name}</bdi>
      <span class="tv-note">{note && t(`seat.${note}`)}</span>
    </li>
  );
}

/**
 * What the next round is waiting for, and who is queuing for it.
 * @param {import("../../protocol.js").RoomMessage} room
 */
export function whatNext(room) {
  const holdUp = seatsNote(room) || waitingNote(room);
  const queued = room.members.flatMap(({ name, queue }) => (queue === null ? [] : isolate(name)));
  const names = queued.length > MOST_NAMED ? queued.length : listOf(queued);
  return queued.length > 0 ? `${holdUp} ${t("tv.queue", { names })}` : holdUp;
}
