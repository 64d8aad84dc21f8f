"""A room as a head and named parts, so that a change stores only what it changed.

    head           the settings, who sits where, the door, and the format
    member:ID      one member or bot
    former:ID      one who played and has gone
    receipts:ID    a member's latest refs
    push:ID        a member's subscriptions, and the notification that awaits them
    chat:N         one line
    round          what is fixed for the round on the table
    table          what a move changes. With its sender's receipts, it is all that a move writes

Reading puts the pieces together, and replays no rules. A head may also be a whole `snapshot`, as in
format 1: its first write then stores every part.
"""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from yourturn_engine.errors import Refusal
from yourturn_engine.game import AnyGame
from yourturn_engine.games import GAMES
from yourturn_engine.model import Model
from yourturn_engine.records import snapshot
from yourturn_engine.records.encoding import encode, encode_all
from yourturn_engine.records.game_versions import stamp
from yourturn_engine.records.record import LogEntry, Move
from yourturn_engine.rooms.plain_moves import PlainMove
from yourturn_engine.rooms.progress import Progress
from yourturn_engine.rooms.room import Room, Round, read_round

IN_PARTS = {"seats", "bench", "former", "receipts", "chat", "subscribers", "table"}
IN_HEAD = tuple(name for name in Room.model_fields if name not in IN_PARTS)
_head_values = attrgetter(*IN_HEAD)
# The room's fields that hold values with an `id`, and the kind of part that each is stored as.
KEYED = {"former": "former", "chat": "chat", "subscribers": "push"}
FIXED_FOR_A_ROUND = {"secret", "entropy", "first_seq", "players", "rules_version"}
GONE = b""

HEAD = b'{"format":%d,"parts":true,"room":%b%b}'
TABLE = (
    b'{"dice_position":%d,"state":%b,"events":%b,"seq":%d,"fresh_seq":%d,'
    b'"clock_start":%d,"waits":%b,"timed_out":%b%b}'
)
MOVE = b'{"seat":%d,"action":%b,"events":%b,"by":"%b"}'


class Write(NamedTuple):
    head: bytes  # empty if it has not changed
    parts: dict[str, bytes]  # only those that have, and `GONE` for one to delete
    log: list[bytes]
    events: bytes | None  # of a new table, encoded once for the store and for every seat


def write_for(old: Room | None, new: Room, log: Iterable[LogEntry]) -> Write:
    """What turns the stored `old` into `new`. None for `old` stores everything."""
    parts: dict[str, bytes] = {}
    events = _add_table(parts, new.game, old.table if old else None, new.table)
    for field, kind in KEYED.items():
        before, after = old.__dict__[field] if old else (), new.__dict__[field]
        if before is not after:
            _add_changes(parts, kind, _by_id(before), _by_id(after))
    _add_changes(parts, "member", _people(old) if old else {}, _people(new))
    if old is None or old.receipts is not new.receipts:
        _add_changes(parts, "receipts", old.receipts if old else {}, new.receipts)
    head = b""
    if old is None or _head_values(old) != _head_values(new) or _seating(old) != _seating(new):
        written_by = stamp(GAMES[new.game].rules_version)
        head = HEAD % (snapshot.FORMAT, to_json(_head_of(new)), written_by)
    return Write(head, parts, [_entry(entry, events) for entry in log], events)


def write_for_move(rules: AnyGame, move: PlainMove) -> tuple[dict[str, bytes], bytes, bytes]:
    """The parts, the log entry and the events that `write_for` would give."""
    events = encode_all(move.progress.events)
    parts = {"table": _table_part(rules, rules.version_in_force, move.progress, events)}
    if member := move.receipt_for:
        parts[f"receipts:{member}"] = to_json(move.receipts[member])
    return parts, MOVE % (move.seat, encode(move.action), events, b"player"), events


def is_whole(head: bytes) -> bool:
    """Whether it holds the whole room, and has no parts."""
    return b'"parts":true,"room"' not in head[:40]


def read(head: bytes, parts: Mapping[str, bytes], old: Room | None = None) -> Room:
    """A room from all that is stored or, given `old`, from one write that followed it."""
    if head and is_whole(head):
        return snapshot.load(head)
    fields = snapshot.open_document(head)["room"] if head else None
    try:
        if old is None or fields is not None or any(map(_is_about_people, parts)):
            return _assemble(fields or _head_of_known(old), parts, old)
        table = _read_table(old.game, parts, old.table)
        return old.but(table=table, receipts=_merged("receipts", old.receipts, parts))
    except (*snapshot.UNREADABLE, Refusal) as error:
        raise snapshot.why_unreadable(error) from error


def _is_about_people(name: str) -> bool:
    return name.partition(":")[0] in ("member", "former", "chat", "push")


def _head_of(room: Room) -> dict[str, Any]:
    return dict(zip(IN_HEAD, _head_values(room), strict=True), seats=_seating(room))


def _seating(room: Room) -> list[str | None]:
    return [player.id if player else None for player in room.seats]


def _head_of_known(room: Room | None) -> dict[str, Any]:
    if room is None:
        raise ValueError("The room has no head")
    return _head_of(room)


def _people(room: Room) -> dict[str, Any]:
    return {one.id: one for one in (*room.seats, *room.bench) if one}


def _by_id(values: Iterable[Any]) -> dict[str, Any]:
    return {str(value.id): value for value in values}


def _add_changes(
    parts: dict[str, bytes], kind: str, old: Mapping[str, object], new: Mapping[str, object]
) -> None:
    for name, value in new.items():
        if value is not old.get(name) and value != old.get(name):
            parts[f"{kind}:{name}"] = to_json(value)
    for name in old:
        if name not in new:
            parts[f"{kind}:{name}"] = GONE


def _add_table(
    parts: dict[str, bytes], game: str, old: Round | None, new: Round | None
) -> bytes | None:
    if new is old:
        return None
    if new is None:
        parts["round"] = parts["table"] = GONE
        return None
    if old is None or old.first_seq != new.first_seq or old.players != new.players:
        parts["round"] = new.model_dump_json(include=FIXED_FOR_A_ROUND).encode()
    events = encode_all(new.events)
    parts["table"] = _table_part(GAMES[game], new.rules_version, new, events)
    return events


def _table_part(
    game: AnyGame | type[AnyGame], version: int, table: Round | Progress, events: bytes
) -> bytes:
    """`version` is of the rules that the round is played under."""
    return TABLE % (
        table.dice_position,
        encode(table.state),
        events,
        table.seq,
        table.fresh_seq,
        table.clock_start,
        to_json(table.waits) if table.waits else b"[]",
        b"null" if table.timed_out is None else b"%d" % table.timed_out,
        stamp(game.rules_version, unless=version),
    )


def _entry(entry: LogEntry, events: bytes | None) -> bytes:
    if type(entry) is Move and events:
        return MOVE % (entry.seat, encode(entry.action), events, entry.by.encode())
    return encode(entry)


def _merged(kind: str, old: Mapping[str, Any], parts: Mapping[str, bytes]) -> dict[str, Any]:
    merged = dict(old)
    for part, value in parts.items():
        found, _, name = part.partition(":")
        if found == kind and value:
            merged[name] = from_json(value)
        elif found == kind:
            merged.pop(name, None)
    return merged


def _read_table(game: str, parts: Mapping[str, bytes], old: Round | None) -> Round | None:
    if not parts.get("table"):
        return None if "table" in parts else old
    if "round" in parts:
        fixed = from_json(parts["round"])
    else:
        fixed = {name: getattr(old, name) for name in FIXED_FOR_A_ROUND}
    return read_round(game, {**fixed, **from_json(parts["table"])})


def _assemble(head: dict[str, Any], parts: Mapping[str, bytes], old: Room | None) -> Room:
    before = {kind: _by_id(old.__dict__[field] if old else ()) for field, kind in KEYED.items()}
    people = _merged("member", _people(old) if old else {}, parts)
    seats = [member_id and people.pop(member_id) for member_id in _own_seats(head, people)]
    return Room.model_validate(
        {
            **head,
            "seats": seats,
            "bench": _in_order(people, "arrival"),
            "former": _in_order(_merged("former", before["former"], parts), "left"),
            "chat": _in_order(_merged("chat", before["chat"], parts), "id"),
            "subscribers": _in_order(_merged("push", before["push"], parts), "id"),
            "receipts": _merged("receipts", old.receipts if old else {}, parts),
            "table": _read_table(head["game"], parts, old.table if old else None),
        }
    )


def _own_seats(head: dict[str, Any], people: dict[str, Any]) -> list[str | None]:
    """Format 2 could lend a seat, and so seat one member twice. Each seat goes to its member."""
    stored = {who: one for who, one in people.items() if isinstance(one, dict)}
    lenders = {who: one.pop("holds_for", None) for who, one in stored.items()}
    seats: list[str | None] = []
    for who in head["seats"]:
        if lenders.get(who) and lenders[who] not in head["seats"]:
            who = lenders[who]
        seats.append(None if who in seats else who)
    return [who for who in seats if who] if head["open_seating"] else seats


def _in_order(values: dict[str, Model | dict[str, Any]], field: str) -> list[object]:
    """Those that were not stored anew are still models."""
    return sorted(
        values.values(),
        key=lambda one: one[field] if isinstance(one, dict) else getattr(one, field),
    )
