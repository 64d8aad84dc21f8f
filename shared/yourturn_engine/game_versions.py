"""Brings what an older version of a game stored into the shape that its models have today.

This happens on each reading, and what is stored changes only with its next write. The version that
wrote a state is not always the one that its round is played under: a round keeps its rules, while
each of its moves is written by the game as it is then.
"""

from collections.abc import Callable

from pydantic import ValidationError

from yourturn_engine.errors import refuse
from yourturn_engine.game import AnyGame, Event, State
from yourturn_engine.model import Json


def current_options(game: type[AnyGame], options: Json, version: int) -> Json:
    if version >= game.rules_version:
        return options
    return _migrated(game, game.migrate_options, options, version)


def current_state(game: type[AnyGame], state: Json, version: int) -> State:
    if version > game.rules_version:
        raise refuse("unknown_rules", version=version, latest=game.rules_version)
    if version < game.rules_version:
        state = _migrated(game, game.migrate_state, state, version)
    return game.state_model.model_validate(state)


def current_events(game: type[AnyGame], events: list[Json], version: int) -> list[Event]:
    """They only tell of the last move, so any that a newer version no longer knows can go."""
    if version < game.rules_version:
        events = [event for event in events if _is_readable(game, event)]
    return [game.read_event(event) for event in events]


def _migrated(
    game: type[AnyGame], migrate: Callable[[Json, int], Json], stored: Json, version: int
) -> Json:
    try:
        return dict(migrate(dict(stored), version))
    except Exception as error:
        raise refuse("migration_failed", game=game.id, version=version) from error


def _is_readable(game: type[AnyGame], event: object) -> bool:
    try:
        game.read_event(event)
    except ValidationError:
        return False
    return True
