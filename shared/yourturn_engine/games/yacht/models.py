"""Yacht's state, view, actions and events."""

from typing import Literal, TypeAlias

from pydantic import Field

from yourturn_engine.game import Action, Event, State, View
from yourturn_engine.games.yacht.boxes import THROWS, Box, Card, Faces
from yourturn_engine.model import Seat


class YachtState(State):
    cards: tuple[Card, ...]
    dice: Faces = ()
    kept: tuple[int, ...] = ()
    throws_left: int = THROWS
    last: tuple[Seat, Box] | None = None


class YachtView(View):
    dice: Faces = Field(description="Empty before the turn's first throw.")
    kept: tuple[int, ...] = Field(description="The places of those kept from the last throw.")
    throws_left: int
    would_score: Card = Field(
        description="What `dice` are worth in each of the mover's free boxes."
    )
    cards: tuple[Card, ...] = Field(description="By seat, the boxes that are filled.")
    upper: tuple[int, ...] = Field(description="By seat, the sum of ones to sixes.")
    bonuses: tuple[int, ...]
    totals: tuple[int, ...]
    last: tuple[Seat, Box] | None = Field(description="The box that was filled last, and whose.")


class Throw(Action):
    type: Literal["roll"] = "roll"
    keep: tuple[int, ...] = Field((), description="The places of the kept dice, in rising order.")


class Score(Action):
    type: Literal["score"] = "score"
    box: Box


YachtAction: TypeAlias = Throw | Score


class Threw(Event):
    """A whole throw. It follows a `rolled` for each die that was not kept."""

    type: Literal["threw"] = "threw"
    seat: Seat
    dice: Faces
    kept: tuple[int, ...]
    throws_left: int


class Filled(Event):
    type: Literal["filled"] = "filled"
    seat: Seat
    box: Box
    score: int
    dice: Faces


class EarnedBonus(Event):
    type: Literal["bonus"] = "bonus"
    seat: Seat
    score: int
