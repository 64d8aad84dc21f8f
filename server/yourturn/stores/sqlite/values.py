"""The server's own values in SQLite, which belong to no room."""

import sqlite3
import time

SET_VALUE = "REPLACE INTO server_values VALUES (?, ?)"
GET_VALUE = """
SELECT value FROM expiring_values WHERE name = ?1 AND ends_at > ?2
UNION ALL SELECT value FROM server_values WHERE name = ?1
"""


class Values:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        # A temporary table is in no backup, and ends with the process.
        db.execute("CREATE TEMP TABLE expiring_values (name TEXT PRIMARY KEY, value, ends_at)")

    def get(self, name: str) -> bytes | None:
        rows = self._db.execute(GET_VALUE, (name, time.monotonic())).fetchall()
        return rows[0][0] if rows else None

    def set(self, name: str, value: bytes, replace: bool, seconds: int | None) -> bool:
        if not replace and self.get(name) is not None:
            return False
        if seconds is None:
            self._db.execute(SET_VALUE, (name, value))
        else:
            now = time.monotonic()
            self._db.execute("DELETE FROM expiring_values WHERE ends_at <= ?", (now,))
            row = (name, value, now + seconds)
            self._db.execute("REPLACE INTO expiring_values VALUES (?, ?, ?)", row)
        return True
