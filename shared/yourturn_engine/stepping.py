"""One round of any game with no room around it, to step through in a script or a notebook."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Self

from yourturn_engine.errors import refuse
from yourturn_engine.fair import Dice
from yourturn_engine.game import Action, AnyGame, Event, Level, Outcome, Places, State, View
from yourturn_engine.games import game_named
from yourturn_engine.model import Millis, Seat, Seats
from yourturn_engine.moves import Resign, bot_action, legal_actions, make_move, make_tick, view_of

__all__ = ["LocalRound", "rule_book"]


def rule_book(game: str | type[AnyGame], options: Mapping[str, object] | None = None) -> AnyGame:
    """A game, by its id or its class, under these options."""
    kind = game_named(game) if isinstance(game, str) else game
    return kind(kind.read_options(options or {}))


class LocalRound:
    """The same seed and the same moves always give the same round. Seat 0 starts."""

    def __init__(self, rules: AnyGame, seats: int | None = None, seed: int = 0) -> None:
        """`seats` is the fewest that can play, unless given."""
        seats = rules.seat_counts[0] if seats is None else seats
        rules.check_seat_count(seats)
        self.rules = rules
        self.moves = 0
        self._seed = seed
        self._dice = _dice_for(seed)
        state, events = rules.setup([0] * seats, 0, self._dice)
        # These two hide nothing. A player is given `view` and `events_for`.
        self.state: State = state
        self.events: list[Event] = events
        self._so_far = tuple(events)

    @property
    def over(self) -> bool:
        return self.state.is_over

    @property
    def to_act(self) -> Seats:
        """The seats that the round is waiting for. Others may have legal actions too."""
        return self.rules.to_act(self.state)

    @property
    def clock_delay(self) -> Millis | None:
        """None unless the game's own clock has a move to make. See `tick`."""
        return None if self.over else self.rules.clock_delay(self.state)

    @property
    def places(self) -> Places:
        """Every seat, best first, as things stand."""
        return self.rules.places(self.state)

    @property
    def winners(self) -> Seats:
        """The winner and any partners. Nobody mid-round, or in a draw."""
        return self.rules.winners(self.state)

    def view(self, seat: Seat | None) -> View:
        """The round as `seat` may see it. `None` is a watcher."""
        return view_of(self.rules, self.state, self._checked(seat))

    def events_for(self, seat: Seat | None) -> list[Event]:
        """What the opening or the latest move did, as `seat` may see it."""
        return [self.rules.event_for(event, seat) for event in self.events]

    def legal(self, seat: Seat) -> Sequence[Action]:
        return legal_actions(self.rules, self.state, self._checked(seat))

    def suggest(self, seat: Seat, level: Level = "normal") -> Action | None:
        """What the game's own bot would do in `seat`."""
        seed = f"{self._seed}:{self.moves}"
        return bot_action(self.rules, self.state, seat, seed, level=level, events=self._so_far)

    def play(self, seat: Seat, action: Action | Mapping[str, object]) -> list[Event]:
        """Make a move and give its events, or raise `Refusal` and change nothing."""
        self._checked(seat)
        if not isinstance(action, Action):
            action = Resign() if action == {"type": "resign"} else self.rules.read_action(action)
        number = self.moves + 1
        return self._go_on(make_move(self.rules, self.state, seat, action, self._dice, number))

    def tick(self) -> list[Event]:
        """As `play`, for the clock's move. It does not wait."""
        return self._go_on(make_tick(self.rules, self.state, self._dice, self.moves + 1))

    def copy(self) -> Self:
        """A round that goes its own way from here, with the same dice to come."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _dice=_dice_for(self._seed, self._dice.position))
        return twin

    def _go_on(self, outcome: Outcome[State]) -> list[Event]:
        self.state, self.events = outcome
        self._so_far += tuple(self.events)
        self.moves += 1
        return self.events

    def _checked(self, seat: Seat | None) -> Seat | None:
        if seat is not None and not 0 <= seat < self.state.seats:
            raise refuse("no_such_player")
        return seat


def _dice_for(seed: int, position: int = 0) -> Dice:
    return Dice(sha256(str(seed).encode()).hexdigest(), ["round"], position)
