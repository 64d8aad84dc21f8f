"""The contract that every game meets.

A `Game` is a rule book bound to one set of options. It keeps no state and changes none: each
method takes a state and gives a new one. Rooms, storage, bots' timing, records and replays are
built on these methods alone, so none of them knows any game by name.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeAlias, TypeVar

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from yourturn_engine.errors import refuse, refuse_invalid
from yourturn_engine.fair import Dice
from yourturn_engine.model import Millis, Model, Seat


class Options(Model):
    """House rules. Every field has a default, and the page builds its form from the schema."""

    model_config = ConfigDict(strict=True)


class Action(Model):
    model_config = ConfigDict(strict=True)

    type: str
    # A race is a call that anyone may shout at any time: it is never stale within its round,
    # makes no other action stale, and does not restart the turn's clock.
    is_race: ClassVar[bool] = False


class Event(Model):
    type: str


class State(Model):
    """Everything about a round, secrets included. It is stored, and never sent."""

    seats: int
    turn: Seat | None
    winner: Seat | None = None
    out: tuple[Seat, ...] = ()

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat in range(self.seats) if seat not in self.out]

    def seat_after(self, seat: Seat, step: int = 1) -> Seat:
        """The next seat that is still playing, going round by `step`."""
        seat = (seat + step) % self.seats
        while seat in self.out:
            seat = (seat + step) % self.seats
        return seat

    def won_by(self, seat: Seat) -> Self:
        return self.but(turn=None, winner=seat)

    def without(self, seat: Seat, step: int = 1) -> Self:
        """`seat` is out: the turn moves on if it was theirs, and the last player left wins."""
        state = self.but(out=(*self.out, seat))
        if len(state.playing) == 1:
            return state.won_by(state.playing[0])
        if state.turn == seat:
            return state.but(turn=state.seat_after(seat, step))
        return state


class View(Model):
    """What one seat may know. It is built field by field, never by trimming the state."""

    turn: Seat | None
    winner: Seat | None
    out: tuple[Seat, ...]


class Roll(Action):
    type: Literal["roll"] = "roll"


class Rolled(Event):
    type: Literal["rolled"] = "rolled"
    seat: Seat
    die: int


class Resigned(Event):
    type: Literal["resigned"] = "resigned"
    seat: Seat


class Won(Event):
    type: Literal["won"] = "won"
    seat: Seat


OptionsT = TypeVar("OptionsT", bound=Options)
StateT = TypeVar("StateT", bound=State)
ViewT = TypeVar("ViewT", bound=View)
ActionT = TypeVar("ActionT", bound=Action)

Outcome: TypeAlias = tuple[StateT, list[Event]]


class Game(ABC, Generic[OptionsT, StateT, ViewT, ActionT]):
    id: ClassVar[str]
    title: ClassVar[str]
    min_seats: ClassVar[int]
    max_seats: ClassVar[int]
    has_secrets: ClassVar[bool] = True

    options_model: ClassVar[type[Options]]
    state_model: ClassVar[type[State]]
    view_model: ClassVar[type[View]]
    action_models: ClassVar[tuple[type[Action], ...]]
    # `Resigned` and `Won` are added for every game, here and in play.
    event_models: ClassVar[tuple[type[Event], ...]]

    def __init__(self, options: OptionsT) -> None:
        self.options = options

    @abstractmethod
    def setup(self, points: Sequence[int], starter: Seat, dice: Dice) -> Outcome[StateT]:
        """Open a round. `points` has one entry per seat: what `points_after` last gave it."""

    @abstractmethod
    def legal(self, state: StateT, seat: Seat) -> Sequence[ActionT]:
        """Each action open to `seat`, once. Asked only mid-round, of a seat still playing."""

    @abstractmethod
    def apply(self, state: StateT, seat: Seat, action: ActionT, dice: Dice) -> Outcome[StateT]:
        """Play an action that `legal` listed."""

    @abstractmethod
    def resign(self, state: StateT, seat: Seat, dice: Dice) -> Outcome[StateT]:
        """Take a player out of the round, in or out of turn. See `State.without`."""

    @abstractmethod
    def view(self, state: StateT, seat: Seat | None) -> ViewT:
        """The round as `seat` may see it. `None` is a watcher."""

    @abstractmethod
    def event_for(self, event: Event, seat: Seat | None) -> Event:
        """The event as `seat` may see it."""

    @abstractmethod
    def bot(self, view: ViewT, seat: Seat, legal: Sequence[ActionT]) -> ActionT | None:
        """Pick from `legal`, which is not empty. Only out of turn may a bot let it pass."""

    def bot_pause(self, view: ViewT, action: ActionT) -> Millis:
        """How long after the last move a bot plays `action`, so that people can follow."""
        return 1500

    def points_after(self, state: StateT) -> Sequence[int]:
        """What each seat carries from this finished round into the next."""
        return [0] * state.seats

    @classmethod
    def read_options(cls, options: Mapping[str, object]) -> Options:
        try:
            # Through JSON, where strict models still take an array for a tuple or "7" for a key.
            return cls.options_model.model_validate_json(to_json(options))
        except ValidationError as error:
            raise refuse_invalid(error, within="options") from None

    @classmethod
    def read_action(cls, action: object) -> Action:
        return _read_action(cls.action_models, to_json(action))

    @classmethod
    def read_event(cls, event: object) -> Event:
        parsed: Event = one_of((*cls.event_models, Resigned, Won)).validate_python(event)
        return parsed

    @classmethod
    def check_seats(cls, seats: int) -> None:
        if not cls.min_seats <= seats <= cls.max_seats:
            raise refuse("seat_count", min=cls.min_seats, max=cls.max_seats)


class OpenGame(Game[OptionsT, StateT, ViewT, ActionT]):
    """A game with nothing to hide: all get the same view, so players can share one device."""

    has_secrets = False

    def event_for(self, event: Event, seat: Seat | None) -> Event:
        return event


AnyGame: TypeAlias = Game[Any, Any, Any, Any]


@lru_cache(maxsize=2048)
def _read_action(models: tuple[type[Action], ...], text: bytes) -> Action:
    """A game has few distinct actions, and they come again and again."""
    try:
        action: Action = one_of(models).validate_json(text)
    except ValidationError as error:
        raise refuse_invalid(error, within="action") from None
    return action


@cache
def one_of(models: tuple[type[Model], ...]) -> TypeAdapter[Any]:
    """Reads any of `models`, told apart by their `type` field."""
    union: Any = reduce(or_, models)
    return TypeAdapter(Annotated[union, Field(discriminator="type")])
