"""The options, the state, the view and the actions."""

from typing import ClassVar, Literal, TypeAlias

from pydantic import Field, field_validator

from yourturn_engine.cards import CardState, match_points
from yourturn_engine.game import Action, Options, View, switch
from yourturn_engine.games.uno.cards import FACE_OF, Card, Cards, Color
from yourturn_engine.model import Model, Seat, Seats, is_unset

# Version 2 lets a player call ahead of a jump-in, and scores the hand of the last to resign.
RULES_VERSION = 2

Direction: TypeAlias = Literal[1, -1]
# Why a card cannot be played now.
Obstacle: TypeAlias = Literal[
    "not_your_turn", "choose_first", "must_answer", "only_drawn", "holds_color", "no_match"
]


class UnoOptions(Options):
    reverse_skips: bool = Field(True, description="With two players, Reverse acts as a Skip.")
    free_draw: bool = Field(False, description="You may draw although you could play.")
    draw_until_playable: bool = Field(False, description="Draw until a card is playable.")
    stacking: bool = Field(False, description="A draw card may answer one of its own kind.")
    mixed_stacking: bool = switch("A Wild Draw Four may answer a Draw Two.", needs=["stacking"])
    challenge: bool = Field(False, description="A Wild Draw Four may be bluffed and challenged.")
    seven_zero: bool = Field(False, description="A 7 swaps hands; a 0 passes every hand on.")
    jump_in: bool = Field(False, description="The top card's twin may be played out of turn.")
    play_on: bool = switch(
        "The others play on for places after the first has finished.", excludes=["teams"]
    )
    teams: bool = switch(
        "Partners sit opposite, and the first empty hand wins for both.",
        excludes=["play_on"],
        seats=[4, 6, 8, 10],
    )
    match_points: int = match_points()


class Claim(Model):
    """A Wild Draw Four that is open to a challenge."""

    seat: Seat
    answer: bool  # it was stacked on another, so everyone knows that it is no bluff
    bluff: bool


class UnoState(CardState[Card]):
    discards: Cards  # the top is last
    color: Color | None  # None until one is named for an opening Wild
    direction: Direction = 1
    exposed: tuple[Seat, ...] = ()
    late_caller: Seat | None = None  # the exposed player who is still in time to call
    callers: Seats = ()  # who has called ahead of their play, from version 2 of the rules
    announced: Seats = ()  # who is down to one card, and has called it
    score: int | None = None
    hand_points: tuple[int, ...] | None = None  # set when the round ends
    # The rest belongs to the current turn, and is forgotten when that ends.
    called: bool = False  # the call ahead, in version 1 of the rules
    drawn: Card | None = None  # a playable card just drawn, to be played or kept
    pending: int = 0  # cards to be drawn, unless the draw card is answered or challenged
    claim: Claim | None = None

    @property
    def top(self) -> Card:
        return self.discards[-1]


class UnoView(View):
    counts: tuple[int, ...]
    top: Card
    color: Color | None
    direction: Direction
    draw_pile: int
    exposed: tuple[Seat, ...]
    called: bool = Field(description="The player on turn has called UNO ahead of their play.")
    pending: int = Field(description="How many cards hang over the player on turn.")
    suspect: Seat | None = Field(description="Who may have bluffed the Wild Draw Four on top.")
    points: tuple[int, ...] = Field(description="Each seat's total in the match.")
    score: int | None = Field(description="What the winner scored in this round.")
    match_winner: Seat | None
    callers: Seats = Field((), description="Who holds two cards, and has called ahead.")
    announced: Seats = Field((), description="Who is down to one card, and has called it.")
    hand_points: tuple[int, ...] | None = Field(
        None, description="What each hand was worth as the round ended; null until then."
    )
    # Only these differ from seat to seat.
    hand: Cards
    drawn: Card | None = Field(description="The card that you just drew, and may play or keep.")
    unplayable: dict[Card, Obstacle] = Field(description="Why, for each such card of yours.")


class Play(Action):
    type: Literal["play"] = "play"
    card: Card
    color: Color | None = Field(None, exclude_if=is_unset, description="For a wild.")
    target: Seat | None = Field(None, exclude_if=is_unset, description="For a 7 that swaps.")

    @field_validator("card")
    @classmethod
    def _is_in_the_deck(cls, card: Card) -> Card:
        if card not in FACE_OF:
            raise ValueError("no such card; cards look like red-7, blue-skip, wild and wild4")
        return card


class Draw(Action):
    type: Literal["draw"] = "draw"


class Pass(Action):
    type: Literal["pass"] = "pass"


class Choose(Action):
    type: Literal["choose"] = "choose"
    color: Color


class Challenge(Action):
    type: Literal["challenge"] = "challenge"


class CallUno(Action):
    is_race: ClassVar[bool] = True
    is_declaration: ClassVar[bool] = True

    type: Literal["uno"] = "uno"


class Catch(Action):
    is_race: ClassVar[bool] = True

    type: Literal["catch"] = "catch"
    seat: Seat


UnoAction: TypeAlias = Play | Draw | Pass | Choose | Challenge | CallUno | Catch
