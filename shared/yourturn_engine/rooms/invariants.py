"""What must hold of every room that is stored."""

from collections import Counter
from collections.abc import Iterator

from yourturn_engine.rooms.member import is_bot
from yourturn_engine.rooms.room import RoomState
from yourturn_engine.tables.table import FIRST_TABLE, MOST_TABLES, Table


class BrokenModel(Exception):
    """A rule of ours has made a room that must not be stored."""


def check(state: RoomState) -> None:
    if fault := next(_faults(state), None):
        raise BrokenModel(fault)


def _faults(state: RoomState) -> Iterator[str]:
    room = state.room
    members = room.members.values()
    if len({member.key for member in members}) != len(members):
        yield "Two members have one token"
    if members and sum(member.role == "owner" for member in members) != 1:
        yield "The room does not have exactly one owner"
    if FIRST_TABLE not in room.tables or len(room.tables) > MOST_TABLES:
        yield "The room has no first table, or too many"
    places = Counter(who for table in room.tables.values() for who in (*table.people, *table.queue))
    if any(count > 1 for count in places.values()):
        yield "Someone is in two places"
    on_tables = {table.setup.number for table in room.tables.values() if table.setup}
    if on_tables != state.rounds.keys():
        yield "The rounds are not those that the tables name"
    for table in room.tables.values():
        yield from _faults_at(state, table)


def _faults_at(state: RoomState, table: Table) -> Iterator[str]:
    seated, round_ = table.seated, state.round_on(table)
    if len(set(seated)) != len(seated):
        yield "Someone is in two seats"
    if table.open_seating and len(seated) != len(table.seats):
        yield "Open seating has a gap"
    if table.playing != (round_ is not None and not round_.is_over):
        yield "A table and its round disagree on whether it is over"
    if table.playing and round_ and tuple(seated) != round_.setup.roster:
        yield "The seats are not the running round's roster"
    # Someone who leaves mid-round keeps their seat until it ends.
    waiting = (*table.queue, *table.ready, *(() if table.playing else seated))
    if any(who not in state.room.members and not is_bot(who) for who in waiting):
        yield "A table waits for someone who is no member"
