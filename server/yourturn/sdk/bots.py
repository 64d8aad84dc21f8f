"""What a bot is. The same function plays in a room and in the arena."""

import reprlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar

from yourturn.sdk.errors import BotError
from yourturn_engine.fair import Dice
from yourturn_engine.game import Action, AnyGame, BotTurn, Event, Level, View
from yourturn_engine.model import Seat
from yourturn_engine.moves import Resign

ViewT = TypeVar("ViewT", bound=View)
ActionT = TypeVar("ActionT", bound=Action)

RESIGN = Resign()


@dataclass(frozen=True, slots=True)
class Turn(Generic[ViewT, ActionT]):
    """All that a seat may know, at a moment when it can act."""

    seat: Seat
    view: ViewT
    legal: Sequence[ActionT]  # never empty
    must_act: bool  # False if the round is not waiting for this seat, which may then pass
    events: Sequence[Event]  # since this seat was last asked in this round
    rules: AnyGame | None  # None if the room's game is not installed here
    random: Random  # seeded in the arena
    seen: Sequence[Event] = ()  # the whole round so far, `events` included


Choice: TypeAlias = Action | Mapping[str, object] | None
Bot: TypeAlias = Callable[[Turn[Any, Any]], Choice]


def random_bot(turn: Turn[Any, ActionT]) -> ActionT:
    """Any legal action."""
    return turn.random.choice(turn.legal)


def builtin_bot(turn: Turn[Any, ActionT], level: Level = "normal") -> ActionT | None:
    """The game's own bot, which also fills seats on the server."""
    if turn.rules is None:
        raise BotError("This game's own bot needs the game installed here, in the same version.")
    if level not in turn.rules.bot_levels:
        raise BotError(f"{turn.rules.title} has no {level} bot.")
    chance = Dice(turn.random.randbytes(32).hex(), ["bot"])
    own_turn = BotTurn(turn.view, turn.seat, turn.legal, level, chance, turn.seen)
    action: ActionT | None = turn.rules.bot_turn(own_turn)
    return action


BUILTIN_BOTS: dict[Level, Bot] = {
    "easy": partial(builtin_bot, level="easy"),
    "normal": builtin_bot,
    "hard": partial(builtin_bot, level="hard"),
}


def action_chosen(choice: object, legal: Sequence[Action], must_act: bool) -> Action | None:
    """The very action in `legal` that a bot means, a resignation, or None for a pass.

    Raises `BotError` with the end of a sentence whose subject is the bot.
    """
    if choice is None:
        if must_act:
            raise BotError("returned None when it had to act")
        return None
    for action in (*legal, RESIGN):
        if action is choice or (isinstance(choice, Action) and action == choice):
            return action
        if isinstance(choice, Mapping) and action.model_dump(mode="json") == choice:
            return action
    shown = repr(choice) if isinstance(choice, Action) else reprlib.repr(choice)
    raise BotError(f"chose {shown}, which is not a legal action")
