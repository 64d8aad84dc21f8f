"""The time in one room. It is set by the time of day once, and from then on only runs forward.

So a clock that steps while people play costs them nothing. If a stored round is ahead of it, after
a step back or on a node whose clock is behind, it catches up.
"""

import asyncio
from collections.abc import Callable, Iterable

from yourturn_engine.model import Millis, RunningTime, WallTime
from yourturn_engine.tables.round import Round

# Nodes' clocks always differ a little.
TOLERANCE: Millis = 500


class RoomClock:
    __slots__ = ("_offset", "_running_offset", "_running_time", "_seconds")

    def __init__(
        self, time_of_day: WallTime, running_time: Callable[[Millis], RunningTime]
    ) -> None:
        # The steady clock's source. Looking up the running loop costs a system call.
        self._seconds = asyncio.get_running_loop().time
        self._offset = time_of_day - self._steady()
        self._running_time = running_time
        self._running_offset = 0

    def now(self) -> tuple[WallTime, RunningTime]:
        steady = self._steady()
        running = self._running_time(steady) + self._running_offset
        return WallTime(steady + self._offset), RunningTime(running)

    def since(self, steady: Millis) -> Millis:
        return self._steady() - steady

    def catch_up_with(self, rounds: Iterable[Round]) -> None:
        for round_ in rounds:
            now, running = self.now()
            ahead = round_.clock_start - (running if round_.is_slow else now)
            if ahead > TOLERANCE and round_.is_slow:
                self._running_offset += ahead
            elif ahead > TOLERANCE:
                self._offset += ahead

    def _steady(self) -> Millis:
        return int(self._seconds() * 1000)
