"""Snakes & Ladders, in which two players never share a square.

A move is: walk by the die; step past anyone standing there; follow a snake or a ladder; step
past anyone standing at its end, and stay put whatever starts there. A six gives no extra roll.
"""

from collections.abc import Collection, Sequence
from typing import Literal

from yourturn_engine.fair import Dice
from yourturn_engine.game import Event, OpenGame, Outcome, Roll, Rolled, State, View
from yourturn_engine.games.snakes.board import GOAL, START, Jumps, SnakesOptions, Square, walk
from yourturn_engine.model import Millis, Seat


class SnakesState(State):
    positions: tuple[Square, ...]


class SnakesView(View):
    positions: tuple[Square, ...]
    jumps: Jumps


class Walked(Event):
    type: Literal["walked"] = "walked"
    seat: Seat
    path: list[Square]
    bounced: bool


class Overshot(Event):
    """The roll would pass the goal, so nothing moves."""

    type: Literal["overshot"] = "overshot"
    seat: Seat
    needs: int


class Stepped(Event):
    """Bonus steps past squares that other players hold."""

    type: Literal["stepped"] = "stepped"
    seat: Seat
    path: list[Square]


class Jumped(Event):
    type: Literal["jumped"] = "jumped"
    seat: Seat
    by: Literal["ladder", "snake"]
    start: Square
    end: Square


ONLY_ROLL = (Roll(),)


class Snakes(OpenGame[SnakesOptions, SnakesState, SnakesView, Roll]):
    id = "snakes"
    title = "Snakes & Ladders"
    min_seats = 2
    max_seats = 4

    options_model = SnakesOptions
    state_model = SnakesState
    view_model = SnakesView
    action_models = (Roll,)
    event_models = (Rolled, Walked, Overshot, Stepped, Jumped)

    def setup(self, points: Sequence[int], starter: Seat, dice: Dice) -> Outcome[SnakesState]:
        seats = len(points)
        return SnakesState(seats=seats, turn=starter, positions=(START,) * seats), []

    def legal(self, state: SnakesState, seat: Seat) -> Sequence[Roll]:
        return ONLY_ROLL if seat == state.turn else ()

    def apply(
        self, state: SnakesState, seat: Seat, action: Roll, dice: Dice
    ) -> Outcome[SnakesState]:
        die = dice.roll()
        events: list[Event] = [Rolled(seat=seat, die=die)]
        square = self._travel(state, seat, die, events)
        state = state.but(positions=_placed(state, seat, square), turn=state.seat_after(seat))
        return (state.won_by(seat) if square == GOAL else state), events

    def _travel(self, state: SnakesState, seat: Seat, die: int, events: list[Event]) -> Square:
        origin = state.positions[seat]
        path = walk(origin, die, self.options.finish)
        if not path:
            events.append(Overshot(seat=seat, needs=GOAL - origin))
            return origin
        events.append(Walked(seat=seat, path=path, bounced=GOAL in path[:-1]))

        taken = _placed(state, seat, START)
        square = _step_past(taken, seat, path[-1], events)
        end = self.options.jumps_in_play.get(square)
        if end is None:
            return square
        events.append(
            Jumped(seat=seat, by="ladder" if end > square else "snake", start=square, end=end)
        )
        return _step_past(taken, seat, end, events)

    def resign(self, state: SnakesState, seat: Seat, dice: Dice) -> Outcome[SnakesState]:
        return state.without(seat).but(positions=_placed(state, seat, START)), []

    def view(self, state: SnakesState, seat: Seat | None) -> SnakesView:
        return SnakesView(
            turn=state.turn,
            winner=state.winner,
            out=state.out,
            positions=state.positions,
            jumps=self.options.jumps_in_play,
        )

    def bot(self, view: SnakesView, seat: Seat, legal: Sequence[Roll]) -> Roll:
        return legal[0]

    def bot_pause(self, view: SnakesView, action: Roll) -> Millis:
        # The last player's die and walk take about this long to show.
        return 2400


def _placed(state: SnakesState, seat: Seat, square: Square) -> tuple[Square, ...]:
    return (*state.positions[:seat], square, *state.positions[seat + 1 :])


def _step_past(
    taken: Collection[Square], seat: Seat, square: Square, events: list[Event]
) -> Square:
    path = []
    while square in taken:
        square += 1
        path.append(square)
    if path:
        events.append(Stepped(seat=seat, path=path))
    return square
