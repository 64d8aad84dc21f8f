/** Everyone in the room, and the link that brings more. */

import { useLayoutEffect } from "preact/hooks";
import { isolate, t } from "../../kit/i18n.js";
import { may, mayTarget } from "../../state/selectors.js";
import { Button, Offers, offer } from "../../ui/controls.jsx";
import { Dialog } from "../../ui/dialog.jsx";
import { useRoom } from "../../ui/room.js";
import { Bench, MemberButton, Row } from "../lobby/bench.jsx";
import { Invitation } from "../lobby/invitation.jsx";
import { Levels } from "../lobby/levels.jsx";
import { SeatFace, seatNotes } from "../lobby/standing.jsx";

export function People() {
  const { state, room } = useRoom();
  const hasSpace = room.open_seating && room.seats.length < room.seat_limit;
  return (
    <Dialog title={t("menu.players")}>
      <div class="people">
        <ul class="roster plain-list" aria-label={t("players")}>
          {room.seats.map((player, seat) =>
            player ? (
              <Seat key={player.member} player={player} seat={seat} />
            ) : (
              <FreeSeat key={seat} seat={seat} />
            ),
          )}
          {hasSpace && may(state, "add_bot") && <FreeSeat />}
        </ul>
        <Levels />
        <Bench />
      </div>
      <Invitation />
    </Dialog>
  );
}

/** @param {{ player: import("../../protocol.js").SeatInfo, seat: number }} props */
function Seat({ player, seat }) {
  const inRoom = useRoom();
  const { state, room, actions } = inRoom;
  const { member, name } = player;
  const free = () => actions.send({ type: "free_seat", seat });
  return (
    <li data-seat={seat} data-member={member}>
      <SeatFace player={player} seat={seat} />
      <Row name={name} notes={seatNotes(inRoom, player, seat, true)}>
        {room.members.some(({ id }) => id === member) ? (
          <MemberButton id={member} name={name} />
        ) : (
          mayTarget(state, "free_seat", seat) && (
            <Button kind="quiet" aria-label={`${t("remove")}: ${isolate(name)}`} onClick={free}>
              {t("remove")}
            </Button>
          )
        )}
      </Row>
    </li>
  );
}

/** @param {{ seat?: number }} props none for one that open seating would add */
function FreeSeat({ seat }) {
  const { state, actions } = useRoom();
  const add = offer(t("seat.addBot"), () => actions.send({ type: "add_bot", seat }));
  return (
    <li data-seat={seat} data-free="">
      <span class="avatar" data-free="" />
      <Row name={t("seat.empty")}>
        <Offers of={[may(state, "add_bot") && add]} />
      </Row>
    </li>
  );
}

/** After the server's address has changed. */
export function NewLink() {
  const { room, actions } = useRoom();
  useLayoutEffect(() => {
    if (room.tunnel !== "opening") actions.note({ sharedAt: new URL(room.url).origin });
  }, [room.url, room.tunnel]);
  return (
    <Dialog title={t("moved.link")}>
      <p>{t("moved.help", { claim: t("claim") })}</p>
      <Invitation />
    </Dialog>
  );
}
