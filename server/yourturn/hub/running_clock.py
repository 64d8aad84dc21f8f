"""Running time: the time in which some node could serve the store. Slow rooms count on it.

It starts from the time of day when a store is new, and never looks at that again. Every node
advances it by its own steady clock, and keeps it in the store, where the furthest reading wins.
So it stands still while no node runs or the store is down, and a clock that steps does not move it.
It also stands still while nothing is due on it, so that an idle server writes nothing.
"""

import asyncio
from contextlib import suppress

from yourturn.stores.base import Store, StoreError
from yourturn_engine.model import Millis, RunningTime

VALUE_NAME = "running_time"
SYNC_SECONDS = 10
# Without word from the store for this long, it stops.
LONGEST_UNSYNCED: Millis = 25_000
FOR_EVER = 2**52


def steady_clock() -> Millis:
    """It never steps, but means nothing outside this process."""
    return int(asyncio.get_running_loop().time() * 1000)


class RunningClock:
    def __init__(self, store: Store) -> None:
        self.skipped: Millis = 0  # in all, to catch up with other nodes
        self._store = store
        self._reading: Millis = 0
        self._read_at: Millis = 0  # on the steady clock

    def at(self, steady: Millis) -> RunningTime:
        return RunningTime(self._reading + min(steady - self._read_at, LONGEST_UNSYNCED))

    def now(self) -> RunningTime:
        return self.at(steady_clock())

    @property
    def has_stopped(self) -> bool:
        return steady_clock() - self._read_at >= LONGEST_UNSYNCED

    async def start(self, time_of_day: Millis) -> None:
        self._set(await self._stored() or time_of_day)
        # A store that is full can still show people their games.
        with suppress(StoreError):
            await self._save()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(SYNC_SECONDS)
            with suppress(StoreError):
                if await self._store.due("running", FOR_EVER, 1):
                    await self.sync()

    async def sync(self) -> None:
        if (stored := await self._stored()) > self.now():
            self.skipped += stored - self.now()
            self._set(stored)
        await self._save()
        self._set(self.now())

    def _set(self, reading: Millis) -> None:
        self._reading, self._read_at = reading, steady_clock()

    async def _stored(self) -> Millis:
        value = await self._store.get_value(VALUE_NAME) or b""
        return int(value) if value.isdigit() else 0

    async def _save(self) -> None:
        await self._store.set_value(VALUE_NAME, b"%d" % self.now())
