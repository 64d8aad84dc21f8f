"""A room's layout in Redis. It is a single hash, so it sits in one cluster slot and expires whole.

layout            3. A room without it is as an older release left it: see `old_layout.py`
version
snapshot          the part "head", where an older node looks, and finds the room too new
parts, rounds     the other parts' names and the rounds' numbers, each followed by a space
part:NAME
version:R, state:R
due_at, due:calendar, due:R
entries:R         how many entries the log of round R has
entry:R:N         each of those, from 0
summary:N, match:N, tournament:N
last_summary, last_match, last_tournament      the highest N of each
presence          for each node, what it last announced and when that lapses
"""

import time
from collections.abc import Mapping
from typing import TypeAlias

from yourturn.stores.base import (
    ROOM_LIFETIME_SECONDS,
    HistoryKind,
    StoredRoom,
    StoredRound,
    Timeline,
)
from yourturn.stores.location import RoomDump
from yourturn.stores.redis import old_layout

FORMAT_KEY = "yourturn:format"
# A hash of the server's own values. Each that expires has a key of its own.
VALUES_KEY = "yourturn:values"
EXPIRING_VALUE_PREFIX = "yourturn:lease:"

DUE_FIELDS: dict[Timeline, str] = {"running": "due_at", "calendar": "due:calendar"}
HISTORY_FIELDS: dict[HistoryKind, str] = {
    "round": "summary",
    "match": "match",
    "tournament": "tournament",
}

Fields: TypeAlias = Mapping[str, bytes]


def key_for(code: str) -> str:
    return f"yourturn:room:{{{code}}}"


def code_in(key: bytes) -> str:
    return key.decode(errors="replace").partition("{")[2][:-1]


def part_field(name: str) -> str:
    return "snapshot" if name == "head" else f"part:{name}"


def dump_from(code: str, fields: Fields, seconds_left: int) -> RoomDump:
    """One damaged room is no failure of the store, so it gets a head that will not parse."""
    version = _number(fields, "version")
    parts = {name: value for name, value in _of_kind(fields, "part").items() if value}
    parts["head"] = fields.get("snapshot", b"") if version else b""
    rounds = {
        number: StoredRound(_number(fields, f"version:{number}") or 1, state)
        for number, state in _numbered(fields, "state").items()
    }
    due = {timeline: _number(fields, name) for timeline, name in DUE_FIELDS.items()}
    rounds_due = {number: _number(fields, f"due:{number}") for number in rounds}
    # A key that was restored without its expiry has -1.
    lifetime = seconds_left if seconds_left >= 0 else ROOM_LIFETIME_SECONDS
    return RoomDump(
        code,
        StoredRoom(version or 1, parts, rounds),
        expires_at=int(time.time()) + lifetime,
        due_at={timeline: at for timeline, at in due.items() if at is not None},
        rounds_due_at={number: at for number, at in rounds_due.items() if at is not None},
        history={
            (kind, number): entry
            for kind, name in HISTORY_FIELDS.items()
            for number, entry in _numbered(fields, name).items()
        },
        logs=_logs(fields) if "layout" in fields else old_layout.logs(fields),
    )


def fields_of(room: RoomDump) -> dict[str, bytes | str | int]:
    version, parts, rounds = room.stored
    fields: dict[str, bytes | str | int] = {"layout": 3, "version": version}
    fields["parts"] = "".join(f"{name} " for name in parts if name != "head")
    fields["rounds"] = "".join(f"{number} " for number in rounds)
    fields |= {part_field(name): value for name, value in parts.items()}
    for number, (round_version, state) in rounds.items():
        fields |= {f"version:{number}": round_version, f"state:{number}": state}
    fields |= {DUE_FIELDS[timeline]: at for timeline, at in room.due_at.items()}
    fields |= {f"due:{number}": at for number, at in room.rounds_due_at.items()}
    for (kind, number), entry in sorted(room.history.items()):
        fields |= {
            f"{HISTORY_FIELDS[kind]}:{number}": entry,
            f"last_{HISTORY_FIELDS[kind]}": number,
        }
    for number, log in room.logs.items():
        fields[f"entries:{number}"] = len(log)
        fields |= {f"entry:{number}:{position}": entry for position, entry in enumerate(log)}
    return fields


def _logs(fields: Fields) -> dict[int, list[bytes]]:
    return {
        number: [fields.get(f"entry:{number}:{position}", b"") for position in range(int(count))]
        for number, count in _numbered(fields, "entries").items()
        if count.isdigit()
    }


def _number(fields: Fields, name: str) -> int | None:
    value = fields.get(name, b"")
    return int(value) if value.isdigit() else None


def _of_kind(fields: Fields, kind: str) -> dict[str, bytes]:
    """By what follows the colon."""
    prefix = f"{kind}:"
    return {name[len(prefix) :]: value for name, value in fields.items() if name.startswith(prefix)}


def _numbered(fields: Fields, kind: str) -> dict[int, bytes]:
    return {int(name): value for name, value in _of_kind(fields, kind).items() if name.isdecimal()}
