"""Copies every room from one store to another, and checks each by reading it back."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from yourturn.stores.base import StoreError
from yourturn.stores.location import RoomDump, Source, Target

# SQLite spares overdue rooms for a day, in case the clock is wrong. So does a copy, or restoring
# an old backup would restore nothing.
GRACE_SECONDS = 24 * 3600
EXPIRY_TOLERANCE_SECONDS = 60
CLASHES_NAMED = 5


@dataclass
class Outcome:
    copied: int = 0
    already_there: int = 0
    clashes: int = 0  # the target has something else under that code
    first_clashes: list[str] = field(default_factory=list)
    kept_values: list[str] = field(default_factory=list)  # the target has its own of these


async def copy_all(source: Source, target: Target, advance: Callable[[int], None]) -> Outcome:
    """Each room arrives whole or not at all, so a copy that was cut short can be run again."""
    outcome = Outcome(kept_values=await _copy_server_values(source, target))
    async for codes in source.codes():
        rooms = [_with_time_left(room) for room in await source.read(codes, with_past=True)]
        written = await target.add(rooms)
        found = {room.code: room for room in await target.read(codes, with_past=True)}
        for room in rooms:
            if room.code in written:
                _check(room, found.get(room.code))
                outcome.copied += 1
            elif room.code in found and room.matches(found[room.code]):
                outcome.already_there += 1
            else:
                outcome.clashes += 1
                outcome.first_clashes = [*outcome.first_clashes, room.code][:CLASHES_NAMED]
        advance(len(codes))
    return outcome


async def _copy_server_values(source: Source, target: Target) -> list[str]:
    """Rooms depend on these, so a store that has rooms keeps its own. Gives those it kept."""
    values = await source.server_values()
    own = await target.server_values() if await target.count() else {}
    await target.set_server_values({name: values[name] for name in values.keys() - own.keys()})
    return [name for name in values.keys() & own.keys() if values[name] != own[name]]


def _with_time_left(room: RoomDump) -> RoomDump:
    now = int(time.time())
    if room.expires_at > now + EXPIRY_TOLERANCE_SECONDS:
        return room
    return room._replace(expires_at=now + GRACE_SECONDS)


def _progress(room: RoomDump) -> tuple[int, int]:
    return room.stored.version, sum(version for version, _ in room.stored.rounds.values())


def _check(room: RoomDump, copy: RoomDump | None) -> None:
    if copy and _progress(copy) > _progress(room):
        # Its players have found it on a running node, and played on.
        return
    lasts_as_long = copy and abs(copy.expires_at - room.expires_at) <= EXPIRY_TOLERANCE_SECONDS
    if not (copy and lasts_as_long and room.matches(copy)):
        raise StoreError(f"The copy of room {room.code} does not match it, so copying has stopped")
