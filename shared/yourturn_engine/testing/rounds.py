"""Rounds played at random. The same seed always gives the same round."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count
from typing import Any, NamedTuple, TypeAlias, TypeVar

from yourturn_engine.fair import Dice
from yourturn_engine.game import Action, AnyGame, Event, Outcome, State
from yourturn_engine.model import Seat
from yourturn_engine.moves import Resign, legal_actions, make_move, make_tick
from yourturn_engine.options import EXCLUDES

T = TypeVar("T")
# A seat's action, or None for the clock's move.
Move: TypeAlias = tuple[Seat, Action] | None

# One move in this many is a resignation. Each round takes one of the rates.
RESIGNATION_RATES = (25, 400, 10_000)


class SetUp(NamedTuple):
    game: AnyGame
    seats: int
    seed: int

    def __str__(self) -> str:
        options = self.game.options.model_dump_json(exclude_defaults=True)
        return f"{self.game.id} with {self.seats} seats, options {options} and seed {self.seed}"


class Moment(NamedTuple):
    """A round after `number` moves, and the events of the latest."""

    game: AnyGame
    number: int
    state: State
    events: list[Event]


def seeded_dice(seed: int, purpose: str = "round") -> Dice:
    return Dice(sha256(str(seed).encode()).hexdigest(), [purpose])


def any_of(choices: Sequence[T], chance: Dice) -> T:
    return choices[chance.below(len(choices))]


def set_up(kind: type[AnyGame], seed: int) -> SetUp:
    """A mix of the game's switches and choices that go together, and a seat count for it."""
    chance = seeded_dice(seed, "set-up")
    shapes = kind.options_model.model_json_schema()["properties"]
    options: dict[str, Any] = {}
    for name, shape in chance.shuffled(list(shapes.items())):
        if "enum" in shape:
            options[name] = any_of(shape["enum"], chance)
        elif shape.get("type") == "boolean":
            options[name] = any_of((False, True), chance)
    for name in options:
        if any(options.get(other) for other in shapes[name].get(EXCLUDES, ())):
            options[name] = False
    game = kind(kind.read_options(options))
    return SetUp(game, any_of(game.seat_counts, chance), seed)


def open_actions(game: AnyGame, state: State) -> list[tuple[Seat, Action]]:
    """Every seat's legal actions."""
    return [(seat, action) for seat in state.playing for action in legal_actions(game, state, seat)]


def clock_runs(game: AnyGame, state: State) -> bool:
    return not state.is_over and game.clock_delay(state) is not None


def open_moves(game: AnyGame, state: State) -> list[Move]:
    return [*open_actions(game, state), *[None] * clock_runs(game, state)]


def played(game: AnyGame, state: State, move: Move, dice: Dice, number: int = 0) -> Outcome[State]:
    if move is None:
        return make_tick(game, state, dice, number)
    return make_move(game, state, *move, dice, number)


def moves_and_moments(table: SetUp) -> Iterator[tuple[Move, Moment]]:
    """The opening and each move of a round, until it is over or nobody can act."""
    game, seats, seed = table
    dice, chance = seeded_dice(seed), seeded_dice(seed, "players")
    resignation_rate = any_of(RESIGNATION_RATES, chance)
    move: Move = None
    state, events = game.setup([0] * seats, seed % seats, dice)
    for number in count():
        yield move, Moment(game, number, state, events)
        if not (choices := open_moves(game, state)):
            return
        move = any_of(choices, chance)
        if chance.below(resignation_rate) == 0:
            move = any_of(state.playing, chance), Resign()
        state, events = played(game, state, move, dice, number + 1)


def moments(table: SetUp) -> Iterator[Moment]:
    return (moment for _, moment in moves_and_moments(table))
