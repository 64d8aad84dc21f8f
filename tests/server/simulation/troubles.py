"""When faults were in force, and for how long the service has really been there to play on."""

from contextlib import contextmanager
from math import inf

from tests.server.simulation.virtual_time import now


class Troubles:
    def __init__(self):
        self.outages = 0
        self._spells = []  # when each fault began and ended
        self._seconds_out = 0
        self._out_since = inf

    @contextmanager
    def fault(self):
        self._spells.append(spell := [now(), inf])
        yield
        spell[1] = now()

    def see_service(self, is_there):
        if is_there and self._out_since < inf:
            self._seconds_out += now() - self._out_since
            self._out_since = inf
        elif not is_there and self._out_since == inf:
            self.outages += 1
            self._out_since = now()

    def seconds_served(self):
        return min(now(), self._out_since) - self._seconds_out

    def any_between(self, start, end):
        return any(began <= end and start <= ended for began, ended in self._spells)
