"""A write, as steps for `scripts.COMMIT`: a name, a field and a value, on a line each.

The first steps check versions and set parts and states. They are also what other nodes are sent.
"""

from collections.abc import Iterator
from typing import TypeAlias

from yourturn.stores.base import RoundWrite, Write
from yourturn.stores.location import RoomDump
from yourturn.stores.redis.layout import DUE_FIELDS, HISTORY_FIELDS, part_field

Step: TypeAlias = tuple[str, str, bytes | int]


def request_for(write: Write, is_subscribed: bool, old_room: RoomDump | None = None) -> bytes:
    """Given `old_room`, it also brings that room's logs to today's layout."""
    needs_layout = bool(write.version) and old_room is None
    notified = _lines(_versions_and_values(write, needs_layout))
    upgrade = _lines(_upgrade(old_room)) if old_room else b""
    return b"%d %d\n%b%b%b" % (
        is_subscribed,
        len(notified),
        notified,
        upgrade,
        _lines(_rest(write)),
    )


def write_from(code: str, notified: bytes) -> Write:
    lines = notified.split(b"\n")
    versions: dict[str, int] = {}
    parts: dict[str, bytes | None] = {}
    rounds = []
    for step, field, value in zip(lines[::3], lines[1::3], lines[2::3], strict=False):
        kind, _, name = field.decode().partition(":")
        given = value if step == b"set" else None
        if step == b"expect":
            versions[name] = int(value)
        elif kind == "state":
            rounds.append(RoundWrite(int(name), versions[name], given))
        elif field:
            parts[name or "head"] = given
    return Write(code, versions[""], keep_seconds=0, parts=parts, rounds=rounds)


def _versions_and_values(write: Write, needs_layout: bool) -> Iterator[Step]:
    yield "expect", "version", write.version
    for change in write.rounds:
        yield "expect", f"version:{change.number}", change.version
    if needs_layout:
        yield "need_layout", "", b""
    for name, value in write.parts.items():
        yield _set_or_delete(part_field(name), value)
    for change in write.rounds:
        yield _set_or_delete(f"state:{change.number}", change.state)


def _upgrade(room: RoomDump) -> Iterator[Step]:
    yield "drop_old_logs", "", b""
    yield "set", "layout", 3
    for number, log in room.logs.items():
        yield "set", f"entries:{number}", len(log)
        for position, entry in enumerate(log):
            yield "set", f"entry:{number}:{position}", entry


def _rest(write: Write) -> Iterator[Step]:
    if not write.version:
        yield "set", "layout", 3
    if write.parts:
        yield "set", "version", write.version + 1
        for timeline, field in DUE_FIELDS.items():
            yield _set_or_delete(field, write.due_at.get(timeline))
    for name, value in write.parts.items():
        if name != "head":
            yield "unlist" if value is None else "list", "parts", name.encode()
    for number, seen, state, log, due_at in write.rounds:
        if state is None or not seen:
            yield "unlist" if state is None else "list", "rounds", number
        yield _set_or_delete(f"version:{number}", None if state is None else seen + 1)
        yield _set_or_delete(f"due:{number}", None if state is None else due_at)
        for entry in log:
            yield "append", str(number), entry
    for (kind, number), entry in write.history.items():
        yield "set", f"{HISTORY_FIELDS[kind]}:{number}", entry
        yield "raise", f"last_{HISTORY_FIELDS[kind]}", number
    for number, entry in write.openings.items():
        yield "replace", f"entry:{number}:0", entry
    yield "keep", "", write.keep_seconds


def _set_or_delete(field: str, value: bytes | int | None) -> Step:
    return ("delete", field, b"") if value is None else ("set", field, value)


def _lines(steps: Iterator[Step]) -> bytes:
    lines = []
    for step, field, value in steps:
        text = value if isinstance(value, bytes) else b"%d" % value
        if b"\n" in text:
            raise ValueError(f"The value for {field} holds a newline")
        lines.append(b"%b\n%b\n%b\n" % (step.encode(), field.encode(), text))
    return b"".join(lines)
