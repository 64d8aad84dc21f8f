"""The stored format, and the migrations from earlier ones."""

from yourturn_engine.storage.missing_games import lacks_a_game
from yourturn_engine.storage.parts import FORMAT
from yourturn_engine.storage.reading import read

__all__ = ["FORMAT", "lacks_a_game", "read"]
