"""What each person is told of a round and of the chat. Nothing leaves but by here and `lobby`."""

from collections.abc import Iterable
from dataclasses import fields
from operator import attrgetter

from pydantic_core import to_jsonable_python

from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.game import AnyGame, State
from yourturn_engine.model import Json, Millis, Seat, plain
from yourturn_engine.moves import view_of
from yourturn_engine.replies import ChatMessage, StateMessage, Timer
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Key
from yourturn_engine.rooms.room import Room
from yourturn_engine.tables import offers, play, timers
from yourturn_engine.tables.round import Round
from yourturn_engine.view_parts import view_parts

NOT_IN_THE_LOBBY = {"chat", "last_chat_id", "receipts", "subscribers", "evening_reminded"}
_lobby_values = attrgetter(*(one.name for one in fields(Room) if one.name not in NOT_IN_THE_LOBBY))
_control_values = attrgetter("stand_ins", "leaving", "pause", "offer")


def state_messages(
    round_: Round, seats: Iterable[Seat | None], context: Context
) -> dict[Seat | None, Json]:
    """Each seat's `StateMessage`, as plain data. None is a watcher's, and they share its parts."""
    rules, state, events = round_.rules, round_.state, round_.events
    has_secrets, ends = rules.has_secrets, timers.timer_ends(round_)
    public = [rules.event_for(event, None) for event in events] if has_secrets else events
    watchers = plain(
        StateMessage(
            table=round_.setup.table,
            round=round_.setup.number,
            seq=round_.seq,
            view=view_of(rules, state, None),
            events=public,
            timer=_timer(round_, min(ends.values()), context) if ends else None,
            timed_out=round_.timed_out,
            by=round_.by,
            mover=round_.mover,
            legal=[],
            offers=[],
        )
    )
    messages: dict[Seat | None, Json] = {}
    for seat in seats:
        message = messages[seat] = watchers.copy()
        if seat is None:
            continue
        message["legal"] = list(map(plain, play.legal_for(round_, rules, seat)))
        message["offers"] = offers.open_to(round_, rules, seat)
        message["chain"] = round_.position.chains.get(seat)
        if seat in ends:
            message["timer"] = plain(_timer(round_, ends[seat], context))
        if has_secrets:
            message["view"] = _own_view(rules, state, seat, watchers["view"])
            own = [rules.event_for(event, seat) for event in events]
            if own != public:
                message["events"] = list(map(plain, own))
    return messages


def _own_view(rules: AnyGame, state: State, seat: Seat, watchers: Json) -> Json:
    if parts := view_parts(rules):
        private: Json = to_jsonable_python(parts.private_view(state, seat))
        return watchers | private
    return plain(view_of(rules, state, seat))


def _timer(round_: Round, end: Millis, context: Context) -> Timer:
    left = max(0, end - timers.time_shown(round_, context))
    return Timer(left_ms=left, total_ms=(round_.turn_seconds or 0) * 1000)


def chat_message(room: Room, line: ChatMessage) -> ChatMessage:
    """Seats change hands, so a line names the one that its speaker has now."""
    if line.member is None:
        return line
    table = room.table_of(line.member)
    return line.but(seat=table.seat_of(line.member) if table else None)


def dismissal(room: Room, key: Key, otherwise: str = "bad_token") -> Refusal:
    """Why a token that the room does not know is turned away."""
    for revoked in room.revoked:
        if revoked.key == key:
            return refuse(revoked.reason, **({"by": revoked.by.name} if revoked.by else {}))
    return refuse(otherwise)


def lobby_changed(old: Room, new: Room) -> bool:
    """Whether a `room` message could differ, presence and time aside."""
    return old is not new and _lobby_values(old) != _lobby_values(new)


def control_changed(old: Round, new: Round) -> bool:
    """Likewise. Who is still playing decides who may act, resign or end the round."""
    return _control_values(old) != _control_values(new) or old.state.playing != new.state.playing


def state_changed(old: Round, new: Round) -> bool:
    if old.seq != new.seq or old.pause != new.pause:
        return True
    return old.leaving != new.leaving or timers.timer_ends(old) != timers.timer_ends(new)
