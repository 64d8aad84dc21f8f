"""The hub's interface, on one SQLite file."""

import asyncio
import logging
import shutil
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from yourturn.stores.base import (
    HistoryKind,
    ShouldKeep,
    Store,
    StoredRoom,
    StoreError,
    Timeline,
    Write,
)
from yourturn.stores.sqlite.clock import ExpiryClock
from yourturn.stores.sqlite.connection import Connection
from yourturn.stores.sqlite.file import StoreFile
from yourturn.stores.sqlite.mailbox import answer_requests
from yourturn.stores.sqlite.rooms import Rooms
from yourturn.stores.sqlite.upkeep import Upkeep
from yourturn.stores.sqlite.values import Values
from yourturn.stores.sqlite.wiping import Wiper

logger = logging.getLogger(__name__)

READER_PATIENCE_SECONDS = 2
# Larger than a move, or a nearly full disk would pass the check.
PROBE_BYTES = 32 * 1024


class SqliteStore(Store):
    def __init__(self, path: Path, should_keep: ShouldKeep | None = None) -> None:
        self.path = path
        self._should_keep = should_keep
        self._is_open = False

    @property
    def cluster(self) -> None:
        return None

    async def open(self) -> None:
        self._file = file = StoreFile(self.path)
        try:
            self._clock = ExpiryClock(file.db)
            self._values = Values(file.db)
        except sqlite3.Error as error:
            file.close()
            raise file.failure_to_open(error) from error
        logger.info("Rooms are stored in %s", self.path.absolute())
        self._rooms = Rooms(file.db)
        self._connection = Connection(file)
        self._wiper = Wiper(file, self._connection)
        self._upkeep = Upkeep(
            file, self._connection, self._clock, self._wiper.wipe, self._should_keep
        )
        self._is_open = True

    async def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._upkeep.stop()
            await self._connection.close()

    async def check(self) -> None:
        await self._connection.write(self._probe)

    def _probe(self) -> None:
        """Taking the write lock costs the disk nothing. A real write is tried only in doubt."""
        if self._connection.failing or shutil.disk_usage(self._file.path.parent).free < PROBE_BYTES:
            self._file.db.execute("INSERT INTO probe VALUES (randomblob(?))", (PROBE_BYTES,))
            self._file.db.execute("DELETE FROM probe")

    async def load(self, code: str) -> StoredRoom | None:
        return await self._connection.read(self._load, code)

    def _load(self, code: str) -> StoredRoom | None:
        self._file.confirm_in_place()
        return self._rooms.load(code)

    async def commit(self, write: Write) -> bool:
        now = self._clock.stamp()
        if write.erases:
            return await self._erase(lambda: self._rooms.write(write, now))
        return await self._connection.write(self._rooms.write, write, now)

    async def delete(self, code: str) -> bool:
        return await self._erase(lambda: self._rooms.delete(code))

    async def _erase(self, change: Callable[[], bool]) -> bool:
        erasure = await self._connection.write_in_thread(
            lambda: self._wiper.note_erasure() if change() else None
        )
        if erasure is None:
            return False
        # The change stands whatever becomes of this, and the upkeep tries again.
        with suppress(StoreError):
            await self._wiper.wipe(erasure, READER_PATIENCE_SECONDS)
        return True

    async def log(self, code: str, number: int, start: int, limit: int) -> list[bytes]:
        # Or paging through a long log would hold the loop from its first entry to its last.
        await asyncio.sleep(0)
        return await self._connection.read(self._rooms.log, code, number, start, limit)

    async def history(
        self, code: str, kind: HistoryKind, before: int | None, limit: int
    ) -> list[bytes]:
        return await self._connection.read(self._rooms.history, code, kind, before, limit)

    async def due(self, timeline: Timeline, until: int, limit: int) -> list[str]:
        return await self._connection.read(self._rooms.due, timeline, until, limit)

    async def get_value(self, name: str) -> bytes | None:
        return await self._connection.read(self._values.get, name)

    async def set_value(
        self, name: str, value: bytes, *, replace: bool = True, seconds: int | None = None
    ) -> bool:
        # One that expires is only in memory, so it needs no place in a transaction.
        take_turn = self._connection.write if seconds is None else self._connection.read
        return await take_turn(self._values.set, name, value, replace, seconds)

    async def serve_operator(self, answer: Callable[[bytes], Awaitable[bytes]]) -> None:
        await answer_requests(self.path, answer)
