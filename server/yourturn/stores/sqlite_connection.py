"""Takes turns on the one connection: reads, batches of writes, and checkpoints.

Writes that arrive in the same turn of the event loop share a transaction. They run on the loop
itself: with WAL and `synchronous=NORMAL` a commit is a few writes to the page cache, which is
cheaper than a hop to another thread. A checkpoint waits for the disk, so the connection is lent
to a thread for it, and reads and writes wait their turn while the loop runs on.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from yourturn.stores.base import StoreError
from yourturn.stores.sqlite_file import StoreFile, is_busy
from yourturn.stores.sqlite_journal import Journal

LOCK_PATIENCE_SECONDS = 2
LOCK_RETRY_SECONDS = 0.05

Result = TypeVar("Result")
# Called with a write's result, or with a `StoreError`. It must not raise.
Done = Callable[[Any], None]
Write = tuple[Callable[[], Any], Done]


class Connection:
    def __init__(self, file: StoreFile, journal: Journal) -> None:
        self.failing = False  # whether the last write that changed anything failed
        self._file = file
        self._db = file.db
        self._journal = journal
        self._loop = asyncio.get_running_loop()
        self._batch: list[Write] = []
        self._give_up_at = 0.0  # when the batch will have waited too long for another's lock
        self._held_up = False  # by a checkpoint or by that lock, and so due to be tried again
        self._thread = ThreadPoolExecutor(1, "checkpoint")
        self._checkpoint: asyncio.Future[bool] | None = None
        self._changes_checkpointed = -1
        # The last process may have stopped with a deleted room's pages in the log.
        self._wipe_wanted = True

    @property
    def is_wiped(self) -> bool:
        return not self._wipe_wanted

    def close(self) -> None:
        self._thread.shutdown()
        self._checkpoint = None
        self._give_up_at = 0
        self._try_again()

    async def read(self, query: Callable[..., Result], *arguments: object) -> Result:
        await self._wait_for_checkpoint()
        try:
            return query(*arguments)
        except sqlite3.Error as error:
            raise StoreError(f"SQLite: {error}") from error

    def write(self, change: Callable[..., Result], *arguments: object) -> asyncio.Future[Result]:
        future: asyncio.Future[Result] = self._loop.create_future()
        if not self._batch:
            self._loop.call_soon(self._commit)
        self._add(partial(change, *arguments), partial(_settle, future))
        return future

    def write_now(self, change: Callable[[], object], done: Done) -> None:
        """For a caller that has gathered a batch of its own. Writes that are waiting go with it."""
        self._add(change, done)
        self._commit()

    def _add(self, change: Callable[[], object], done: Done) -> None:
        if not self._batch:
            self._give_up_at = self._loop.time() + LOCK_PATIENCE_SECONDS
        self._batch.append((change, done))

    def _commit(self) -> None:
        if self._held_up or not self._batch:
            return
        if self._checkpoint:
            self._held_up = True
            self._checkpoint.add_done_callback(lambda _: self._try_again())
            return
        batch, self._batch = self._batch, []
        try:
            results = self._transact(batch)
        except Exception as error:
            self._journal.roll_back()
            if is_busy(error) and self._loop.time() < self._give_up_at:
                self._batch, self._held_up = batch, True
                self._loop.call_later(LOCK_RETRY_SECONDS, self._try_again)
            else:
                self._fail(batch, error)
            return
        for (_, done), result in zip(batch, results, strict=True):
            done(result)

    def _try_again(self) -> None:
        self._held_up = False
        self._commit()

    def _transact(self, batch: list[Write]) -> list[Any]:
        self._file.confirm_in_place()
        changes_before = self._db.total_changes
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            results = [change() for change, _ in batch]
            self._journal.flush()
        self._journal.committed()
        if self._db.total_changes != changes_before:
            self.failing = False
        return results

    def _fail(self, batch: list[Write], error: Exception) -> None:
        self.failing = True
        cause = str(error) if isinstance(error, StoreError) else f"SQLite: {error}"
        for _, done in batch:
            done(StoreError(cause))

    async def checkpoint(self, *, wipe: bool = False) -> None:
        """Copy the write-ahead log to the file. With `wipe`, leave no old page in the log.

        What a reader on another connection prevents is done by a later call.
        """
        await self._wait_for_checkpoint()
        self._wipe_wanted |= wipe
        if self._db.total_changes == self._changes_checkpointed and not self._wipe_wanted:
            return
        mode = "TRUNCATE" if self._wipe_wanted else "PASSIVE"
        await self._lend_to_thread(partial(self._file.checkpoint, mode))

    async def rebuild(self) -> None:
        """Write the whole file anew, and wipe the log. Every read and write waits for it."""
        await self._wait_for_checkpoint()
        self._wipe_wanted = True
        await self._lend_to_thread(self._file.rebuild)

    async def _lend_to_thread(self, checkpoint: Callable[[], bool]) -> None:
        self._checkpoint = self._loop.run_in_executor(self._thread, checkpoint)
        self._checkpoint.add_done_callback(self._end_checkpoint)
        try:
            await asyncio.shield(self._checkpoint)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"SQLite: {error}") from error

    def _end_checkpoint(self, checkpoint: asyncio.Future[bool]) -> None:
        if self._checkpoint and not checkpoint.exception() and checkpoint.result():
            self._changes_checkpointed = self._db.total_changes
            self._wipe_wanted = False
        self._checkpoint = None

    async def _wait_for_checkpoint(self) -> None:
        while self._checkpoint:
            await asyncio.wait([self._checkpoint])


def _settle(future: asyncio.Future[Any], outcome: object) -> None:
    if future.cancelled():
        return
    if isinstance(outcome, StoreError):
        future.set_exception(outcome)
    else:
        future.set_result(outcome)
