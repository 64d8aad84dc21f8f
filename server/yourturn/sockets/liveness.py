"""One timer for all the sockets of a process, by which they notice dead clients."""

import asyncio
from itertools import count
from typing import ClassVar, Protocol

# A client that says nothing for two beats is pinged, and after four it is taken for dead.
BEAT_SECONDS = 3
QUIET_BEATS = 2
SILENT_BEATS = 4
# A beat is spread over this many steps, so that pinging a full node never holds the loop.
STEPS_PER_BEAT = 32


class Monitored(Protocol):
    def beat(self) -> None: ...


class Sweep:
    """Visits each socket of one event loop once a beat. It ends when no socket is left."""

    _running: ClassVar[dict[asyncio.AbstractEventLoop, "Sweep"]] = {}

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._groups: list[set[Monitored]] = [set() for _ in range(STEPS_PER_BEAT)]
        self._arrivals = count()
        self._schedule(0)

    @classmethod
    def add(cls, socket: Monitored) -> set[Monitored]:
        """Returns the group that the socket was put in, and must take itself out of."""
        loop = asyncio.get_running_loop()
        if loop not in cls._running:
            cls._running[loop] = cls(loop)
        sweep = cls._running[loop]
        group = sweep._groups[next(sweep._arrivals) % STEPS_PER_BEAT]
        group.add(socket)
        return group

    def _schedule(self, step: int) -> None:
        self._loop.call_later(BEAT_SECONDS / STEPS_PER_BEAT, self._visit, step)

    def _visit(self, step: int) -> None:
        if not any(self._groups):
            del self._running[self._loop]
            return
        self._schedule((step + 1) % STEPS_PER_BEAT)
        for socket in list(self._groups[step]):
            socket.beat()
