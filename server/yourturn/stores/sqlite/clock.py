"""The time by which SQLite rooms expire, which a wrong date cannot push forward.

The store remembers the last time that it trusted. A date far ahead of that is either a long rest
or a wrong clock, and one reading cannot tell which. Until the date has held for a day of running,
the trusted time moves only as fast as the server runs.
"""

import logging
import sqlite3
import time

logger = logging.getLogger(__name__)

DAY_SECONDS = 24 * 3600
BELIEVABLE_JUMP_SECONDS = DAY_SECONDS
DOUBT_SECONDS = DAY_SECONDS


class ExpiryClock:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        trusted, doubted = db.execute("SELECT * FROM clock").fetchone()
        self._trusted: int = trusted or int(time.time())
        self._doubted_seconds: int = doubted
        self._read_at = int(time.monotonic())
        self._told = False
        self._changes_when_saved = -1

    def stamp(self) -> int:
        """The time to record for a write. A date in the past must not age the room."""
        return max(int(time.time()), self._trusted)

    def advance(self) -> int:
        """Read the date, store what was learnt, and give the time up to which rooms may expire."""
        now, ticks = int(time.time()), int(time.monotonic())
        ran, self._read_at = ticks - self._read_at, ticks
        jump = now - (self._trusted + ran)
        is_sparing = False
        if jump > BELIEVABLE_JUMP_SECONDS and self._doubted_seconds + ran < DOUBT_SECONDS:
            self._trusted += ran
            self._doubted_seconds += ran
            is_sparing = self._spares_rooms(now, jump)
        else:
            self._trusted = max(self._trusted, now)
            self._doubted_seconds, self._told = 0, False
        # A store that nobody uses is left alone. At worst its next start doubts a true date.
        if is_sparing or self._db.total_changes != self._changes_when_saved:
            row = (self._trusted, self._doubted_seconds)
            self._db.execute("UPDATE clock SET trusted_time = ?, doubted_seconds = ?", row)
            self._changes_when_saved = self._db.total_changes
        return min(now, self._trusted)

    def _spares_rooms(self, now: int, jump: int) -> bool:
        query = "SELECT 1 FROM rooms WHERE expires_at BETWEEN ? AND ? LIMIT 1"
        spares = bool(self._db.execute(query, (self._trusted, now)).fetchone())
        if spares and not self._told:
            self._told = True
            logger.info(
                "The date is %.0f days later than the store last saw. In case the clock is wrong, "
                "those days count against no room until the server has run for a day",
                jump / DAY_SECONDS,
            )
        return spares
