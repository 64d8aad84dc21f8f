"""What each person is told of a round and of the chat. Nothing leaves but by here and `lobby`."""

from collections.abc import Iterable
from operator import attrgetter

from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.model import Seat
from yourturn_engine.moves import view_of
from yourturn_engine.replies import ChatMessage, StateMessage, Timer
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Key
from yourturn_engine.rooms.room import Room
from yourturn_engine.tables import offers, play, timers
from yourturn_engine.tables.round import Round

NOT_IN_THE_LOBBY = {"chat", "last_chat_id", "receipts", "subscribers", "evening_reminded"}
_lobby_values = attrgetter(*(name for name in Room.model_fields if name not in NOT_IN_THE_LOBBY))
_control_values = attrgetter("stand_ins", "leaving", "pause", "offer")


def state_messages(
    round_: Round, seats: Iterable[Seat | None], context: Context
) -> dict[Seat | None, StateMessage]:
    """The round as each of `seats` may see it. None is a watcher."""
    rules, state, events = round_.rules, round_.state, round_.events
    open_view = None if rules.has_secrets else view_of(rules, state, None)
    ends, now = timers.timer_ends(round_), timers.time_shown(round_, context)
    messages = {}
    for seat in seats:
        timer = None
        if ends and round_.turn_seconds:
            # Your own if you are to act, or else the one that runs out first.
            end = ends[seat] if seat is not None and seat in ends else min(ends.values())
            timer = Timer(left_ms=max(0, end - now), total_ms=round_.turn_seconds * 1000)
        messages[seat] = StateMessage(
            table=round_.setup.table,
            round=round_.setup.number,
            seq=round_.seq,
            view=open_view or view_of(rules, state, seat),
            events=events if open_view else [rules.event_for(event, seat) for event in events],
            timer=timer,
            timed_out=round_.timed_out,
            by=round_.by,
            mover=round_.mover,
            legal=list(play.legal_for(round_, rules, seat)),
            offers=offers.open_to(round_, seat),
            chain=None if seat is None else round_.position.chains.get(seat),
        )
    return messages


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
