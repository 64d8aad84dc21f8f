"""The options, state, view, actions and events of Spades."""

from typing import Literal, TypeAlias

from pydantic import Field

from yourturn_engine.cards import CardState, match_points
from yourturn_engine.game import Action, Event, Options, View
from yourturn_engine.games.spades.tricks import SEATS, Card, Cards
from yourturn_engine.model import Model, Seat, Seats


class SpadesOptions(Options):
    match_points: int = match_points(250)


class Trick(Model):
    leader: Seat
    cards: Cards = Field(description="In the order of play.")
    winner: Seat


class SpadesState(CardState[Card]):
    bids: tuple[int | None, ...] = (None,) * SEATS
    trick: Cards = ()
    last_trick: Trick | None = None
    tricks: tuple[int, ...] = (0,) * SEATS
    broken: bool = False
    bags: tuple[int, ...] = (0,) * SEATS
    scores: tuple[int, ...] | None = None

    @property
    def is_bidding(self) -> bool:
        return None in self.bids


class SpadesView(View):
    hand: Cards = Field(description="By suit, and then from low to high.")
    counts: tuple[int, ...]
    bids: tuple[int | None, ...] = Field(description="Null for a seat that has yet to bid.")
    trick: Cards = Field(description="The cards on the table, in the order of play.")
    leader: Seat | None = Field(description="Who led `trick`, or is to. Null outside the play.")
    winning: Seat | None = Field(description="Whose card is the best in `trick` so far.")
    last_trick: Trick | None
    tricks: tuple[int, ...] = Field(description="How many each seat has taken.")
    broken: bool = Field(description="A spade has been played, so spades may be led.")
    bags: tuple[int, ...] = Field(description="By seat, its side's bags towards the next ten.")
    points: tuple[int, ...] = Field(description="By seat, its side's total in the match.")
    scores: tuple[int, ...] | None = Field(description="This deal's; null until it is over.")


class Bid(Action):
    type: Literal["bid"] = "bid"
    tricks: int


class Play(Action):
    type: Literal["play"] = "play"
    card: Card


SpadesAction: TypeAlias = Bid | Play


class MadeBid(Event):
    type: Literal["bid"] = "bid"
    seat: Seat
    tricks: int


class Played(Event):
    type: Literal["played"] = "played"
    seat: Seat
    card: Card
    breaks_spades: bool


class Took(Event):
    type: Literal["took"] = "took"
    seat: Seat
    card: Card = Field(description="The one that took the trick.")
    breaks_nil: bool = Field(description="It is the first trick of a seat that bid 0.")


class Reckoned(Event):
    """How a side's score comes about: `contract + nils + bags + penalty`."""

    type: Literal["reckoned"] = "reckoned"
    side: Seats
    bid: int
    taken: int
    contract: int
    nils: int
    bags: int
    penalty: int
    score: int
