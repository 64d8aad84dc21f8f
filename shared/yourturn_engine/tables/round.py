"""A round. What is fixed at its start is stored with its table, and the rest on its own.

So a move needs nothing but its `Round`, and writes nothing else.
"""

from typing import NamedTuple

from pydantic import Field, SerializeAsAny

from yourturn_engine.game import AnyGame
from yourturn_engine.messages import MemberId, OfferKind, TableId
from yourturn_engine.model import Millis, Seat, Seats, Stored
from yourturn_engine.position import Position, Seed
from yourturn_engine.replies import Mover
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.subscriber import Alert
from yourturn_engine.tables.game_choice import GameChoice
from yourturn_engine.values import Event, Level, State

# With turns this long, being away is normal.
SLOW_TURN_SECONDS = 3600


def is_slow(turn_seconds: int | None) -> bool:
    return (turn_seconds or 0) >= SLOW_TURN_SECONDS


class RoundSetup(Stored):
    number: int
    table: TableId
    choice: GameChoice
    rules_version: int  # a round keeps the rules that it began under
    roster: tuple[MemberId, ...]  # whose seat each is, whoever comes to control it
    levels: dict[Seat, Level]  # the bots'
    seed: Seed
    first_seq: int
    points: tuple[int, ...]  # what each seat brought from the match
    friendly: bool = False
    in_tournament: bool = False


class Wait(NamedTuple):
    """Since when the round has been waiting for one seat."""

    seat: Seat
    seq: int
    since: Millis


class Pause(Stored):
    by: MemberId
    since: Millis


class Offer(Stored):
    kind: OfferKind
    seat: Seat
    awaits: Seats


class Round(Stored):
    """Its times are on its own clock: running time if it is slow, or else the time of day."""

    setup: RoundSetup = Field(exclude=True)
    game_version: int  # that wrote the state
    position: Position
    events: list[SerializeAsAny[Event]]  # what led to it
    by: Mover | None = None
    mover: Seat | None = None
    seq: int
    fresh_seq: int  # only races have happened since, so an action this old is not stale

    turn_seconds: int | None
    clock_start: Millis  # deadlines count from here
    ticked_at: Millis  # and the game's own clock from here
    waits: tuple[Wait, ...] = ()  # the seats for which those differ, when several are to act
    pause: Pause | None = None

    stand_ins: Seats = ()
    leaving: Seats = ()  # those of `stand_ins` who get up when it ends
    offer: Offer | None = None
    receipts: dict[Seat, str] = Field(default_factory=dict)

    # See `alerts`.
    subscribed: Seats = ()
    alerts: dict[Seat, Alert] = Field(default_factory=dict)
    reminded: dict[Seat, Millis] = Field(default_factory=dict)  # of the timer that ends then

    @property
    def state(self) -> State:
        return self.position.state

    @property
    def is_over(self) -> bool:
        return self.position.state.is_over

    @property
    def is_slow(self) -> bool:
        return (self.turn_seconds or 0) >= SLOW_TURN_SECONDS

    @property
    def rules(self) -> AnyGame:
        return self.setup.choice.rules_at(self.setup.rules_version)

    @property
    def timed_out(self) -> Seat | None:
        return self.mover if self.by == "timer" else None

    def time_in(self, context: Context) -> Millis:
        return context.running if self.is_slow else context.now

    def seat_of(self, who: MemberId | None) -> Seat | None:
        roster = self.setup.roster
        return roster.index(who) if who in roster else None

    def is_automated(self, seat: Seat) -> bool:
        return seat in self.setup.levels or seat in self.stand_ins

    def wait_of(self, seat: Seat) -> Wait:
        for wait in self.waits:
            if wait.seat == seat:
                return wait
        return Wait(seat, self.fresh_seq, self.clock_start)
