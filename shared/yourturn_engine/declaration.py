"""What a game's class must declare. The server and the contract suite both ask before using one."""

import re
from typing import Literal, get_args, get_origin

from yourturn_engine.game import LEVELS, Action, AnyGame, Event, Game, Options, State, View
from yourturn_engine.model import Model
from yourturn_engine.moves import FILLED_IN

# An id stands in addresses, in the keys of texts and in class names.
GAME_ID = re.compile(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*")
LONGEST_ID = 40
MOST_SEATS = 40
ID_RULE = (
    f"An id has up to {LONGEST_ID} of the letters a to z and digits, "
    "starts with a letter, and may join words with - or _"
)

VALUES: dict[str, type] = {"id": str, "title": str, "min_seats": int, "max_seats": int}
MODELS: dict[str, type] = {"options_model": Options, "state_model": State, "view_model": View}
MODEL_LISTS: dict[str, type[Model]] = {"action_models": Action, "event_models": Event}


class UnfitGame(Exception):
    """A class is not a game that can be offered. The message says what to change."""


def is_game_id(text: str) -> bool:
    return len(text) <= LONGEST_ID and GAME_ID.fullmatch(text) is not None


def checked_game(game: object) -> type[AnyGame]:
    """Gives `game` back, or raises `UnfitGame`."""
    if not (isinstance(game, type) and issubclass(game, Game)):
        raise UnfitGame("It is not a subclass of Game.")
    unset = [name for name in (*VALUES, *MODELS, *MODEL_LISTS) if not hasattr(game, name)]
    if lacking := [*sorted(game.__abstractmethods__), *unset]:
        raise UnfitGame(f"It lacks {', '.join(lacking)}.")
    _check_values(game)
    for name, base in MODELS.items():
        if not _extends(getattr(game, name), base):
            raise UnfitGame(f"Its {name} must be a class that extends {base.__name__}.")
    for name, base in MODEL_LISTS.items():
        _check_model_list(name, getattr(game, name), base)
    _check_view_fields(game.view_model)
    if not game.action_models:
        raise UnfitGame("Its action_models is empty.")
    for name, field in game.options_model.model_fields.items():
        if field.is_required():
            raise UnfitGame(f"Its option {name} needs a default.")
    return game


def _extends(model: object, base: type) -> bool:
    return isinstance(model, type) and issubclass(model, base)


def _check_values(game: type[AnyGame]) -> None:
    for name, kind in VALUES.items():
        if not isinstance(value := getattr(game, name), kind):
            raise UnfitGame(f"Its {name} must be of type {kind.__name__}, unlike {value!r}.")
    if not is_game_id(game.id):
        raise UnfitGame(f"{ID_RULE}, unlike {game.id!r}.")
    if not 1 <= game.min_seats <= game.max_seats <= MOST_SEATS:
        raise UnfitGame(f"Its min_seats must be from 1 to its max_seats, at most {MOST_SEATS}.")
    if "normal" not in game.bot_levels or not set(game.bot_levels) <= set(LEVELS):
        raise UnfitGame("Its bot_levels must hold normal, and may hold easy and hard.")
    if game.clock_delay is not Game.clock_delay and game.tick is Game.tick:
        raise UnfitGame("It has a clock_delay, but lacks tick.")
    if game.allows_take_back and game.has_secrets:
        raise UnfitGame("It has secrets, which a move may show, so it cannot allow take-backs.")


def _check_view_fields(model: type[View]) -> None:
    for name in sorted(FILLED_IN):
        if model.model_fields[name].asdict() != View.model_fields[name].asdict():
            raise UnfitGame(f"Every view has a field named {name}. Rename {model.__name__}'s own.")


def _check_model_list(name: str, models: object, base: type[Model]) -> None:
    if not (isinstance(models, tuple) and all(_extends(model, base) for model in models)):
        raise UnfitGame(
            f"Its {name} must be a tuple of classes that extend {base.__name__}. "
            "A tuple of one needs its comma."
        )
    owners: dict[str, type[Model]] = {}
    for model in models:
        annotation = model.model_fields["type"].annotation
        if get_origin(annotation) is not Literal:
            tag = f'"{model.__name__.lower()}"'
            raise UnfitGame(f"{model.__name__} needs a field like `type: Literal[{tag}] = {tag}`.")
        for tag in get_args(annotation):
            if (owner := owners.setdefault(tag, model)) is not model:
                raise UnfitGame(f"{owner.__name__} and {model.__name__} have the same type, {tag}.")
