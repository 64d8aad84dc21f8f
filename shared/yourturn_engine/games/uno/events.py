"""What can happen in a round, and how much of it each seat is told."""

from functools import cache
from typing import Literal, TypeAlias

from pydantic import Field

from yourturn_engine.game import Event, Finished, Hidden
from yourturn_engine.games.uno.cards import Card, Cards, Color
from yourturn_engine.games.uno.models import Direction
from yourturn_engine.model import Seat
from yourturn_engine.values import COMMON_EVENTS

Cause: TypeAlias = Literal["turn", "draw_card", "caught", "bluff", "challenge"]


class NewHands(Event):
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


class Drew(Event):
    type: Literal["drew"] = "drew"
    seat: Seat
    count: int
    cards: Cards | None = Field(description="Null unless they are yours.")
    cause: Cause


class PutBack(Event):
    """A Wild Draw Four cannot open, so it is shuffled back into the pile."""

    type: Literal["put_back"] = "put_back"


class Turned(Event):
    type: Literal["turned"] = "turned"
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


class Scored(Event):
    type: Literal["scored"] = "scored"
    seat: Seat
    score: int


PRIVATE = (Dealt, Swapped, Rotated, Drew)
PUBLIC = (
    *(PutBack, Turned, Played, Chose, Passed, Skipped, Reversed, Threatened),
    *(Challenged, Reshuffled, Called, Exposed, Caught, Scored, Finished),
)
_TOLD_WHOLE = frozenset((*PUBLIC, *COMMON_EVENTS))


def as_seen_by(event: Event, seat: Seat | None) -> Event:
    if type(event) in _TOLD_WHOLE:
        return event
    if isinstance(event, Drew):
        return event if event.seat == seat else _drew_unseen(event.seat, event.count, event.cause)
    if isinstance(event, NewHands):
        hands = (hand if owner == seat else None for owner, hand in enumerate(event.hands))
        return event.but(hands=tuple(hands))
    return Hidden()


@cache
def _drew_unseen(seat: Seat, count: int, cause: Cause) -> Event:
    return Drew(seat=seat, count=count, cards=None, cause=cause)
