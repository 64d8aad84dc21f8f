"""The part of a round that a move changes."""

from dataclasses import dataclass
from typing import NamedTuple

from yourturn_engine.game import Event, State
from yourturn_engine.model import Millis, Seat


class Wait(NamedTuple):
    """Since when the round has been waiting for one seat."""

    seat: Seat
    seq: int
    since: Millis


@dataclass(slots=True)
class Progress:
    """These fields of a `Round`, as a value that is much cheaper to make. Never change one."""

    dice_position: int
    state: State
    events: list[Event]
    seq: int
    fresh_seq: int  # the oldest `seq` that a move may still answer
    clock_start: Millis
    waits: tuple[Wait, ...]
    timed_out: Seat | None

    def wait_of(self, seat: Seat) -> Wait:
        for wait in self.waits:
            if wait.seat == seat:
                return wait
        return Wait(seat, self.fresh_seq, self.clock_start)
