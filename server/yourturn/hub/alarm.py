"""A timer that is cheap to set after every move."""

import asyncio
from collections.abc import Callable

from yourturn_engine.model import Millis


class Alarm:
    """It is only ever brought forward. So it may ring early, and `ring` then sets it again."""

    __slots__ = ("_at", "_timer")

    def __init__(self) -> None:
        self._timer: asyncio.TimerHandle | None = None
        self._at: Millis = 0

    @property
    def is_set(self) -> bool:
        return self._timer is not None

    def ring_by(self, at: Millis, now: Millis, ring: Callable[[], None]) -> None:
        """Until it is cancelled, all its times must be on one clock."""
        if self._timer is not None and self._at <= at:
            return
        self.cancel()
        self._at = at
        seconds = max(1, at - now) / 1000
        self._timer = asyncio.get_running_loop().call_later(seconds, self._ring, ring)

    def cancel(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None

    def _ring(self, ring: Callable[[], None]) -> None:
        self._timer = None
        ring()
