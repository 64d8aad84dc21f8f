"""One room's store calls, one at a time, so that changes are told in the order they were stored."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeAlias

from yourturn.stores.base import StoreError

Work: TypeAlias = Callable[[], Awaitable[object]]


class WorkQueue:
    """A lock that can also be taken without awaiting, which spares a move a task of its own."""

    __slots__ = ("_busy", "_failure", "_failures", "_waiting")

    def __init__(self) -> None:
        self._busy = False
        self._waiting: list[asyncio.Future[None]] = []
        self._failure = ""
        self._failures = 0

    def try_enter(self) -> bool:
        if self._busy:
            return False
        self._busy = True
        return True

    def leave(self, failure: StoreError | None = None) -> None:
        if failure is not None:
            self._failures += 1
            self._failure = str(failure)
        while self._waiting:
            waiter = self._waiting.pop(0)
            if not waiter.done():
                waiter.set_result(None)
                return
        self._busy = False

    async def run(self, work: Work, has_lock: bool = False) -> None:
        """`has_lock` says that the caller got in by `try_enter`."""
        failures = self._failures
        if not has_lock:
            await self._enter()
        if self._failures != failures:
            # The store failed for work ahead of this. Each would wait out the same timeout in turn.
            self.leave()
            raise StoreError(self._failure)
        failure = None
        try:
            await work()
        except StoreError as error:
            failure = error
            raise
        finally:
            self.leave(failure)

    async def drain(self) -> None:
        await self._enter()
        self.leave()

    async def _enter(self) -> None:
        if self.try_enter():
            return
        waiter = asyncio.get_running_loop().create_future()
        self._waiting.append(waiter)
        try:
            await waiter
        except asyncio.CancelledError:
            if not waiter.cancelled():
                # Its turn had come, and must pass on.
                self.leave()
            raise
