"""One room's store calls, one at a time, so that changes are sent in the order they were stored."""

import asyncio
from collections.abc import Callable

from yourturn.stores.base import StoreError


class RoomLock:
    __slots__ = ("_failure", "_failures", "_lock", "on_failure")

    def __init__(self, on_failure: Callable[[], None]) -> None:
        self.on_failure: Callable[[], None] | None = on_failure
        self._lock = asyncio.Lock()
        self._failure = ""
        self._failures = 0

    async def __aenter__(self) -> None:
        failures = self._failures
        await self._lock.acquire()
        if self._failures != failures:
            # The store failed for work ahead of this. Each would wait out the same timeout in turn.
            self._lock.release()
            raise StoreError(self._failure)

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        self._lock.release()
        if isinstance(error, StoreError):
            self._failure, self._failures = str(error), self._failures + 1
            if self.on_failure:
                self.on_failure()

    async def drain(self) -> None:
        """Wait for the work that is ahead."""
        async with self._lock:
            pass
