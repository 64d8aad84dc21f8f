"""The default store: one file, one process, one writing connection."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Sequence
from functools import partial
from pathlib import Path

from yourturn.stores.base import (
    USUAL_FILING,
    Answer,
    Filing,
    Spares,
    Store,
    Stored,
    StoredMove,
    StoreError,
    fail_moves,
)
from yourturn.stores.packing import Pieces, in_pieces, pack_log
from yourturn.stores.sqlite_clock import ExpiryClock
from yourturn.stores.sqlite_connection import LOCK_RETRY_SECONDS, Connection
from yourturn.stores.sqlite_file import StoreFile
from yourturn.stores.sqlite_log_sync import LogSync
from yourturn.stores.sqlite_rooms import Rooms
from yourturn.stores.sqlite_upkeep import Upkeep, read_log
from yourturn.stores.sqlite_values import read_values, set_value

logger = logging.getLogger(__name__)

PROBE_SECONDS = 5
READER_PATIENCE_SECONDS = 2
# After a failure, a probe must be larger than a move, or a nearly full disk would pass.
RECOVERY_PROBE_BYTES = 32 * 1024


class SqliteStore(Store):
    def __init__(self, path: Path, spares: Spares | None = None) -> None:
        self.path = path
        self._spares = spares
        self._probed_at = -float("inf")
        self._is_open = False

    async def open(self) -> None:
        self._file = StoreFile(self.path)
        try:
            self._rooms = Rooms(self._file.db)
            self._clock = ExpiryClock(self._file.db)
        except sqlite3.Error as error:
            self._file.close()
            raise self._file.failure_to_open(error) from error
        logger.info("Rooms are stored in %s", self.path.absolute())
        self._connection = Connection(self._file, self._rooms.journal)
        self._log_sync = LogSync(self._file.path)
        self._upkeep = Upkeep(self._connection, self._rooms, self._clock, self._spares)
        self._is_open = True

    async def close(self) -> None:
        if self._is_open:
            self._is_open = False
            self._upkeep.stop()
            self._connection.close()
            self._log_sync.stop()
            self._file.close()

    async def check(self) -> None:
        await self._connection.write(self._probe)

    def _probe(self) -> None:
        """Taking the write lock costs the disk nothing. A real write is tried only now and then."""
        failing = self._connection.failing
        if failing or time.monotonic() - self._probed_at >= PROBE_SECONDS:
            self._probed_at = time.monotonic()
            size = RECOVERY_PROBE_BYTES if failing else 1
            self._file.db.execute("INSERT INTO probe VALUES (randomblob(?))", (size,))
            self._file.db.execute("DELETE FROM probe")

    async def load(self, code: str) -> Stored | None:
        return await self._connection.read(self._load, code)

    def _load(self, code: str) -> Stored | None:
        self._file.confirm_in_place()
        return self._rooms.load(code)

    def save(
        self,
        code: str,
        stored: Stored,
        round_number: int,
        log: Sequence[bytes],
        filing: Filing = USUAL_FILING,
    ) -> Awaitable[bool]:
        now = self._clock.stamp()
        return self._connection.write(
            self._rooms.save, code, stored, round_number, log, filing, now
        )

    def save_moves(self, moves: Sequence[StoredMove], answer: Answer) -> None:
        def done(failure: StoreError | None) -> None:
            if failure:
                fail_moves(moves, str(failure))
            answer(moves)

        save = partial(self._rooms.save_moves, moves, self._clock.stamp())
        self._connection.write_now(save, done)

    async def log(self, code: str, round_number: int) -> list[bytes]:
        return [entry async for piece in self.log_pieces(code, round_number) for entry in piece]

    def log_pieces(self, code: str, round_number: int) -> Pieces:
        return read_log(self._connection, self._rooms, code, round_number)

    async def history(self, code: str, before: int | None, limit: int) -> list[bytes]:
        return await self._connection.read(self._rooms.rounds.history, code, before, limit)

    async def rewrite_round(
        self, code: str, round_number: int, summary: bytes | None, log: Sequence[bytes] | None
    ) -> None:
        packed = None if log is None else await pack_log(in_pieces(log))
        await self._connection.write(self._rooms.rewrite_round, code, round_number, summary, packed)

    async def due(self, until_ms: int, limit: int) -> list[str]:
        return await self._connection.read(self._rooms.due, until_ms, limit)

    async def values(self) -> dict[str, bytes]:
        return await self._connection.read(read_values, self._file.db)

    async def set_value(self, name: str, value: bytes, replace: bool = True) -> None:
        await self._connection.write(set_value, self._file.db, name, value, replace)

    async def delete(self, code: str) -> bool:
        existed = await self._connection.write(self._rooms.delete, code)
        if existed:
            await self._upkeep.erase()
            await self._connection.checkpoint(wipe=True)
        return existed

    async def scrub(self) -> bool:
        """Leave no trace of anything deleted. Play waits for as long as the file takes to copy.

        False if another program is reading the store. The last traces then go once it has finished.
        """
        await self._upkeep.erase()
        await self._connection.rebuild()
        give_up_at = time.monotonic() + READER_PATIENCE_SECONDS
        while not self._connection.is_wiped and time.monotonic() < give_up_at:
            await asyncio.sleep(LOCK_RETRY_SECONDS)
            await self._connection.checkpoint()
        return self._connection.is_wiped
