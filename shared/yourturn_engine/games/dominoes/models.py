"""The tiles, and the options, state, view, actions and events of Dominoes."""

from itertools import combinations_with_replacement
from typing import Literal, TypeAlias

from pydantic import Field

from yourturn_engine.cards import CardState, match_points
from yourturn_engine.game import Action, Event, Options, View, switch
from yourturn_engine.model import Seat

Tile: TypeAlias = tuple[int, int]  # in a hand, the lower half is first
Tiles: TypeAlias = tuple[Tile, ...]
End: TypeAlias = Literal["left", "right"]
Ends: TypeAlias = tuple[int, int]

TILES: Tiles = tuple(combinations_with_replacement(range(7), 2))
HAND_SIZE = 7


class DominoesOptions(Options):
    draw: bool = Field(True, description="With no tile to play, you draw from the boneyard.")
    teams: bool = switch("Partners sit opposite, and win and score together.", seats=[4])
    match_points: int = match_points()


class DominoesState(CardState[Tile]):
    line: Tiles = ()  # from left to right, each tile turned as it lies
    lead: int = 0  # how many tiles lie to the left of the first
    last: End | None = None
    score: int | None = None

    @property
    def ends(self) -> Ends | None:
        return (self.line[0][0], self.line[-1][1]) if self.line else None


class DominoesView(View):
    hand: Tiles
    ends: Ends | None = Field(description="Left and right; null before the lead.")
    line: Tiles = Field(description="From left to right, each tile turned as it lies.")
    lead: int = Field(description="The place in `line` of the tile that was led.")
    last: End | None = Field(description="The end at which the latest tile lies.")
    counts: tuple[int, ...]
    boneyard: int
    points: tuple[int, ...] = Field(description="Each seat's total in the match.")
    score: int | None = Field(description="What the winning side scored in this round.")
    hands: tuple[Tiles, ...] | None = Field(description="Everyone's, once the round is over.")
    pips: tuple[int, ...] | None = Field(description="In each hand, once the round is over.")


class Play(Action):
    type: Literal["play"] = "play"
    tile: Tile
    end: End


class Draw(Action):
    type: Literal["draw"] = "draw"


class Pass(Action):
    type: Literal["pass"] = "pass"


DominoesAction: TypeAlias = Play | Draw | Pass


class Played(Event):
    type: Literal["played"] = "played"
    seat: Seat
    tile: Tile
    end: End
    ends: Ends = Field(description="As they are now.")


class Passed(Event):
    type: Literal["passed"] = "passed"
    seat: Seat


class Blocked(Event):
    """Nobody can play or draw."""

    type: Literal["blocked"] = "blocked"


def pips(tiles: Tiles) -> int:
    return sum(map(sum, tiles))
