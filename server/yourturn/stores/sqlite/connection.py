"""Takes turns on the one connection, so that no read sees what is not yet on the disk.

Writes that wait together share a transaction, and so one sync. Their statements run on the loop,
since a thread would wait for the GIL after each. Only the commit, which waits for the disk, goes
to a thread.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar

from yourturn.stores.base import StoreError
from yourturn.stores.sqlite.file import StoreFile
from yourturn.stores.sqlite.locks import is_busy

# A sync costs more CPU than a move, so while several rooms are writing, their writes are gathered.
GATHER_SECONDS = 0.004
LOCK_PATIENCE_SECONDS = 2
LOCK_RETRY_SECONDS = 0.05

Result = TypeVar("Result")
Waiting: TypeAlias = tuple[asyncio.Future[Any], Callable[..., Any], tuple[object, ...]]


class Connection:
    def __init__(self, file: StoreFile) -> None:
        self.failing = False  # whether the last write that changed anything failed
        self._file = file
        self._db = file.db
        self._loop = asyncio.get_running_loop()
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._turn = asyncio.Lock()
        self._waiting: list[Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    async def close(self) -> None:
        """The writes that are waiting are made first."""
        try:
            if self._writer:
                await asyncio.wait([self._writer])
            await self.read(self._file.close)
        finally:
            self._thread.shutdown()
            self._file.close()

    async def read(self, query: Callable[..., Result], *arguments: object) -> Result:
        async with self._turn:
            try:
                return query(*arguments)
            except sqlite3.Error as error:
                raise _failure(error) from error

    def write(self, change: Callable[..., Result], *arguments: object) -> asyncio.Future[Result]:
        """The result comes once the change is on the disk."""
        future: asyncio.Future[Result] = self._loop.create_future()
        self._waiting.append((future, change, arguments))
        self._writer = self._writer or self._loop.create_task(self._write_groups())
        return future

    async def write_in_thread(self, change: Callable[..., Result], *arguments: object) -> Result:
        """For a change that may take too long for the loop. It has a transaction of its own."""

        def transact() -> Result:
            with self._db:
                return change(*arguments)

        async def begin_and_transact() -> Result:
            await self._begin()
            return await self._loop.run_in_executor(self._thread, transact)

        return await self._uninterrupted(begin_and_transact)

    async def in_thread(self, job: Callable[..., Result], *arguments: object) -> Result:
        """For work on the file that waits for the disk, outside any transaction."""
        return await self._uninterrupted(
            lambda: self._loop.run_in_executor(self._thread, job, *arguments)
        )

    async def _uninterrupted(self, start: Callable[[], Awaitable[Result]]) -> Result:
        """A caller that is cancelled must not give up the turn while the thread still has it."""

        async def take_turn() -> Result:
            async with self._turn:
                try:
                    return await start()
                except (sqlite3.Error, OSError, RuntimeError) as error:
                    raise _failure(error) from error

        return await asyncio.shield(take_turn())

    async def _write_groups(self) -> None:
        try:
            while self._waiting:
                async with self._turn:
                    group, self._waiting = self._waiting, []
                    await self._write_group(group)
                if len(group) + len(self._waiting) > 1:
                    await asyncio.sleep(GATHER_SECONDS)
        finally:
            self._writer = None

    async def _write_group(self, group: list[Waiting]) -> None:
        try:
            await self._begin()
            changes_before = self._db.total_changes
            results = [change(*arguments) for _, change, arguments in group]
            await self._loop.run_in_executor(self._thread, self._db.commit)
        except Exception as error:
            self.failing = True
            with suppress(sqlite3.Error):
                self._db.rollback()
            for future, _, _ in group:
                if not future.done():
                    future.set_exception(_failure(error))
            return
        self.failing &= self._db.total_changes == changes_before
        for (future, _, _), result in zip(group, results, strict=True):
            if not future.done():
                future.set_result(result)

    async def _begin(self) -> None:
        """Waits for another program's lock without holding the loop."""
        give_up_at = self._loop.time() + LOCK_PATIENCE_SECONDS
        while True:
            self._file.confirm_in_place()
            try:
                self._db.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError as error:
                if not is_busy(error) or self._loop.time() >= give_up_at:
                    raise
            # Reads need not wait for that lock.
            self._turn.release()
            try:
                await asyncio.sleep(LOCK_RETRY_SECONDS)
            finally:
                await self._turn.acquire()


def _failure(error: Exception) -> StoreError:
    return StoreError(str(error) if isinstance(error, StoreError) else f"SQLite: {error}")
