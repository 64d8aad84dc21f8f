"""Snakes & Ladders, in which by default two players never share a square.

A move is: walk by the die; step past anyone standing there; follow a snake or a ladder; step
past anyone standing at its end, and stay put whatever starts there.
"""

from collections.abc import Collection, Sequence
from functools import cache

from yourturn_engine.fair import Dice
from yourturn_engine.game import (
    Event,
    Finished,
    OpenGame,
    Outcome,
    Preset,
    Roll,
    Rolled,
    RollsAgain,
)
from yourturn_engine.games.snakes.board import GOAL, START, Finish, SnakesOptions, Square, walk
from yourturn_engine.games.snakes.models import (
    Jumped,
    Overshot,
    SnakesState,
    SnakesView,
    Stepped,
    Stuck,
    Walked,
)
from yourturn_engine.model import Millis, Seat, Seats

SIX = 6
ONLY_ROLL = (Roll(),)


class Snakes(OpenGame[SnakesOptions, SnakesState, SnakesView, Roll]):
    id = "snakes"
    title = "Snakes & Ladders"
    min_seats = 2
    max_seats = 6
    minutes = 10
    quick_levels = ("normal",)
    presets = (
        Preset(id="your_turn", options={}),
        Preset(
            id="traditional",
            options={"board": "classic", "shared_squares": True, "six_again": True},
        ),
    )

    options_model = SnakesOptions
    state_model = SnakesState
    view_model = SnakesView
    action_models = (Roll,)
    event_models = (Rolled, Walked, Overshot, Stepped, Jumped, Stuck, RollsAgain, Finished)

    def setup(self, points: Sequence[int], starter: Seat, dice: Dice) -> Outcome[SnakesState]:
        seats = len(points)
        return SnakesState(seats=seats, turn=starter, positions=(START,) * seats), []

    def legal(self, state: SnakesState, seat: Seat) -> Sequence[Roll]:
        return ONLY_ROLL if seat == state.turn else ()

    def apply(
        self, state: SnakesState, seat: Seat, action: Roll, dice: Dice
    ) -> Outcome[SnakesState]:
        die = dice.roll()
        events: list[Event] = [_rolled(seat, die)]
        sixes = state.sixes + 1 if die == SIX and self.options.six_again else 0
        if sixes == 3:
            events.append(Stuck(seat=seat, reason="third_six"))
            square, sixes = state.positions[seat], 0
        else:
            square = self._travel(state, seat, die, events)
        state = state.but(
            positions=_placed(state, seat, square),
            turn=seat if sixes else state.seat_after(seat),
            sixes=sixes,
            last_roll=(seat, die),
        )
        if square == GOAL:
            return self._finish(state.but(sixes=0), seat, events)
        if sixes:
            events.append(RollsAgain(seat=seat))
        return state, events

    def _finish(self, state: SnakesState, seat: Seat, events: list[Event]) -> Outcome[SnakesState]:
        if not self.options.play_on:
            return state.won_by(seat), events
        state = state.finished_by(seat)
        return state, [*events, Finished(seat=seat, place=len(state.finished))]

    def _travel(self, state: SnakesState, seat: Seat, die: int, events: list[Event]) -> Square:
        origin, options = state.positions[seat], self.options
        if origin == START and die != SIX and options.six_to_start:
            events.append(Stuck(seat=seat, reason="needs_six"))
            return origin
        walked = _walk(seat, origin, die, options.finish)
        events.append(walked)
        if not isinstance(walked, Walked):
            return origin

        taken = () if options.shared_squares else _placed(state, seat, START)
        square = _step_past(taken, seat, walked.path[-1], events)
        end = options.jumps_in_play.get(square)
        if end is None:
            return square
        events.append(
            Jumped(seat=seat, by="ladder" if end > square else "snake", start=square, end=end)
        )
        return _step_past(taken, seat, end, events)

    def resign(self, state: SnakesState, seat: Seat, dice: Dice) -> Outcome[SnakesState]:
        sixes = 0 if seat == state.turn else state.sixes
        return state.without(seat).but(positions=_placed(state, seat, START), sixes=sixes), []

    def nearness(self, state: SnakesState, side: Seats) -> tuple[float, ...]:
        return (state.positions[side[0]],)

    def view(self, state: SnakesState, seat: Seat | None) -> SnakesView:
        return SnakesView(
            **self.round_fields(state),
            positions=state.positions,
            last_roll=state.last_roll,
            jumps=self.options.jumps_in_play,
        )

    def bot(self, view: SnakesView, seat: Seat, legal: Sequence[Roll]) -> Roll:
        return legal[0]

    def bot_pause(self, view: SnakesView, action: Roll) -> Millis:
        # The last player's die and walk take about this long to show.
        return 2400


@cache
def _rolled(seat: Seat, die: int) -> Event:
    return Rolled(seat=seat, die=die)


@cache
def _walk(seat: Seat, origin: Square, die: int, finish: Finish) -> Event:
    path = walk(origin, die, finish)
    if not path:
        return Overshot(seat=seat, needs=GOAL - origin)
    return Walked(seat=seat, path=path, bounced=GOAL in path[:-1])


def _placed(state: SnakesState, seat: Seat, square: Square) -> tuple[Square, ...]:
    positions = list(state.positions)
    positions[seat] = square
    return tuple(positions)


def _step_past(
    taken: Collection[Square], seat: Seat, square: Square, events: list[Event]
) -> Square:
    path = []
    # Whoever has reached the goal has left the board.
    while square in taken and square != GOAL:
        square += 1
        path.append(square)
    if path:
        events.append(Stepped(seat=seat, path=path))
    return square
