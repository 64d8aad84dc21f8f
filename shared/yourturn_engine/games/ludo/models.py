"""Ludo's options, state, view, actions and events."""

from typing import Literal

from pydantic import Field

from yourturn_engine.game import Action, Event, Options, State, View
from yourturn_engine.games.ludo.board import Landing, Obstacle, Progress, Square, Token, Tokens
from yourturn_engine.model import Seat


class LudoOptions(Options):
    quick: bool = Field(False, description="Two tokens start on the track, and any two home win.")
    blockades: bool = Field(
        False, description="Opponents cannot pass or land on a pair, except on a safe square."
    )

    @property
    def needed_home(self) -> int:
        return 2 if self.quick else 4


class LudoState(State):
    tokens: Tokens
    die: int | None = None
    # Sixes in a row, so far this turn.
    sixes: int = 0
    last_roll: tuple[Seat, int] | None = None


class LudoView(View):
    tokens: Tokens
    die: int | None
    landings: tuple[Landing, ...] = Field(description="One for each token that can use `die`.")
    last_roll: tuple[Seat, int] | None = Field(description="Who rolled last, and what.")
    needed_home: int
    starts: tuple[Square, ...]
    safe: tuple[Square, ...]


class Move(Action):
    type: Literal["move"] = "move"
    token: Token


class Moved(Event):
    type: Literal["moved"] = "moved"
    seat: Seat
    token: Token
    start: Progress
    path: list[Progress]


class Captured(Event):
    """`seat` sent the `token` of `victim` back to its yard."""

    type: Literal["captured"] = "captured"
    seat: Seat
    victim: Seat
    token: Token


class Arrived(Event):
    type: Literal["arrived"] = "arrived"
    seat: Seat
    token: Token
    home: int
    needed: int


class Stuck(Event):
    """The roll is not played."""

    type: Literal["stuck"] = "stuck"
    seat: Seat
    reason: Obstacle | Literal["third_six"]


class RollsAgain(Event):
    type: Literal["rolls_again"] = "rolls_again"
    seat: Seat
