"""The lock that gives a store to one process: an empty database beside it.

That works on every system, and dies with the process.
"""

import sqlite3
from contextlib import closing
from pathlib import Path


def is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def lock(store: Path, patience: float) -> sqlite3.Connection:
    """Held until it is closed."""
    path = f"{store.resolve()}-lock"
    db = sqlite3.connect(path, timeout=patience, isolation_level=None, check_same_thread=False)
    try:
        db.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error:
        db.close()
        raise
    return db


def is_locked(store: Path) -> bool:
    try:
        with closing(lock(store, patience=0)):
            return False
    except sqlite3.OperationalError as error:
        if is_busy(error):
            return True
        raise
