"""The time in one room. It is set by the time of day once, and from then on only runs forward.

So a clock that steps while people play costs them nothing. If a stored round is ahead of it, after
a step back or on a node whose clock is behind, it catches up.
"""

import asyncio
from collections.abc import Iterable

from yourturn.hub.running_clock import RunningClock
from yourturn_engine.model import Millis, RunningTime, WallTime
from yourturn_engine.tables.round import Round

# Nodes' clocks always differ a little.
TOLERANCE: Millis = 500


class RoomClock:
    __slots__ = ("_offset", "_running_clock", "_seconds", "_skipped")

    def __init__(self, time_of_day: WallTime, running_clock: RunningClock) -> None:
        # The steady clock's source. Looking up the running loop costs a system call.
        self._seconds = asyncio.get_running_loop().time
        self._offset = time_of_day - self._steady()
        self._running_clock = running_clock
        self._skipped: Millis = 0  # as `RunningClock.skipped`

    def now(self) -> tuple[WallTime, RunningTime]:
        steady, node = self._steady(), self._running_clock
        # When the node catches up too, the same time must not be skipped twice.
        running = node.at(steady) + max(0, self._skipped - node.skipped)
        return WallTime(steady + self._offset), RunningTime(running)

    def since(self, steady: Millis) -> Millis:
        return self._steady() - steady

    def catch_up_with(self, rounds: Iterable[Round]) -> None:
        for round_ in rounds:
            now, running = self.now()
            ahead = round_.clock_start - (running if round_.is_slow else now)
            if ahead > TOLERANCE and round_.is_slow:
                self._skipped = max(self._skipped, self._running_clock.skipped) + ahead
            elif ahead > TOLERANCE:
                self._offset += ahead

    def _steady(self) -> Millis:
        return int(self._seconds() * 1000)
