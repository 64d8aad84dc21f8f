"""What can happen in a round. The engine's own events are narrowed to UNO's cards."""

from typing import Literal, TypeAlias

from pydantic import Field

from yourturn_engine import cards
from yourturn_engine.cards import Scored as Scored
from yourturn_engine.game import Event, Finished
from yourturn_engine.games.uno.cards import Card, Cards, Color
from yourturn_engine.games.uno.models import Direction
from yourturn_engine.model import Seat

Cause: TypeAlias = Literal["turn", "draw_card", "caught", "bluff", "challenge"]


class NewHands(cards.NewHands):
    hands: tuple[Cards | None, ...] = Field(description="Per seat; null but for your own.")


class Dealt(NewHands):
    type: Literal["dealt"] = "dealt"


class Swapped(NewHands):
    type: Literal["swapped"] = "swapped"
    seat: Seat
    target: Seat


class Rotated(NewHands):
    type: Literal["rotated"] = "rotated"
    direction: Direction


class Drew(cards.Drew):
    cards: Cards | None = Field(description="Null unless they are yours.")
    cause: Cause


class PutBack(Event):
    """A Wild Draw Four cannot open, so it is shuffled back into the pile."""

    type: Literal["put_back"] = "put_back"


class Turned(cards.Turned):
    card: Card


class Played(Event):
    type: Literal["played"] = "played"
    seat: Seat
    card: Card
    color: Color
    jumped_in: bool


class Chose(Event):
    type: Literal["chose"] = "chose"
    seat: Seat
    color: Color


class Passed(Event):
    type: Literal["passed"] = "passed"
    seat: Seat
    forced: bool


class Skipped(Event):
    type: Literal["skipped"] = "skipped"
    seat: Seat


class Reversed(Event):
    type: Literal["reversed"] = "reversed"
    direction: Direction


class Threatened(Event):
    """`seat` must draw `count`, unless they answer or challenge."""

    type: Literal["threatened"] = "threatened"
    seat: Seat
    count: int


class Challenged(Event):
    type: Literal["challenged"] = "challenged"
    seat: Seat
    target: Seat
    bluff: bool


class Reshuffled(Event):
    type: Literal["reshuffled"] = "reshuffled"
    count: int


class Called(Event):
    type: Literal["called"] = "called"
    seat: Seat


class Exposed(Event):
    type: Literal["exposed"] = "exposed"
    seat: Seat


class Caught(Event):
    type: Literal["caught"] = "caught"
    seat: Seat
    target: Seat


PRIVATE = (Dealt, Swapped, Rotated, Drew)
PUBLIC = (
    *(PutBack, Turned, Played, Chose, Passed, Skipped, Reversed, Threatened),
    *(Challenged, Reshuffled, Called, Exposed, Caught, Scored, Finished),
)
