"""Reads rooms as formats 1 and 2 laid them out, to migrate them or to show them to an operator.

A round's log was its packed value, then a chain of rows that each named the one before, then the
rows of the journal that were above the room's version. Format 1 had only the chain.
"""

import sqlite3
from collections import defaultdict
from typing import Any

from yourturn.stores.base import ROOM_LIFETIME_SECONDS, HistoryKind, StoredRoom, Timeline
from yourturn.stores.location import RoomDump
from yourturn.stores.packed_logs import unpack_log

CHAIN = """
WITH RECURSIVE chain AS (
    SELECT * FROM {0}log WHERE id = ?
    UNION SELECT log.* FROM {0}log AS log JOIN chain ON log.id = chain.previous_id
)
SELECT CAST(entries AS BLOB) FROM chain ORDER BY id
"""
LIVE_JOURNAL = """
SELECT code, journal.version, journal.played_at, round, entries, parts
FROM {0}journal AS journal JOIN {0}rooms AS rooms USING (code)
WHERE journal.version > rooms.version ORDER BY id
"""


class OldRooms:
    def __init__(self, db: sqlite3.Connection, found: int, prefix: str = "") -> None:
        self._db = db
        self._found = found
        self._prefix = prefix
        # It has no index, and was never more than a few minutes long.
        self._journal: dict[str, list[Any]] = defaultdict(list)
        for code, *move in self._rows(LIVE_JOURNAL, since=2):
            self._journal[code].append(move)

    def dump(self, code: str, *, with_past: bool) -> RoomDump | None:
        added = "keep_seconds, due_at" if self._found > 1 else f"{ROOM_LIFETIME_SECONDS}, NULL"
        rows = self._of_room(code, "rooms", f"version, played_at, CAST(snapshot AS BLOB), {added}")
        if not rows:
            return None
        version, played_at, head, keep_seconds, due = rows[0]
        parts = dict(self._of_room(code, "parts", "name, CAST(value AS BLOB)", since=2))
        for moved_to, moved_at, _, _, changed in self._journal.get(code, ()):
            version, played_at = moved_to, max(played_at, moved_at)
            lines = changed.split(b"\n")
            parts.update(zip(map(bytes.decode, lines[::2]), lines[1::2], strict=False))
        kept = {name: value for name, value in parts.items() if value}
        stored = StoredRoom(version, {**kept, "head": head}, {})
        due_at: dict[Timeline, int] = {} if due is None else {"running": due}
        history, logs = (self._history(code), self._logs(code)) if with_past else ({}, {})
        return RoomDump(code, stored, int(played_at + keep_seconds), due_at, {}, history, logs)

    def _history(self, code: str) -> dict[tuple[HistoryKind, int], bytes]:
        rows = self._of_room(code, "summaries", "round, summary", since=2)
        return {("round", number): summary for number, summary in rows}

    def _logs(self, code: str) -> dict[int, list[bytes]]:
        logs: dict[int, list[bytes]] = defaultdict(list)
        for number, packed in self._of_room(code, "packed_logs", "round, packed", since=2):
            logs[number] += unpack_log(packed)
        for number, last_id in self._of_room(code, "rounds", "round, last_id"):
            for (entries,) in self._rows(CHAIN, last_id):
                logs[number] += entries.split(b"\n")
        for _, _, number, entries, _ in self._journal.get(code, ()):
            logs[number] += entries.split(b"\n")
        return {number: log for number, log in logs.items() if log}

    def _of_room(self, code: str, table: str, columns: str, since: int = 1) -> list[Any]:
        return self._rows(f"SELECT {columns} FROM {{0}}{table} WHERE code = ?", code, since=since)

    def _rows(self, query: str, *values: object, since: int = 1) -> list[Any]:
        """`since` is the first format that had the table."""
        if self._found < since:
            return []
        return self._db.execute(query.format(self._prefix), values).fetchall()
