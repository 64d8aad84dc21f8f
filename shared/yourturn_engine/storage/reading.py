"""From what is stored, in any format, to a room and its rounds. No rule is replayed."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from pydantic_core import from_json

from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.rooms.room import Room, RoomState
from yourturn_engine.storage import format_2
from yourturn_engine.storage.parts import FORMAT, HEAD, Json, Parts, fields_in, read_round

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)
# A room that only waits for its game, or another version of it, is not damaged.
NOT_DAMAGE = ("game_missing", "migration_failed", "unknown_rules", "room_too_new")


class Document(NamedTuple):
    """Plain data in today's format, which no game is needed to read."""

    room: Json
    rounds: dict[int, Json]
    unfinished: format_2.Unfinished | None = None  # set if it was stored in an older format


def read(parts: Parts, rounds: Mapping[int, bytes]) -> RoomState:
    """Refuses a room that is damaged, or that this release could only misread."""
    return state_in(document_of(parts, rounds))


def document_of(parts: Parts, rounds: Mapping[int, bytes]) -> Document:
    with _refusing_damage():
        found = from_json(parts[HEAD])["format"]
        if found > FORMAT:
            raise refuse("room_too_new")
        if found < FORMAT:
            return Document(*format_2.migrate(parts))
        return Document(fields_in(parts), {n: from_json(state) for n, state in rounds.items()})


def state_in(document: Document) -> RoomState:
    with _refusing_damage():
        room = Room.read(document.room)
        setups = [table.setup for table in room.tables.values() if table.setup]
        return RoomState(
            room, {one.number: read_round(one, document.rounds[one.number]) for one in setups}
        )


def after_write(
    old: RoomState, parts: Mapping[str, bytes | None], rounds: Mapping[int, bytes]
) -> RoomState:
    """From what one write changed."""
    with _refusing_damage():
        room = Room.read(fields_in(parts, old.room)) if parts else old.room
        current = {}
        for setup in (table.setup for table in room.tables.values() if table.setup):
            stored = rounds.get(setup.number)
            current[setup.number] = (
                read_round(setup, from_json(stored)) if stored else old.rounds[setup.number]
            )
        return RoomState(room, current)


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.reason in NOT_DAMAGE:
            raise
        raise refuse("room_damaged") from refusal
    except UNREADABLE as error:
        raise refuse("room_damaged") from error
