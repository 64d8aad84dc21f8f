"""Opens the rooms whose due time has come, with nobody connected, and lets them go again.

Only the store's index knows of a sleeping room. Every node reads that index, and where two wake
the same room, the store lets one write through.
"""

import asyncio
import random
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from yourturn.failures import OUTAGE, log_seldom
from yourturn.hub.node import Node
from yourturn.hub.running_clock import steady_clock
from yourturn.stores.base import StoreError
from yourturn_engine.errors import Refusal
from yourturn_engine.model import Millis

POLL_SECONDS = 1.0
ROOMS_PER_POLL = 64
ROOMS_AT_ONCE = 8
FIRST_BACKOFF: Millis = 1000
LONGEST_BACKOFF: Millis = 120_000
# Each poll reads past the rooms that are stuck, so with many of them it is made less often.
STUCK_ROOMS_PER_SECOND = 200


class Backoff(NamedTuple):
    delay: Millis
    until: Millis


class Waker:
    def __init__(self, node: Node, wake: Callable[[str], Awaitable[bool]]) -> None:
        """`wake` does what is due in a room, and says whether that changed it."""
        self._node = node
        self._wake = wake
        self._stuck: dict[str, Backoff] = {}

    async def run(self) -> None:
        while True:
            try:
                has_more = await self.poll()
            except StoreError:
                has_more = False
            rest = POLL_SECONDS + len(self._stuck) / STUCK_ROOMS_PER_SECOND
            await asyncio.sleep(0 if has_more else rest)

    async def poll(self) -> bool:
        """Returns whether more rooms may be due already."""
        node, limit = self._node, ROOMS_PER_POLL + len(self._stuck)
        running = await node.store.due("running", node.running_time(), limit)
        calendar = await node.store.due("calendar", node.now(), limit)
        due = list(dict.fromkeys(running + calendar))
        self._stuck = {code: self._stuck[code] for code in due if code in self._stuck}
        now = steady_clock()
        codes = [code for code in due if code not in self._stuck or self._stuck[code].until <= now]
        # So that nodes mostly work on different rooms.
        random.shuffle(codes)

        async def work() -> None:
            while codes:
                await self._try(codes.pop())
                await asyncio.sleep(0)

        await asyncio.gather(*(work() for _ in range(min(len(codes), ROOMS_AT_ONCE))))
        return limit in (len(running), len(calendar))

    async def _try(self, code: str) -> None:
        try:
            if await self._wake(code):
                self._stuck.pop(code, None)
                return
        except Refusal:
            pass  # `cached_room` has logged why it cannot be opened.
        except StoreError as error:
            OUTAGE.note(error)
        except Exception:
            log_seldom("Room %s could not be woken", code, trace=True)
        last = self._stuck.get(code)
        delay = min(2 * last.delay, LONGEST_BACKOFF) if last else FIRST_BACKOFF
        self._stuck[code] = Backoff(delay, steady_clock() + delay)
