"""Four in a Row.

A disc falls to the lowest free place of its column. Four of one player's in a line, in any
direction, win, and a full board is a draw.
"""

from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import Literal

from pydantic import Field

from yourturn_engine.fair import Dice
from yourturn_engine.game import (
    LEVELS,
    Action,
    BotTurn,
    Event,
    OpenGame,
    Options,
    Outcome,
    State,
    View,
)
from yourturn_engine.games.four import bot
from yourturn_engine.games.four.board import COLUMNS, ROWS, Columns, Place
from yourturn_engine.model import Millis, Seat

DIRECTIONS = ((1, 0), (0, 1), (1, 1), (1, -1))


class FourState(State):
    columns: Columns = ((),) * COLUMNS
    last: Place | None = None
    line: tuple[Place, ...] = ()


class FourView(View):
    columns: Columns = Field(description="Seven lists of seats, bottom first.")
    last: Place | None = Field(description="The latest disc's column and row. Row 0 is lowest.")
    line: tuple[Place, ...] = Field(description="The discs that won, if any have.")


class Drop(Action):
    type: Literal["drop"] = "drop"
    column: int


class Dropped(Event):
    type: Literal["dropped"] = "dropped"
    seat: Seat
    column: int
    row: int


DROPS = tuple(Drop(column=column) for column in range(COLUMNS))


class Four(OpenGame[Options, FourState, FourView, Drop]):
    id = "four"
    title = "Four in a Row"
    min_seats = 2
    max_seats = 2
    minutes = 5
    bot_levels = LEVELS
    quick_levels = ("easy", "normal")
    allows_draw = True
    allows_take_back = True

    options_model = Options
    state_model = FourState
    view_model = FourView
    action_models = (Drop,)
    event_models = (Dropped,)

    def setup(self, points: Sequence[int], starter: Seat, dice: Dice) -> Outcome[FourState]:
        return FourState(seats=len(points), turn=starter), []

    def legal(self, state: FourState, seat: Seat) -> Sequence[Drop]:
        if seat != state.turn:
            return ()
        return [drop for drop in DROPS if len(state.columns[drop.column]) < ROWS]

    def apply(self, state: FourState, seat: Seat, action: Drop, dice: Dice) -> Outcome[FourState]:
        column, row = action.column, len(state.columns[action.column])
        columns = list(state.columns)
        columns[column] += (seat,)
        state = state.but(columns=tuple(columns), last=(column, row), turn=state.seat_after(seat))
        if line := _lines_through(state.columns, column, row):
            state = state.but(line=line).won_by(seat)
        elif all(len(discs) == ROWS for discs in columns):
            state = state.ended_with(None)
        return state, [Dropped(seat=seat, column=column, row=row)]

    def resign(self, state: FourState, seat: Seat, dice: Dice) -> Outcome[FourState]:
        return state.without(seat), []

    def view(self, state: FourState, seat: Seat | None) -> FourView:
        shared = self.round_fields(state)
        return FourView(**shared, columns=state.columns, last=state.last, line=state.line)

    def bot(self, view: FourView, seat: Seat, legal: Sequence[Drop]) -> Drop:
        return DROPS[bot.sound_columns(view.columns, seat)[0]]

    def bot_turn(self, turn: BotTurn[FourView, Drop]) -> Drop:
        return DROPS[bot.choose(turn.view.columns, turn)]

    def bot_pause(self, view: FourView, action: Drop) -> Millis:
        return 1100


def _lines_through(columns: Columns, column: int, row: int) -> tuple[Place, ...]:
    """The discs of every line of four or more that this one is in."""
    own = {
        (x, y)
        for x, discs in enumerate(columns)
        for y, seat in enumerate(discs)
        if seat == columns[column][row]
    }

    def run(across: int, up: int) -> Iterator[Place]:
        return takewhile(own.__contains__, ((column + across * n, row + up * n) for n in count()))

    lines = ({*run(across, up), *run(-across, -up)} for across, up in DIRECTIONS)
    return tuple(sorted({place for line in lines if len(line) >= 4 for place in line}))
