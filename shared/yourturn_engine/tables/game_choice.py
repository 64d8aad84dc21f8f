"""A game with its options."""

from collections.abc import Mapping
from typing import Any, Self

from pydantic import SerializeAsAny, model_validator

from yourturn_engine.errors import refuse
from yourturn_engine.game import AnyGame, Options
from yourturn_engine.game_versions import current_options
from yourturn_engine.games import GAMES, game_named
from yourturn_engine.model import Stored


class GameChoice(Stored):
    game: str
    options: SerializeAsAny[Options]
    game_version: int  # that wrote the options

    @classmethod
    def of(cls, game_id: str, options: Mapping[str, object]) -> Self:
        game = game_named(game_id)
        return cls(
            game=game.id, options=game.read_options(options), game_version=game.rules_version
        )

    @model_validator(mode="before")
    @classmethod
    def _read_stored(cls, stored: Any) -> Any:
        if not (isinstance(stored, dict) and isinstance(stored["options"], dict)):
            return stored
        if stored["game"] not in GAMES:
            raise refuse("game_missing", game=str(stored["game"]))
        game = GAMES[stored["game"]]
        options = game.read_options(
            current_options(game, stored["options"], stored["game_version"])
        )
        return {"game": game.id, "options": options, "game_version": game.rules_version}

    @property
    def rules(self) -> AnyGame:
        """The latest, under which the next round is played."""
        return GAMES[self.game](self.options)

    def rules_at(self, version: int) -> AnyGame:
        game = GAMES[self.game]
        is_latest = version == game.rules_version
        return game(self.options) if is_latest else game.under(self.options, version)
