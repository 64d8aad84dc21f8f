"""Reads a SQLite store from outside its server, in any format, and changes nothing."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from yourturn.stores.base import StoreError
from yourturn.stores.sqlite.file import connect_read_only, format_of, refuse_another_files_log

STEPS_BETWEEN_SIGNALS = 100_000


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """The store as it is at one moment, latest moves included, even while a server runs."""
    with _connected(path) as db:
        db.execute("BEGIN")
        # The first read fixes the moment.
        format_of(db, path)
        yield db


def copy_file(path: Path, empty_file: Path) -> None:
    """The store at one moment, in the format that it has, without what was deleted from it."""
    with _connected(path) as db:
        try:
            db.execute("VACUUM INTO ?", (str(empty_file),))
        except sqlite3.Error as error:
            raise StoreError(f"Cannot copy the store at {path}: {error}") from error


def look_for_damage(path: Path) -> None:
    with _connected(path) as db:
        (verdict,) = db.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise StoreError(f"{path} is damaged ({verdict.splitlines()[-1]})")


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        if not path.is_file():
            raise StoreError(f"There is no store at {path.absolute()}")
        if not os.access(path, os.R_OK):
            raise StoreError(f"You may not read {path}. Run this as the server's user")
        refuse_another_files_log(path)
        rested_since = _at_rest_since(path)
        # Otherwise even a reader leaves -wal and -shm files, and needs the right to make them.
        with closing(connect_read_only(path, immutable=rested_since is not None)) as db:
            # Python hears of a signal only when it runs, and one statement may take minutes.
            db.set_progress_handler(lambda: None, STEPS_BETWEEN_SIGNALS)
            if not format_of(db, path):
                raise StoreError(f"There is no store at {path.absolute()}: the file is empty")
            yield db
        if rested_since not in (None, path.stat().st_mtime_ns):
            raise StoreError(f"A server started on {path} while it was being read. Try again")
    except sqlite3.Error as error:
        raise StoreError(f"Cannot read the store at {path}: {error}") from error


def _at_rest_since(path: Path) -> int | None:
    """When the file was last written, or None if it is open or was left open."""
    target = path.resolve()
    in_use = any(Path(f"{target}{ending}").exists() for ending in ("-wal", "-journal"))
    return None if in_use else target.stat().st_mtime_ns
