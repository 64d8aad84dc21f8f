"""What a SQLite store does in the background. None of it writes while there is nothing to do."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

from yourturn.stores.base import ROOM_LIFETIME_SECONDS, ShouldKeep, StoreError
from yourturn.stores.sqlite.clock import ExpiryClock
from yourturn.stores.sqlite.connection import Connection
from yourturn.stores.sqlite.file import StoreFile
from yourturn.stores.sqlite.rooms import Rooms

logger = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 4
WIPE_SECONDS = 1
SWEEP_SECONDS = 600
# Moves wait for each slice of a sweep.
SLICE_SECONDS = 0.005


class Upkeep:
    def __init__(
        self,
        file: StoreFile,
        connection: Connection,
        clock: ExpiryClock,
        wipe: Callable[[], Awaitable[None]],
        should_keep: ShouldKeep | None,
    ) -> None:
        self._file = file
        self._connection = connection
        self._rooms = Rooms(file.db)
        self._clock = clock
        self._should_keep = should_keep
        chores = [
            (self._checkpoint, CHECKPOINT_SECONDS, "copy the write-ahead log to the store"),
            (wipe, WIPE_SECONDS, "wipe what was erased from the store's files"),
            (self._sweep, SWEEP_SECONDS, "remove expired rooms"),
        ]
        self._tasks = [asyncio.create_task(_repeat(*chore)) for chore in chores]

    def stop(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _checkpoint(self) -> None:
        await self._connection.in_thread(self._file.checkpoint, "PASSIVE")

    async def _sweep(self) -> None:
        now = await self._connection.write(self._clock.advance)
        removed, finished = 0, False
        while not finished:
            count, finished = await self._connection.write_in_thread(self._expire_some, now)
            removed += count
        if removed:
            logger.info("Expired rooms removed: %d", removed)

    def _expire_some(self, now: int) -> tuple[int, bool]:
        """Gives how many rooms it removed, and whether those were the last."""
        removed, stop_at = 0, time.perf_counter() + SLICE_SECONDS
        query = "SELECT code FROM rooms WHERE expires_at < ? LIMIT 1"
        while row := self._file.db.execute(query, (now,)).fetchone():
            (code,) = row
            room = self._rooms.load(code)
            if room and self._should_keep and self._should_keep(room.parts):
                self._rooms.keep(code, now + ROOM_LIFETIME_SECONDS)
            else:
                removed += self._rooms.delete(code)
            if time.perf_counter() >= stop_at:
                return removed, False
        return removed, True


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float, purpose: str) -> None:
    failing = False
    while True:
        try:
            await chore()
            failing = False
        except StoreError as error:
            if not failing:
                logger.warning("Could not %s: %s", purpose, error)
            failing = True
        await asyncio.sleep(seconds)
