"""Moves SQLite's write-ahead log into the database file, and both onto the disk, often.

That bounds what a power cut can cost. It runs on a thread: left to SQLite, it would wait for the
disk inside some player's commit, and hold up every room.
"""

import contextlib
import sqlite3
import threading
from pathlib import Path

# Small checkpoints delay moves less than large ones do, but each has a fixed cost.
SECONDS_APART = 0.2
# A log that is never idle can start again from the top only after a checkpoint by its writer.
# That one does wait for the disk, so it comes only at this length (64 MiB).
LOG_PAGES = 16_000


class Checkpoints:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="checkpoints", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        with contextlib.closing(sqlite3.connect(self._path, timeout=0)) as database:
            while not self._stopping.wait(SECONDS_APART):
                # Nothing is lost by failing, and a full disk is reported by the writes it stops.
                with contextlib.suppress(sqlite3.Error):
                    database.execute("PRAGMA wal_checkpoint(PASSIVE)")
