"""Ludo's options, state, view, actions and events."""

from typing import Literal

from pydantic import Field

from yourturn_engine.game import Action, Event, Options, RaceState, View, switch
from yourturn_engine.games.ludo.board import (
    TRACK,
    Landing,
    Obstacle,
    Progress,
    Square,
    Token,
    Tokens,
)
from yourturn_engine.model import Seat, Seats, is_unset


class LudoOptions(Options):
    quick: bool = Field(False, description="Two tokens start on the track, and any two home win.")
    blockades: bool = Field(
        False, description="Opponents cannot pass or land on a pair, except on a safe square."
    )
    play_on: bool = switch(
        "The others play on for places after the first has finished.", excludes=["teams"]
    )
    teams: bool = switch(
        "Partners sit opposite, and win when both are home.", excludes=["play_on"], seats=[4, 6]
    )
    must_capture: bool = switch("Tokens go round again until their side has made a capture.")
    three_tries: bool = switch("With no token under way, you have three rolls for a six.")
    safe_squares: bool = Field(True, description="No token is captured on a start or a star.")

    @property
    def needed_home(self) -> int:
        return 2 if self.quick else 4


class LudoState(RaceState):
    tokens: Tokens
    die: int | None = None
    # Sixes in a row, so far this turn.
    sixes: int = 0
    last_roll: tuple[Seat, int] | None = None
    # With `three_tries`: the rolls for a six that have failed, so far this turn.
    misses: int = 0
    # With `must_capture`: those whose side has captured.
    captors: Seats = ()


class LudoView(View):
    tokens: Tokens
    die: int | None
    landings: tuple[Landing, ...] = Field(description="One for each token that can use `die`.")
    last_roll: tuple[Seat, int] | None = Field(description="Who rolled last, and what.")
    owner: Seat | None = Field(None, description="Whose tokens the player on turn moves.")
    must_capture: Seats = Field((), description="The seats whose tokens cannot turn for home yet.")
    tries_left: int | None = Field(None, description="Rolls left for a six, with `three_tries`.")
    needed_home: int
    starts: tuple[Square, ...]
    safe: tuple[Square, ...]
    track: int = Field(TRACK, description="Its squares: 52 or 78. Home is progress `track` + 4.")


class Move(Action):
    type: Literal["move"] = "move"
    token: Token


class Moved(Event):
    type: Literal["moved"] = "moved"
    seat: Seat
    token: Token
    start: Progress
    path: list[Progress]
    by: Seat | None = Field(None, exclude_if=is_unset, description="The partner who moved it.")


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
