"""What a bot is handed when it is to choose."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from yourturn_engine.fair import Dice
from yourturn_engine.model import Millis, Seat
from yourturn_engine.values import Action, Event, Level, View

ViewT = TypeVar("ViewT", bound=View)
ActionT = TypeVar("ActionT", bound=Action)

# How long the server lets a bot think about one move.
TIME_BUDGET: Millis = 2000


def countdown() -> Callable[[], Millis]:
    """The time left where no clock may run, as in a test: each look at it costs a millisecond."""
    left = iter(range(TIME_BUDGET, 0, -1))
    return lambda: next(left, 0)


@dataclass(frozen=True, slots=True)
class BotTurn(Generic[ViewT, ActionT]):
    """All that a seat may know, and nothing else."""

    view: ViewT
    seat: Seat
    legal: Sequence[ActionT]  # never empty
    level: Level  # one of the game's `bot_levels`
    chance: Dice  # the bot's own, apart from the round's dice
    seen: Sequence[Event] = ()  # the round so far, as this seat was told it
    time_left: Callable[[], Millis] = field(default_factory=countdown)

    def at_random(self) -> ActionT:
        return self.legal[self.chance.below(len(self.legal))]
