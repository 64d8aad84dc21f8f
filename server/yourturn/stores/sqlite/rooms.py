"""The statements that read and write rooms. The caller owns the transaction."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing

from yourturn.stores.base import HistoryKind, StoredRoom, StoredRound, Timeline, Write
from yourturn.stores.location import RoomDump

# A move leaves the room's row and its index alone, unless the expiry is out by more than this.
EXPIRY_PRECISION_SECONDS = 60
LARGEST_INTEGER = 2**63 - 1

VERSIONS = """
SELECT rooms.version, expires_at, number, rounds.version
FROM rooms LEFT JOIN rounds USING (code) WHERE code = ?
"""
SET_ROOM = "REPLACE INTO rooms VALUES (?, ?, ?, ?, ?)"
SET_PART = """
INSERT INTO parts VALUES (?, ?, ?) ON CONFLICT (code, name) DO UPDATE SET value = excluded.value
"""
ADD_ROUND = "INSERT INTO rounds VALUES (?, ?, ?, ?, ?)"
SET_ROUND = """
UPDATE rounds SET version = ?3, due_running = ?4, state = ?5 WHERE code = ?1 AND number = ?2
"""
APPEND = """
INSERT INTO log VALUES (
    ?1, ?2, coalesce((SELECT max(position) FROM log WHERE code = ?1 AND number = ?2) + 1, 0), ?3
)
"""
SET_OPENING = "UPDATE log SET entry = ?3 WHERE code = ?1 AND number = ?2 AND position = 0"
SET_HISTORY = "REPLACE INTO history VALUES (?, ?, ?, ?)"
LOG = """
SELECT CAST(entry AS BLOB) FROM log WHERE code = ? AND number = ? AND position >= ?
ORDER BY position LIMIT ?
"""
HISTORY = """
SELECT CAST(entry AS BLOB) FROM history WHERE code = ? AND kind = ? AND number < ?
ORDER BY number DESC LIMIT ?
"""
DUE = {
    "calendar": "SELECT due_calendar, code FROM rooms WHERE due_calendar <= ? ORDER BY 1",
    "running": """
        SELECT due_running, code FROM rooms WHERE due_running <= ?1
        UNION ALL SELECT due_running, code FROM rounds WHERE due_running <= ?1 ORDER BY 1
    """,
}


class Rooms:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def write(self, write: Write, now: int) -> bool:
        execute, code = self._db.execute, write.code
        rows = execute(VERSIONS, (code,)).fetchall()
        version, expires_at = rows[0][:2] if rows else (0, 0)
        if version != write.version:
            return False
        round_versions = {row[2]: row[3] for row in rows}
        for change in write.rounds:
            if change.version != round_versions.get(change.number, 0):
                return False

        keep_until = now + write.keep_seconds
        if write.parts:
            self._set_room(code, version + 1, keep_until, write.due_at)
            self._set_parts(code, write.parts)
        elif abs(keep_until - expires_at) > EXPIRY_PRECISION_SECONDS:
            self.keep(code, keep_until)
        for number, seen, state, log, due_at in write.rounds:
            if state is None:
                execute("DELETE FROM rounds WHERE code = ? AND number = ?", (code, number))
            else:
                execute(SET_ROUND if seen else ADD_ROUND, (code, number, seen + 1, due_at, state))
            for entry in log:
                execute(APPEND, (code, number, entry))
        for (kind, number), entry in write.history.items():
            execute(SET_HISTORY, (code, kind, number, entry))
        for number, entry in write.openings.items():
            execute(SET_OPENING, (code, number, entry))
        return True

    def keep(self, code: str, until: int) -> None:
        self._db.execute("UPDATE rooms SET expires_at = ? WHERE code = ?", (until, code))

    def _set_room(self, code: str, version: int, until: int, due: Mapping[Timeline, int]) -> None:
        self._db.execute(SET_ROOM, (code, version, until, due.get("running"), due.get("calendar")))

    def _set_parts(self, code: str, parts: Mapping[str, bytes | None]) -> None:
        for name, value in parts.items():
            if value is None:
                self._db.execute("DELETE FROM parts WHERE code = ? AND name = ?", (code, name))
            else:
                self._db.execute(SET_PART, (code, name, value))

    def delete(self, code: str) -> bool:
        for table in ("parts", "rounds", "log", "history"):
            self._db.execute(f"DELETE FROM {table} WHERE code = ?", (code,))
        return bool(self._db.execute("DELETE FROM rooms WHERE code = ?", (code,)).rowcount)

    def load(self, code: str) -> StoredRoom | None:
        row = self._select(code, "version FROM rooms").fetchone()
        if row is None:
            return None
        parts = dict(self._select(code, "name, CAST(value AS BLOB) FROM parts"))
        rows = self._select(code, "number, version, CAST(state AS BLOB) FROM rounds")
        rounds = {number: StoredRound(version, state) for number, version, state in rows}
        return StoredRoom(row[0], {"head": b"", **parts}, rounds)

    def log(self, code: str, number: int, start: int, limit: int) -> list[bytes]:
        rows = self._db.execute(LOG, (code, *map(_clamped, (number, start, limit))))
        return [entry for (entry,) in rows]

    def history(self, code: str, kind: HistoryKind, before: int | None, limit: int) -> list[bytes]:
        below = LARGEST_INTEGER if before is None else _clamped(before)
        return [
            entry for (entry,) in self._db.execute(HISTORY, (code, kind, below, _clamped(limit)))
        ]

    def due(self, timeline: Timeline, until: int, limit: int) -> list[str]:
        codes: dict[str, None] = {}
        with closing(self._db.execute(DUE[timeline], (until,))) as rows:
            while len(codes) < limit and (row := rows.fetchone()):
                codes[row[1]] = None
        return list(codes)

    def dump(self, code: str, *, with_past: bool) -> RoomDump | None:
        stored = self.load(code)
        if stored is None:
            return None
        times = self._select(code, "expires_at, due_running, due_calendar FROM rooms")
        expires_at, running, calendar = times.fetchone()
        both: dict[Timeline, int | None] = {"running": running, "calendar": calendar}
        due_at = {timeline: at for timeline, at in both.items() if at is not None}
        rows = self._select(code, "number, due_running FROM rounds")
        rounds_due_at = {number: at for number, at in rows if at is not None}
        history: dict[tuple[HistoryKind, int], bytes] = {}
        logs: dict[int, list[bytes]] = {}
        if with_past:
            rows = self._select(code, "kind, number, CAST(entry AS BLOB) FROM history")
            history = {(kind, number): entry for kind, number, entry in rows}
            for (number,) in self._select(code, "DISTINCT number FROM log"):
                logs[number] = self.log(code, number, 0, LARGEST_INTEGER)
        return RoomDump(code, stored, int(expires_at), due_at, rounds_due_at, history, logs)

    def add(self, room: RoomDump) -> bool:
        """False if its code is taken."""
        code, db = room.code, self._db
        if self._select(code, "1 FROM rooms").fetchone():
            return False
        self._set_room(code, room.stored.version, room.expires_at, room.due_at)
        self._set_parts(code, room.stored.parts)
        for number, (version, state) in room.stored.rounds.items():
            db.execute(ADD_ROUND, (code, number, version, room.rounds_due_at.get(number), state))
        db.executemany(SET_HISTORY, [(code, *key, entry) for key, entry in room.history.items()])
        for number, log in room.logs.items():
            rows = [(code, number, position, entry) for position, entry in enumerate(log)]
            db.executemany("INSERT INTO log VALUES (?, ?, ?, ?)", rows)
        return True

    def _select(self, code: str, columns_from_table: str) -> sqlite3.Cursor:
        return self._db.execute(f"SELECT {columns_from_table} WHERE code = ?", (code,))


def _clamped(number: int) -> int:
    """A number may come from a URL, and SQLite reads a negative limit as none."""
    return max(0, min(number, LARGEST_INTEGER))
