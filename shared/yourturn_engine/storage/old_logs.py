"""Formats 1 and 2 wrote names into each round's log, from which an erased one must be taken."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from pydantic_core import from_json, to_json

from yourturn_engine.messages import MemberId
from yourturn_engine.results.history import StoredResult
from yourturn_engine.rooms import chat
from yourturn_engine.rooms.room import Change, Room
from yourturn_engine.storage.parts import Json
from yourturn_engine.tables.seating import BOT_NAMES


class Erasure(NamedTuple):
    id: MemberId
    name: str
    first_round: int


def without_name(
    change: Change, erasure: Erasure, openings: Mapping[int, bytes], results: Iterable[StoredResult]
) -> Change:
    """`openings` are the first entries of the logs, by round."""
    rewritten, erased = dict(change.openings), dict[int, set[str]]()
    for number, entry in openings.items():
        opening = from_json(rewritten.get(number, entry))
        if seats := _seats_of(change.room, erasure, opening):
            erased[number] = {opening["names"][seat] for seat in seats}
            names = ["" if seat in seats else name for seat, name in enumerate(opening["names"])]
            rewritten[number] = to_json({**opening, "names": names})
    for result in results:
        if theirs := erased.get(result.round, set()).intersection(result.names.values()):
            others = {who: name for who, name in result.names.items() if name not in theirs}
            change = change.with_history(result.but(names=others))
    former_names = set[str]().union(*erased.values())
    lines = [
        one for one in change.room.chat.values() if not one.member and one.name in former_names
    ]
    room = chat.without_lines(change.room, lines)
    return replace(change, room=room, openings=tuple(rewritten.items()), erases=True)


def _seats_of(room: Room, erasure: Erasure, opening: Json) -> list[int]:
    """Format 1 stored names alone, which cannot tell someone who renamed from someone who left.

    So a log without their name loses the one in their seat, if that is nobody else's. If they have
    no seat, it loses every name that is nobody else's.
    """
    names: list[str] = opening.get("names", [])
    if "members" in opening:
        return [seat for seat in range(len(names)) if opening["members"][seat] == erasure.id]
    if erasure.name in names:
        return [seat for seat, name in enumerate(names) if name == erasure.name]
    known = {"", *BOT_NAMES, *(one.name for one in room.members.values())}
    known |= {one.name for one in room.former.values()}
    own = room.first_table.seat_of(erasure.id)
    return [seat for seat, name in enumerate(names) if own in (None, seat) and name not in known]
