"""How an operator's command reaches the server that has a SQLite store open.

Only the server may write to the store, so the command leaves a request in a small database beside
it, and the server leaves its answer there. It takes the same rights as the store's own files, and
has no address that a proxy or a tunnel could reach. It keeps no write-ahead log, so any number of
connections may write to it.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from pathlib import Path

from yourturn.stores.base import StoreError
from yourturn.stores.sqlite.locks import is_busy, is_locked

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
TAKE_PATIENCE_SECONDS = 10
# After a delete, the whole file is searched for traces. A server that has died is noticed at once.
ANSWER_PATIENCE_SECONDS = 600

TABLE = """
CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    request BLOB NOT NULL,
    taken INTEGER NOT NULL DEFAULT 0,
    answer BLOB
)
"""


async def answer_requests(store: Path, answer: Callable[[bytes], Awaitable[bytes]]) -> None:
    """For the server, once it has the store. Runs until it is cancelled."""
    path = _mailbox_of(store)
    try:
        # Requests that an earlier server never took must not be carried out now.
        path.unlink(missing_ok=True)
        path.touch(mode=0o600, exist_ok=False)
        with closing(_connect(path, patience=0)) as db:
            await _execute(db, TABLE)
            while True:
                await _answer_next(db, answer)
    except (OSError, sqlite3.Error) as error:
        logger.warning("`yourturn rooms delete` cannot reach this server: %s: %s", path, error)
    finally:
        with suppress(OSError):
            path.unlink()


async def _answer_next(db: sqlite3.Connection, answer: Callable[[bytes], Awaitable[bytes]]) -> None:
    query = "SELECT id, request FROM requests WHERE NOT taken ORDER BY id LIMIT 1"
    while not (row := (await _execute(db, query)).fetchone()):
        await asyncio.sleep(LOOK_SECONDS)
    number, request = row
    # Unless it has been withdrawn since.
    if (await _execute(db, "UPDATE requests SET taken = 1 WHERE id = ?", number)).rowcount:
        given = await answer(request)
        await _execute(db, "UPDATE requests SET answer = ? WHERE id = ?", given, number)


async def _execute(db: sqlite3.Connection, statement: str, *values: object) -> sqlite3.Cursor:
    """Waits for a lock without holding the loop."""
    while True:
        try:
            return db.execute(statement, values)
        except sqlite3.OperationalError as error:
            if not is_busy(error):
                raise
        await asyncio.sleep(LOOK_SECONDS)


def ask_server(store: Path, request: bytes) -> bytes:
    """For a command that found the store in use. Blocks until the server has answered."""
    path = _mailbox_of(store)
    if not path.exists():
        raise _nobody_listens(store)
    try:
        with closing(_connect(path, TAKE_PATIENCE_SECONDS)) as db:
            number = db.execute("INSERT INTO requests (request) VALUES (?)", (request,)).lastrowid
            try:
                return _await_answer(db, number, store)
            finally:
                with suppress(sqlite3.Error):
                    db.execute("DELETE FROM requests WHERE id = ?", (number,))
    except sqlite3.Error as error:
        raise StoreError(f"Cannot reach the server through {path}: {error}") from error


def _await_answer(db: sqlite3.Connection, number: int | None, store: Path) -> bytes:
    path, asked_at = _mailbox_of(store), time.monotonic()
    inode = _inode_of(path)
    while True:
        time.sleep(LOOK_SECONDS / 5)
        waited = time.monotonic() - asked_at
        stopped = _inode_of(path) != inode or not is_locked(store)
        query = "SELECT taken, answer FROM requests WHERE id = ?"
        taken, answer = db.execute(query, (number,)).fetchone()
        if answer is not None:
            return bytes(answer)
        if stopped or waited > ANSWER_PATIENCE_SECONDS:
            raise StoreError("The server stopped answering. `rooms show` tells if it was done")
        withdrawal = "DELETE FROM requests WHERE id = ? AND NOT taken"
        overdue = not taken and waited > TAKE_PATIENCE_SECONDS
        if overdue and db.execute(withdrawal, (number,)).rowcount:
            raise _nobody_listens(store)


def _nobody_listens(store: Path) -> StoreError:
    return StoreError(
        f"The store at {store} is in use by a program that does not answer, such as a server of "
        "an older release. Nothing was changed. Stop it, and try again"
    )


def _mailbox_of(store: Path) -> Path:
    return Path(f"{store.resolve()}-requests")


def _inode_of(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except FileNotFoundError:
        return None


def _connect(path: Path, patience: float) -> sqlite3.Connection:
    address = f"{path.as_uri()}?mode=rw"
    db = sqlite3.connect(address, uri=True, timeout=patience, isolation_level=None)
    # Nothing here outlives a server, so nothing needs to reach the disk.
    db.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY")
    return db
