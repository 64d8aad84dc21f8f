"""The contract that every game meets.

A `Game` is a rule book bound to one set of options. It keeps no state and changes none: each
method takes a state and gives a new one. Rooms, storage, bots' timing, records and replays are
built on these methods alone, so none of them knows any game by name.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, reduce
from operator import or_
from typing import Annotated, Any, ClassVar, Generic, Self, TypeAlias, TypeVar, get_args

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from yourturn_engine.errors import refuse, refuse_invalid
from yourturn_engine.fair import Dice
from yourturn_engine.model import Millis, Model, Seat, Seats
from yourturn_engine.options import (
    SEATS,
    Options,
    OptionsT,
    Preset,
    parse_options,
    relations_in_force,
    switch,
)
from yourturn_engine.places import Places, RaceState, Teams, rank, side_among
from yourturn_engine.thinking import BotTurn
from yourturn_engine.values import (
    COMMON_EVENTS,
    LEVELS,
    Action,
    ClockState,
    Ended,
    Event,
    Finished,
    Hidden,
    Level,
    Resigned,
    Roll,
    Rolled,
    RollsAgain,
    State,
    View,
    Won,
)
from yourturn_engine.view_parts import ViewInParts

# A game is written against this module alone.
__all__ = [
    "LEVELS",
    "Action",
    "AnyGame",
    "BotTurn",
    "ClockState",
    "Ended",
    "Event",
    "Finished",
    "Game",
    "Hidden",
    "Level",
    "OpenGame",
    "Options",
    "Outcome",
    "Places",
    "Preset",
    "RaceState",
    "Resigned",
    "Roll",
    "Rolled",
    "RollsAgain",
    "State",
    "Teams",
    "View",
    "ViewInParts",
    "Won",
    "switch",
]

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
    # Raise it when a rule is corrected, and keep the old rule behind `version_in_force`.
    # Raise it too when the state or the options change shape, and give `migrate_state` or
    # `migrate_options`.
    rules_version: ClassVar[int] = 1
    presets: ClassVar[tuple[Preset, ...]] = ()
    minutes: ClassVar[int | None] = None  # how long a usual round takes
    live_only: ClassVar[bool] = False  # it cannot be played in a slow room
    bot_levels: ClassVar[tuple[Level, ...]] = ("normal",)  # see `bot_turn`
    # These need no `seen` and take under a millisecond, so the server asks them without a worker
    # process. It counts only in the class that says so, since a variant may have a slower bot.
    quick_levels: ClassVar[tuple[Level, ...]] = ()
    # The room makes the offers, and carries them out. A move can be taken back only in a game
    # with no secrets, and only while no dice have been drawn since before it.
    allows_draw: ClassVar[bool] = False
    allows_take_back: ClassVar[bool] = False

    options_model: ClassVar[type[Options]]
    state_model: ClassVar[type[State]]
    view_model: ClassVar[type[View]]
    action_models: ClassVar[tuple[type[Action], ...]]
    event_models: ClassVar[tuple[type[Event], ...]]
    # Those of them that everyone may see whole. See `event_for`.
    public_events: ClassVar[tuple[type[Event], ...]] = ()

    _pinned_version: int | None = None

    def __init__(self, options: OptionsT) -> None:
        self.options = options

    @classmethod
    def under(cls, options: OptionsT, version: int) -> Self:
        """The rule book as it was at `version`, for a round that began then."""
        if not 1 <= version <= cls.rules_version:
            raise refuse("unknown_rules", version=version, latest=cls.rules_version)
        game = cls(options)
        game._pinned_version = version
        return game

    @property
    def version_in_force(self) -> int:
        return self._pinned_version or self.rules_version

    @classmethod
    def migrate_state(cls, state: dict[str, Any], version: int) -> dict[str, Any]:
        """A state as JSON, which the older `version` stored, in today's shape."""
        return state

    @classmethod
    def migrate_options(cls, options: dict[str, Any], version: int) -> dict[str, Any]:
        """As `migrate_state`, for the options of a room or of a record."""
        return options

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

    def clock_delay(self, state: StateT) -> Millis | None:
        """How long after the opening, or its own last move, the clock moves. Asked mid-round."""
        return None

    def tick(self, state: StateT, dice: Dice) -> Outcome[StateT]:
        """The clock's move, which belongs to no seat. See `ClockState`."""
        raise NotImplementedError("A game that gives `clock_delay` must give `tick`")

    @abstractmethod
    def view(self, state: StateT, seat: Seat | None) -> ViewT:
        """The round as `seat` may see it. `None` is a watcher."""

    def event_for(self, event: Event, seat: Seat | None) -> Event:
        """The event as `seat` may see it: not at all, unless the game says otherwise."""
        kind = type(event)
        return event if kind in self.public_events or kind in COMMON_EVENTS else Hidden()

    def disguised(self, state: StateT, seat: Seat | None, chance: Dice) -> StateT:
        """`state`, with all that `seat` may not know drawn anew. Only the contract suite asks."""
        return state

    @abstractmethod
    def bot(self, view: ViewT, seat: Seat, legal: Sequence[ActionT]) -> ActionT | None:
        """Pick from `legal`, which is not empty. Only a seat not to act may let it pass."""

    def bot_with_chance(
        self, view: ViewT, seat: Seat, legal: Sequence[ActionT], chance: Dice
    ) -> ActionT | None:
        """For a bot that must be unpredictable. `chance` is its own, not the round's dice."""
        return self.bot(view, seat, legal)

    def bot_turn(self, turn: BotTurn[ViewT, ActionT]) -> ActionT | None:
        """For a bot that has levels, remembers or searches."""
        return self.bot_with_chance(turn.view, turn.seat, turn.legal, turn.chance)

    def bot_pause(self, view: ViewT, action: ActionT) -> Millis:
        """How long after the last move a bot plays `action`, so that people can follow."""
        return 1500

    def points_after(self, state: StateT) -> Sequence[int]:
        """Each seat's total after this finished round. Partners' are alike."""
        return [0] * state.seats

    def carry_after(self, state: StateT) -> Sequence[int] | None:
        """What else each seat takes from this finished round into the match's next."""
        return None

    def with_carry(self, state: StateT, carry: Sequence[int]) -> StateT:
        """An opening state, given what `carry_after` last gave each seat, or 0."""
        return state

    @property
    def in_match(self) -> bool:
        """Whether points are carried from round to round under these options."""
        return True

    @property
    def match_target(self) -> int | None:
        """The points that win the match. While one is on, a guest may not lower them."""
        return None

    def ends_match(self, state: StateT) -> bool:
        return False

    def to_act(self, state: StateT) -> Seats:
        """The seats that the round is waiting for. `state.turn` is the first of them."""
        return () if state.turn is None else (state.turn,)

    def teams_for(self, seats: int) -> Teams | None:
        """Who would play with whom at a table of this size. The lobby shows it."""
        return None

    def teams_in(self, state: StateT) -> Teams | None:
        return self.teams_for(state.seats)

    def side_of(self, state: StateT, seat: Seat) -> Seats:
        """`seat` first, and then its partners."""
        return side_among(self.teams_in(state), seat)

    def nearness(self, state: StateT, side: Seats) -> tuple[float, ...]:
        """How near a player or a team is to finishing. It ranks those who did not."""
        return ()

    def finish_order(self, state: StateT) -> Seats:
        """Who has finished. To be left alone in a round is to win it, but not to finish."""
        if isinstance(state, RaceState) and state.finished:
            return state.finished
        if state.winner is None:
            return ()
        winners = self.side_of(state, state.winner)
        return winners if len(state.playing) > len(winners) else ()

    def places(self, state: StateT) -> Places:
        """Every seat, best first, as things stand."""
        ahead = self.finish_order(state) or (() if state.winner is None else (state.winner,))
        return rank(state, ahead, self.teams_in(state), lambda side: self.nearness(state, side))

    def winners(self, state: StateT) -> Seats:
        """Who is credited with a win: the winner and any partners, and nobody in a draw."""
        return () if state.winner is None else self.side_of(state, state.winner)

    def cut_short(self, state: StateT) -> StateT:
        """The round has gone on too long, and ends as it stands."""
        finished = self.finish_order(state)
        return state.ended_with(finished[0] if finished else None)

    def round_fields(self, state: StateT) -> dict[str, Any]:
        """What every view says. A `view` that passes these in spares `view_of` a copy."""
        return {
            "turn": state.turn,
            "winner": state.winner,
            "out": state.out,
            "to_act": self.to_act(state),
            "finished": self.finish_order(state),
            "teams": self.teams_in(state),
            "places": self.places(state) if state.is_over else None,
        }

    @property
    def seat_counts(self) -> Sequence[int]:
        """How many can play under these options, fewest first."""
        counts = list(range(self.min_seats, self.max_seats + 1))
        for _, allowed in relations_in_force(self.options, SEATS):
            counts = [count for count in counts if count in allowed]
        return counts

    def check_seat_count(self, seats: int) -> None:
        """As `check_seats`, but under these options."""
        self.check_seats(seats)
        if seats not in self.seat_counts:
            raise refuse("seat_counts", counts=", ".join(map(str, self.seat_counts)))

    @classmethod
    def read_options(cls, options: Mapping[str, object]) -> Options:
        return parse_options(cls.options_model, options)

    @classmethod
    def read_action(cls, action: object) -> Action:
        return _read_action(cls.action_models, to_json(action))

    @classmethod
    def read_event(cls, event: object) -> Event:
        parsed: Event = one_of(all_events(cls.event_models)).validate_python(event)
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
def all_events(declared: tuple[type[Event], ...]) -> tuple[type[Event], ...]:
    """A game's events and the common ones. Where two have the same `type`, the game's stands."""
    own = {tag for model in declared for tag in get_args(model.model_fields["type"].annotation)}
    common = (model for model in COMMON_EVENTS if model.model_fields["type"].default not in own)
    return (*declared, *common)


@cache
def one_of(models: tuple[type[Model], ...]) -> TypeAdapter[Any]:
    """Reads any of `models`, told apart by their `type` field."""
    union: Any = reduce(or_, models)
    return TypeAdapter(Annotated[union, Field(discriminator="type")])
