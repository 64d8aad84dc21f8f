"""The sockets that this node has open to one room, and what each is sent when it changes."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from pydantic import ValidationError
from pydantic_core import to_json

from yourturn.failures import error_for
from yourturn.hub import patches
from yourturn.stores.base import StoreError
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.messages import MemberId, TableId
from yourturn_engine.model import Json, Seat, encode
from yourturn_engine.replies import ChatRemoved
from yourturn_engine.rooms import audience, displays
from yourturn_engine.rooms.chat import CHAT_KEPT
from yourturn_engine.rooms.context import Presence
from yourturn_engine.rooms.lobby import Lobby, Site
from yourturn_engine.rooms.member import Key
from yourturn_engine.rooms.room import Room, RoomState
from yourturn_engine.tables.round import Round

if TYPE_CHECKING:
    from yourturn.hub.live_room import LiveRoom

DO_NOT_RETRY = 1008
RETRY = 1013
CLOSE_AFTER = {"bad_token": DO_NOT_RETRY, "room_not_found": DO_NOT_RETRY, "unavailable": RETRY}
NOBODY = Presence()
# In a larger crowd, comings and goings are sent together, or their cost would be quadratic.
CROWD = 12
CROWD_DELAY_SECONDS = 0.25


class Transport(Protocol):
    """All that the hub needs of one. Neither call ever waits."""

    def send_text(self, frame: bytes) -> None: ...

    def close(self, code: int) -> None: ...


def send_error(transport: Transport, failure: Refusal | StoreError, ref: str | None = None) -> bool:
    """Returns whether the socket stays open."""
    error = error_for(failure)
    transport.send_text(encode(error.but(ref=ref)))
    if error.code in CLOSE_AFTER:
        transport.close(CLOSE_AFTER[error.code])
    return error.code not in CLOSE_AFTER


@dataclass(slots=True, eq=False)
class Client:
    transport: Transport
    site: Site
    key: Key | None
    name: str | None = None
    looking: bool = True  # False while its page is hidden
    takes_patches: bool = False
    watching: TableId | None = None  # the table that it chose to follow
    is_dismissed: bool = False
    last_room: bytes = b""  # as text, which takes a quarter of the memory
    last_state: Json | None = None  # if it takes patches

    # These follow from the room.
    member: MemberId | None = None
    own_place: tuple[TableId, int] | None = None  # its member's table, and the latest round there
    is_display: bool = False
    hears_chat: bool = False
    table: TableId | None = None  # the one that it follows. None while the door is shut to it
    round: int | None = None  # on that table
    seat: Seat | None = None  # in that round

    def send_room(self, frame: bytes) -> None:
        """Unless it has just that already."""
        last, self.last_room = self.last_room, frame
        if frame != last:
            is_patched = last and self.takes_patches
            self.transport.send_text(patches.room_frame(last, frame) if is_patched else frame)

    def send_state(self, message: Json, known: patches.Known) -> None:
        self.transport.send_text(patches.frame_of(self.last_state, message, known))
        if self.takes_patches:
            self.last_state = message

    def place_in(self, state: RoomState) -> None:
        room, member = state.room, state.room.member_with(self.key)
        own = room.table_of(member.id) if member else None
        own_place = (own.id, own.last_round) if own else None
        if own_place not in (None, self.own_place):
            # Nobody is left looking elsewhere when they are moved, or their round starts.
            self.watching = None
        inside = member is not None or displays.may_watch(room, self.key)
        table = room.table_followed(member, self.watching) if inside else None
        round_ = state.round_on(table) if table else None
        self.member, self.own_place = member.id if member else None, own_place
        self.is_display = member is None and any(one.key == self.key for one in room.displays)
        self.hears_chat = inside and (room.settings.display_chat or not self.is_display)
        self.table = table.id if table else None
        self.round = round_.setup.number if round_ else None
        self.seat = round_.seat_of(self.member) if round_ else None


class Clients:
    __slots__ = ("_elsewhere", "_live", "_soon", "all", "presence")

    def __init__(self, live: "LiveRoom") -> None:
        self.all: list[Client] = []
        self.presence = NOBODY
        self._elsewhere = NOBODY
        self._live = live
        self._soon: asyncio.TimerHandle | None = None

    def close(self) -> None:
        self._cancel_delayed_rooms()
        del self._live

    @property
    def here(self) -> Presence:
        keys = frozenset(client.key for client in self.all if client.key)
        return Presence(
            keys=keys,
            hidden=keys.difference(client.key for client in self.all if client.looking),
            watchers=tuple(one.name for one in self.all if not (one.member or one.is_display)),
        )

    def announcement(self) -> bytes | None:
        """Who is here, for the other nodes. The same people always give the same bytes."""
        here = self.here
        said = {"keys": sorted(here.keys), "watchers": here.watchers, "hidden": sorted(here.hidden)}
        return to_json(said) if self.all else None

    def hear_of(self, announcements: list[bytes]) -> bool:
        self._elsewhere = NOBODY
        for announcement in sorted(announcements):
            # A node of another release may say more, or say it differently.
            with suppress(ValidationError):
                theirs = Presence.model_validate_json(announcement, extra="ignore")
                self._elsewhere = self._elsewhere.joined_with(theirs)
        return self.recount()

    def welcome(self, client: Client) -> None:
        client.place_in(self._live.state)
        self.all.append(client)
        self.recount()
        if not client.last_room:
            self._send_rooms_to([client])
        self.send_state(client)
        if client.hears_chat:
            _send_chat([client], self._live.room, after=0)

    def follow(self, client: Client, table: TableId) -> None:
        if client.table is None:
            raise refuse("room_locked")
        client.watching = self._live.room.table(table).id
        client.place_in(self._live.state)
        self._send_rooms_to([client])
        self.send_state(client)

    def remove(self, client: Client) -> None:
        client.is_dismissed = True
        if client in self.all:
            self.all.remove(client)
            self.recount()

    def dismiss_all(self, refusal: Refusal) -> None:
        dismissed, self.all = self.all, []
        self.presence = self._elsewhere
        for client in dismissed:
            client.is_dismissed = True
            if send_error(client.transport, refusal):
                client.transport.close(RETRY)

    def recount(self) -> bool:
        """Tell everyone if presence has changed, and return whether it has."""
        presence = self.here.joined_with(self._elsewhere)
        if presence == self.presence:
            return False
        self.presence = presence
        if len(self.all) <= CROWD:
            self.send_rooms()
        elif self._soon is None:
            # A change to the lobby before then sends `room` itself, and so cancels this.
            self._soon = asyncio.get_running_loop().call_later(CROWD_DELAY_SECONDS, self.send_rooms)
        return True

    def broadcast(self, old: RoomState, changed: Sequence[Round]) -> None:
        """Send what differs from `old`. `changed` are the rounds that do."""
        room = self._live.room
        moved, control_changed = [], False
        for round_ in changed:
            if before := old.rounds.get(round_.setup.number):
                moved += [round_] if audience.state_changed(before, round_) else []
                control_changed |= audience.control_changed(before, round_)
        lobby_changed = audience.lobby_changed(old.room, room)
        replaced, let_in = self._place_all() if lobby_changed else ((), ())
        staying = [one for one in self.all if one not in replaced] if replaced else self.all
        if lobby_changed or control_changed:
            # `room` goes before a round's first state, but after its last.
            for round_ in moved:
                if round_.is_over:
                    self._send_states(round_, staying)
            moved = [round_ for round_ in moved if not round_.is_over]
            self.send_rooms()
        for round_ in moved:
            self._send_states(round_, staying)
        for round_ in self._live.state.rounds.values() if replaced else ():
            self._send_states(round_, replaced)
        if room.chat is not old.room.chat:
            hearing = [one for one in self.all if one.hears_chat and one not in let_in]
            _send_chat_changes(hearing, old.room, room)
        if let_in:
            _send_chat(let_in, room, after=0)

    def send_state(self, client: Client) -> None:
        if client.round is not None and not client.is_dismissed:
            self._send_states(self._live.state.rounds[client.round], [client])

    def send_rooms(self) -> None:
        self._cancel_delayed_rooms()
        self._send_rooms_to(self.all)

    def _cancel_delayed_rooms(self) -> None:
        if self._soon:
            self._soon.cancel()
            self._soon = None

    def _send_states(self, round_: Round, among: Sequence[Client]) -> None:
        number = round_.setup.number
        followers = [client for client in among if client.round == number]
        if not followers:
            return
        try:
            seats = {client.seat for client in followers}
            messages = audience.state_messages(round_, seats, self._live.context())
        except Exception:
            self._live.game_failed(round_.setup.table)
            return
        known: patches.Known = {}
        for client in followers:
            client.send_state(messages[client.seat], known)

    def _send_rooms_to(self, clients: list[Client]) -> None:
        if not clients:
            return
        live = self._live
        lobby = Lobby(live.state, live.context())
        frames: dict[tuple[Key | None, Site, TableId | None], bytes] = {}
        for client in clients:
            viewer = client.key, live.node.invitation_site(client.site), client.watching
            try:
                frame = frames[viewer] = frames.get(viewer) or encode(lobby.message(*viewer))
            except Exception:
                live.game_failed(client.table)
                continue
            client.send_room(frame)

    def _place_all(self) -> tuple[Sequence[Client], Sequence[Client]]:
        """Dismiss those whose token has ended. Gives who needs another state, and who the chat."""
        state, replaced, let_in, recount = self._live.state, [], [], False
        for client in list(self.all):
            if client.key is not None and not state.room.knows(client.key):
                self.all.remove(client)
                client.is_dismissed = recount = True
                otherwise = "seat_lost" if client.member else "claim_declined"
                send_error(client.transport, audience.dismissal(state.room, client.key, otherwise))
                continue
            shown, member, heard_chat = (
                (client.round, client.seat),
                client.member,
                client.hears_chat,
            )
            client.place_in(state)
            recount |= client.member != member
            if client.hears_chat and not heard_chat:
                let_in.append(client)
            if (client.round, client.seat) != shown:
                replaced.append(client)
        if recount:
            self.presence = self.here.joined_with(self._elsewhere)
        return replaced, let_in


def _send_chat_changes(clients: Sequence[Client], old: Room, new: Room) -> None:
    added = sum(number > old.last_chat_id for number in new.chat)
    # Lines that newer ones pushed out were not deleted, and pages may go on showing them.
    pushed_out = max(0, len(old.chat) + added - CHAT_KEPT)
    if removed := [number for number in list(old.chat)[pushed_out:] if number not in new.chat]:
        frame = encode(ChatRemoved(ids=removed))
        for client in clients:
            client.transport.send_text(frame)
    _send_chat(clients, new, after=old.last_chat_id)


def _send_chat(clients: Sequence[Client], room: Room, after: int) -> None:
    for line in room.chat.values():
        if line.id > after:
            frame = encode(audience.chat_message(room, line))
            for client in clients:
                client.transport.send_text(frame)
