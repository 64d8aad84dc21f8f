"""Rooms in SQLite: heads, parts and due times, with the journal's moves laid over them."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence

from yourturn.stores.base import NO_PARTS, Filing, Stored, StoredMove
from yourturn.stores.sqlite_journal import Journal, Tail
from yourturn.stores.sqlite_rounds import Rounds

MAKE = """
INSERT OR IGNORE INTO rooms (code, version, played_at, snapshot, keep_seconds, due_at)
VALUES (?1, ?2, ?3, ?4, ?5, ?6)
"""
SWAP = """
UPDATE rooms
SET version = ?2, played_at = ?3, snapshot = coalesce(nullif(?4, x''), snapshot),
    keep_seconds = ?5, due_at = ?6
WHERE code = ?1 AND version = ?7
"""
SET_PART = """
INSERT INTO parts VALUES (?, ?, ?) ON CONFLICT (code, name) DO UPDATE SET value = excluded.value
"""
EXPIRED = "SELECT code FROM rooms WHERE played_at + keep_seconds < ? LIMIT 1"


class Rooms:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.journal = Journal(db)
        self.rounds = Rounds(db, self.journal)

    def codes(self) -> Iterator[str]:
        return (code for (code,) in self.db.execute("SELECT code FROM rooms ORDER BY code"))

    def load(self, code: str) -> Stored | None:
        query = "SELECT version, CAST(snapshot AS BLOB) FROM rooms WHERE code = ?"
        row = self.db.execute(query, (code,)).fetchone()
        if row is None:
            return None
        version, snapshot = row
        query = "SELECT name, CAST(value AS BLOB) FROM parts WHERE code = ?"
        parts = dict(self.db.execute(query, (code,)))
        if tail := self.journal.tails.get(code):
            version = tail.version
            parts |= tail.parts
        kept = {name: value for name, value in parts.items() if value}
        return Stored(version, snapshot, kept or NO_PARTS)

    def due(self, until_ms: int, limit: int) -> list[str]:
        query = "SELECT code FROM rooms WHERE due_at <= ? ORDER BY due_at LIMIT ?"
        return [code for (code,) in self.db.execute(query, (until_ms, limit))]

    def save(
        self,
        code: str,
        stored: Stored,
        round_number: int,
        log: Sequence[bytes],
        filing: Filing,
        now: int,
    ) -> bool:
        if log and not stored.snapshot:
            entries = b"\n".join(log)
            move = StoredMove(code, stored.version, stored.parts, round_number, entries, filing)
            return self._save_move(move, now)
        return self._save_in_tables(code, stored, round_number, log, filing, now)

    def save_moves(self, moves: Sequence[StoredMove], now: int) -> None:
        for move in moves:
            move.saved = self._save_move(move, now)

    def _save_move(self, move: StoredMove, now: int) -> bool:
        tail = self.journal.tails.get(move.code) or self._begin_tail(move)
        if tail is None or not tail.can_take(move):
            return self._save_in_tables(*move.as_write(), now)
        self.journal.append(tail, move, now)
        return True

    def _begin_tail(self, move: StoredMove) -> Tail | None:
        """None unless the room is at the version before, and under the same filing."""
        query = "SELECT keep_seconds, due_at FROM rooms WHERE code = ? AND version = ?"
        row = self.db.execute(query, (move.code, move.version - 1)).fetchone()
        return self.journal.begin_tail(move) if row and Filing(*row) == move.filing else None

    def _save_in_tables(
        self,
        code: str,
        stored: Stored,
        round_number: int,
        log: Sequence[bytes],
        filing: Filing,
        now: int,
    ) -> bool:
        """The room's tail is folded in the same strokes."""
        version, snapshot, parts = stored
        tail = self.journal.tails.get(code)
        if tail and tail.version != version - 1:
            return False
        if tail and tail.round != round_number:
            self.fold(code)
            tail = None
        row = (code, version, now, snapshot, filing.keep_seconds, filing.due_at)
        if version == 1:
            written = self.db.execute(MAKE, row)
        else:
            written = self.db.execute(SWAP, (*row, tail.folded_version if tail else version - 1))
        if not written.rowcount:
            return False
        if tail:
            parts, log = {**tail.parts, **parts}, [*tail.entries, *log]
            self.journal.forget(code)
        self._set_parts(code, parts)
        if filing.summary is not None:
            self.rounds.finish(code, round_number, filing.summary, log)
        elif log:
            self.rounds.append(code, round_number, log)
        return True

    def fold(self, code: str) -> None:
        """Move the room's tail out of the journal, into its row, its parts and its log."""
        tail = self.journal.tails.get(code)
        if tail is None:
            return
        query = "UPDATE rooms SET version = ?, played_at = max(played_at, ?) WHERE code = ?"
        self.db.execute(query, (tail.version, tail.played_at, code))
        self._set_parts(code, tail.parts)
        self.rounds.append(code, tail.round, tail.entries)
        self.journal.forget(code)

    def _set_parts(self, code: str, parts: Mapping[str, bytes]) -> None:
        for name, value in parts.items():
            if value:
                self.db.execute(SET_PART, (code, name, value))
            else:
                self.db.execute("DELETE FROM parts WHERE code = ? AND name = ?", (code, name))

    def rewrite_round(
        self, code: str, number: int, summary: bytes | None, packed: bytes | None
    ) -> None:
        if not self.db.execute("SELECT 1 FROM rooms WHERE code = ?", (code,)).fetchone():
            return
        self.fold(code)
        if summary is not None:
            self.rounds.finish(code, number, summary)
        if packed is not None:
            self.rounds.replace_log(code, number, packed)

    def delete(self, code: str) -> bool:
        self.journal.erase(code)
        return self._delete_folded(code)

    def expire_one(self, now: int) -> int | None:
        """Returns how many rooms it deleted, or None if no room's time is up."""
        row = self.db.execute(EXPIRED, (now,)).fetchone()
        if row is None:
            return None
        (code,) = row
        if code in self.journal.tails:
            # Its row does not know of its latest moves yet.
            self.fold(code)
            return 0
        return self._delete_folded(code)

    def _delete_folded(self, code: str) -> bool:
        self.rounds.delete(code)
        self.db.execute("DELETE FROM parts WHERE code = ?", (code,))
        return bool(self.db.execute("DELETE FROM rooms WHERE code = ?", (code,)).rowcount)
