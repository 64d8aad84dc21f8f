"""What every game is made of: actions, events, a state and views of it."""

from operator import not_
from typing import ClassVar, Literal, Self, TypeAlias, get_args

from pydantic import ConfigDict, Field

from yourturn_engine.model import Model, Seat, Seats

Level: TypeAlias = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)


class Action(Model):
    model_config = ConfigDict(strict=True)

    type: str
    # A race is a call that anyone may shout at any time: it is never stale within its round,
    # makes no other action stale, and does not restart the turn's clock.
    is_race: ClassVar[bool] = False
    # A race that takes nothing from anyone. At a slow pace, no other kind can be played.
    is_declaration: ClassVar[bool] = False


class Event(Model):
    type: str


def seats_without(count: int, gone: Seats) -> list[Seat]:
    return [seat for seat in range(count) if seat not in gone] if gone else [*range(count)]


class State(Model):
    """Everything about a round, secrets included. It is stored, and never sent.

    A round that is over and has no `winner` is drawn.
    """

    seats: int
    turn: Seat | None
    winner: Seat | None = None
    out: tuple[Seat, ...] = ()
    draw_agreed: bool = Field(False, exclude_if=not_)

    @property
    def is_over(self) -> bool:
        return self.turn is None

    @property
    def playing(self) -> list[Seat]:
        return seats_without(self.seats, self.out)

    def seat_after(self, seat: Seat, step: int = 1) -> Seat:
        """The next seat that is still playing, going round by `step`."""
        playing = self.playing
        for steps in range(1, self.seats + 1):
            if (following := (seat + steps * step) % self.seats) in playing:
                return following
        raise ValueError("Nobody is left to take the turn")

    def ended_with(self, winner: Seat | None) -> Self:
        return self.but(turn=None, winner=winner)

    def won_by(self, seat: Seat) -> Self:
        return self.ended_with(seat)

    def without(self, seat: Seat, step: int = 1) -> Self:
        """`seat` is out: the turn moves on if it was theirs, and the last player left wins."""
        state = self.but(out=(*self.out, seat))
        if len(state.playing) <= 1:
            return state.ended_with(next(iter(state.playing), None))
        if state.turn == seat:
            return state.but(turn=state.seat_after(seat, step))
        return state


class ClockState(State):
    """The state of a game on its own clock, which runs on while it is nobody's turn."""

    turn: Seat | None = None
    running: bool = True

    @property
    def is_over(self) -> bool:
        return not self.running

    def ended_with(self, winner: Seat | None) -> Self:
        return super().ended_with(winner).but(running=False)


class View(Model):
    """What one seat may know. It is built field by field, never by trimming the state."""

    turn: Seat | None
    winner: Seat | None
    out: tuple[Seat, ...]
    # A game may leave the rest alone: `moves.view_of` fills them in.
    to_act: Seats = Field((), description="The seats that the round is waiting for.")
    finished: Seats = Field((), description="In the order in which they finished.")
    teams: tuple[Seats, ...] | None = None
    places: tuple[Seats, ...] | None = Field(None, description="Best first; null until the end.")


class Roll(Action):
    type: Literal["roll"] = "roll"


class Rolled(Event):
    type: Literal["rolled"] = "rolled"
    seat: Seat
    die: int


class RollsAgain(Event):
    type: Literal["rolls_again"] = "rolls_again"
    seat: Seat


class Resigned(Event):
    type: Literal["resigned"] = "resigned"
    seat: Seat


class Won(Event):
    type: Literal["won"] = "won"
    seat: Seat


class Finished(Event):
    """`seat` takes `place`, counted from 1, in a round that is played on."""

    type: Literal["finished"] = "finished"
    seat: Seat
    place: int


class Ended(Event):
    """The round is drawn, by its rules or by agreement, or has had the most moves allowed."""

    type: Literal["ended"] = "ended"
    reason: Literal["draw", "agreed", "too_long"]


class TookBack(Event):
    """The round stands as it did before the last move, which was `seat`'s."""

    type: Literal["took_back"] = "took_back"
    seat: Seat


class Hidden(Event):
    """Stands in for an event that this seat may not see."""

    type: Literal["hidden"] = "hidden"


# Any game's round may hold these, without declaring them.
COMMON_EVENTS: tuple[type[Event], ...] = (Resigned, Won, Ended, TookBack, Hidden)
