"""The games by id. Each built-in one is a folder here whose `GAME` is its rule book.

`yourturn.game_packages.load_games` adds those of other packages.
"""

from importlib import import_module

from yourturn_engine.errors import refuse
from yourturn_engine.game import AnyGame

LISTED = [
    "snakes",
    "uno",
    "ludo",
    "four",
    "dominoes",
    "yacht",
    "spades",
    "bingo",
]

GAMES: dict[str, type[AnyGame]] = {
    name: import_module(f"{__name__}.{name}").GAME for name in LISTED
}


def game_named(name: str) -> type[AnyGame]:
    game = GAMES.get(name.strip().lower())
    if game is None:
        raise refuse("unknown_game", games=", ".join(GAMES))
    return game
