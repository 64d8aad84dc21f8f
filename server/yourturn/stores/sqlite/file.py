"""Opens a SQLite store's file for one server alone, and notices if it is taken away."""

import logging
import os
import sqlite3
import struct
import threading
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from yourturn.stores.base import StoreError
from yourturn.stores.location import StoreInUse
from yourturn.stores.sqlite.locks import is_busy, lock
from yourturn.stores.sqlite.mailbox import ask_server
from yourturn.stores.sqlite.schema import APPLICATION_ID, migrate
from yourturn_engine.storage import FORMAT

logger = logging.getLogger(__name__)

# Long enough for a server that is stopping to let go.
OPEN_PATIENCE_SECONDS = 1
# A larger file is checked for damage while the server runs, so that a restart stays quick.
CHECKED_AT_START_BYTES = 64 * 2**20
# From the start of the file: its page size and journal mode, its change counter, and its length.
HEADER_FIELDS = struct.Struct(">16x4s4xII")
# The header's byte 18 is 1 in a backup, and 2 in a file that has a write-ahead log.
JOURNAL_MODE_BYTE = slice(18, 19)
WITHOUT_LOG = b"\x01"

SETTINGS = f"""
PRAGMA synchronous = FULL;
-- On macOS a plain fsync stops at the drive's cache.
PRAGMA fullfsync = ON;
PRAGMA wal_autocheckpoint = 4000;
PRAGMA journal_size_limit = {32 * 2**20};
-- Or names and chat would stay readable in free pages after they are deleted.
PRAGMA secure_delete = ON;
"""


class Header(NamedTuple):
    layout: bytes
    changes: int
    pages: int

    def follows(self, earlier: "Header") -> bool:
        """A file that went back has had a backup copied over it."""
        grew = self.changes >= earlier.changes and self.pages >= earlier.pages
        return grew and self.layout == earlier.layout


def is_damage(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def connect_read_only(path: Path, *, immutable: bool = False) -> sqlite3.Connection:
    """Safe beside a running server, since it can neither write nor checkpoint."""
    address = f"{path.resolve().as_uri()}?mode=ro&immutable={immutable:d}"
    return sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)


def refuse_another_files_log(path: Path) -> None:
    """Call it before connecting: SQLite would write an old store's log into a restored backup."""
    log = Path(f"{path.resolve()}-wal")
    try:
        with path.open("rb") as file:
            has_no_log = file.read(HEADER_FIELDS.size)[JOURNAL_MODE_BYTE] == WITHOUT_LOG
        is_foreign = has_no_log and log.stat().st_size > 0
    except FileNotFoundError:
        return
    if is_foreign:
        raise StoreError(
            f"{log} belongs to the store that {path.name} replaced. Move it away, and the -shm "
            "file too"
        )


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Refuses another program's, and a newer release's."""
    (tables,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    (owner,) = db.execute("PRAGMA application_id").fetchone()
    (found,) = db.execute("PRAGMA user_version").fetchone()
    if tables and owner != APPLICATION_ID:
        raise StoreError(f"{path} is another program's database")
    if found > FORMAT:
        raise StoreError(
            f"{path} was written by a newer release (format {found}; this one reads up to {FORMAT})"
        )
    return int(found) if tables else 0


class StoreFile:
    """`db` is the only connection that may write or checkpoint.

    In SQLite before 3.51.3, a checkpoint on one that races a write on another can corrupt the file.
    """

    def __init__(self, path: Path) -> None:
        # SQLite keeps its other files beside the target of a symbolic link.
        self.path = path.resolve()
        self._watched = (str(self.path), f"{self.path}-wal")
        self._resources = ExitStack()
        try:
            self._open()
        except BaseException as error:
            self.close()
            if isinstance(error, OSError | sqlite3.Error):
                raise self.failure_to_open(error) from error
            raise

    def _open(self) -> None:
        if self.path.is_dir():
            raise StoreError(f"Cannot write to the store at {self.path}: it is a folder")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._resources.enter_context(closing(lock(self.path, OPEN_PATIENCE_SECONDS)))
        if not self.path.exists():
            # It will hold hands and unrevealed secrets.
            self.path.touch(mode=0o600)
        refuse_another_files_log(self.path)
        # Closed after the connection: closing any descriptor of a file drops SQLite's locks on it.
        self.raw = self._resources.enter_context(self.path.open("r+b", buffering=0))
        self.db = sqlite3.connect(
            self.path, timeout=OPEN_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._resources.callback(self.db.close)
        found = format_of(self.db, self.path)
        small = self.path.stat().st_size <= CHECKED_AT_START_BYTES
        if small:
            self._look_for_damage(self.db)
        self.db.executescript(SETTINGS)
        if found < FORMAT:
            # This fails while any other connection is open, such as an older release's server.
            self.db.execute("PRAGMA journal_mode = DELETE")
            migrate(self.db, found)
        self.db.executescript("PRAGMA journal_mode = WAL; PRAGMA temp_store = MEMORY")
        # Proves that the file can be written, and makes the write-ahead log.
        self.db.executescript("BEGIN IMMEDIATE; DELETE FROM probe; COMMIT")
        # From here on, waiting for a lock inside SQLite would stop every room.
        self.db.execute("PRAGMA busy_timeout = 0")
        self._inodes = self._read_inodes()
        self._header = self._read_header()
        if not small:
            threading.Thread(target=self._report_damage, name="damage-check", daemon=True).start()

    def close(self) -> None:
        self._resources.close()

    def failure_to_open(self, error: Exception) -> StoreError:
        if is_damage(error):
            return self._damaged(error)
        if is_busy(error):
            return StoreInUse(
                f"The store at {self.path} is in use by another server or program. Stop that one, "
                "or give this one its own --store. Several servers can share a Redis",
                ask=partial(ask_server, self.path),
            )
        return StoreError(f"Cannot write to the store at {self.path}: {error}")

    def _damaged(self, cause: object) -> StoreError:
        return StoreError(
            f"The store at {self.path} is damaged ({cause}). Move it away with its -wal and "
            "-shm files, and put a backup in its place"
        )

    def _look_for_damage(self, db: sqlite3.Connection) -> None:
        (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise self._damaged(verdict.splitlines()[-1])

    def _report_damage(self) -> None:
        try:
            with closing(connect_read_only(self.path)) as db:
                self._look_for_damage(db)
        except StoreError as error:
            logger.error("%s", error)
        except sqlite3.Error as error:
            if is_damage(error):
                logger.error("%s", self._damaged(error))

    def confirm_in_place(self) -> None:
        """SQLite goes on writing to a deleted file, and all of that is lost at the next start."""
        try:
            same_files = self._read_inodes() == self._inodes
            in_place = same_files and self._read_header().follows(self._header)
        except (OSError, ValueError, struct.error):
            in_place = False
        if not in_place:
            raise StoreError(
                f"The store at {self.path} was deleted, moved or replaced while in use. Move its "
                "files back, or else stop the server, restore a backup if you have one, and start "
                "it again"
            )

    def checkpoint(self, mode: str) -> bool:
        """Returns False if a reader kept part of the write-ahead log from being copied."""
        self.confirm_in_place()
        busy, pages, copied = self.db.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
        self.confirm_in_place()
        self._header = self._read_header()
        return not busy and pages == copied

    def _read_inodes(self) -> list[int]:
        # Before every commit, where `Path.stat` would cost twice as much.
        return [os.stat(name).st_ino for name in self._watched]  # noqa: PTH116

    def _read_header(self) -> Header:
        self.raw.seek(0)
        return Header(*HEADER_FIELDS.unpack(self.raw.read(HEADER_FIELDS.size)))
