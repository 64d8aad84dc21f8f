"""One line about each of a person's rooms, with those that wait for them first."""

from collections.abc import Iterable
from datetime import datetime
from math import inf
from typing import Literal, TypeAlias

from pydantic import Field

from yourturn_engine.model import Millis, Model
from yourturn_engine.replies import Status
from yourturn_engine.rooms import alerts
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Member
from yourturn_engine.rooms.room import RoomState
from yourturn_engine.tables import timers

Need: TypeAlias = Literal["turn", "knock", "ready"]

MOST_URGENT_FIRST: tuple[Need | None, ...] = ("turn", "knock", "ready", None)


class MyRoom(Model):
    """What it says of a game is about your table."""

    code: str
    title: str | None
    next_at: datetime | None
    game: str
    status: Status
    paused: bool
    names: list[str] = Field(description="Those who are seated.")
    waiting_for: list[str] = Field(description="The names of those who are to act.")
    needs: Need | None = Field(description="What the room waits for from you.")
    left_ms: Millis | None = Field(description="On your turn's timer.")


class MyRooms(Model):
    rooms: list[MyRoom]
    gone: list[str] = Field(description="Codes of rooms that are missing, or that you are not in.")


def overview_of(state: RoomState, member: Member, context: Context) -> MyRoom:
    room, table = state.room, state.room.table_followed(member, None)
    round_, seat = state.running_at(table), table.seat_of(member.id)
    names = [room.person(who).name for who in table.seated]
    needs: Need | None = None
    left = 0
    if round_ and not round_.pause and seat in [one.seat for one in timers.people_awaited(round_)]:
        needs, now = "turn", round_.time_in(context)
        left = timers.timer_ends(round_).get(seat, now) - now
    elif alerts.askers_for(room, member):
        needs = "knock"
    elif alerts.holds_up_start(room, member.id):
        needs = "ready"
    return MyRoom(
        code=room.code,
        title=room.settings.title,
        next_at=room.settings.next_at,
        game=table.choice.game,
        status=table.status,
        paused=round_ is not None and round_.pause is not None,
        names=names,
        waiting_for=[names[one] for one in round_.rules.to_act(round_.state)] if round_ else [],
        needs=needs,
        left_ms=left if left > 0 else None,
    )


def by_urgency(rooms: Iterable[MyRoom]) -> list[MyRoom]:
    """Equals keep their order. A room that several of one device's tokens are in comes once."""
    ranked = sorted(rooms, key=lambda one: (MOST_URGENT_FIRST.index(one.needs), one.left_ms or inf))
    first_of: dict[str, MyRoom] = {}
    for room in ranked:
        first_of.setdefault(room.code, room)
    return list(first_of.values())
