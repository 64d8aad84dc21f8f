"""Finds the games that are installed, under the entry point group `yourturn.games`.

The engine can read no metadata, so its `GAMES` holds only the built-in games until `load_games`.
"""

import logging
import sys
import traceback
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from yourturn_engine.declaration import UnfitGame, checked_game
from yourturn_engine.game import AnyGame, all_events, one_of
from yourturn_engine.games import GAMES
from yourturn_engine.replies import GameInfo

logger = logging.getLogger(__name__)

GROUP = "yourturn.games"

# The page, as `npm run build` leaves it.
BUILT = Path(__file__).parent / "web" / "built"

_folders: dict[str, Path] = {}
_owners: dict[str, str] = {}


def load_games() -> dict[str, type[AnyGame]]:
    """Adds each installed game to `GAMES`, once, and returns that.

    A package that fails, or whose id is taken, is named in the log and left out.
    """
    _load_once()
    return GAMES


def folder_of(game_id: str) -> Path:
    """Where the game's renderer, pictures and texts are. It need not exist."""
    return _folders.get(game_id, BUILT / "games" / game_id)


@cache
def info_of(game: type[AnyGame]) -> GameInfo:
    return GameInfo(
        id=game.id,
        title=game.title,
        min_seats=game.min_seats,
        max_seats=game.max_seats,
        one_device=not game.has_secrets,
        options=game.options_model.model_json_schema(),
        presets=list(game.presets),
        minutes=game.minutes,
        live_only=game.live_only,
        bot_levels=list(game.bot_levels),
        allows_draw=game.allows_draw,
        allows_take_back=game.allows_take_back,
    )


@cache
def _load_once() -> None:
    # In order, so that every node gives a contested id to the same package.
    for entry in sorted(entry_points(group=GROUP), key=lambda one: (_package_of(one), one.name)):
        package = _package_of(entry)
        try:
            _register(package, entry)
        except (Exception, SystemExit) as error:
            why = _in_one_line(error)
            logger.error("The game %s of the package %s is left out. %s", entry.name, package, why)


def _package_of(entry: EntryPoint) -> str:
    return (entry.dist and entry.dist.name) or entry.module


def _register(package: str, entry: EntryPoint) -> None:
    loaded = entry.load()
    game = _checked(getattr(loaded, "GAME", loaded))
    if GAMES.get(game.id) is game:
        return
    if game.id in GAMES:
        owner = _owners.get(game.id, "yourturn")
        raise UnfitGame(f"Its id, {game.id}, is in use by the package {owner}.")
    if folder := _client_folder(entry.module):
        _folders[game.id] = folder
    GAMES[game.id], _owners[game.id] = game, package
    logger.info("The package %s adds the game %s", package, game.id)


def _checked(loaded: object) -> type[AnyGame]:
    """Does now what the home page and a first room would, where a fault would hurt others."""
    game = checked_game(loaded)
    info_of(game).model_dump_json()
    game(game.read_options({}))
    game.state_model.model_rebuild()
    one_of(game.action_models)
    one_of(all_events(game.event_models))
    return game


def _client_folder(module_name: str) -> Path | None:
    """`client/` in the entry point's package, or else in the nearest one around it."""
    while module_name:
        for folder in getattr(sys.modules.get(module_name), "__path__", ()):
            if Path(folder, "client").is_dir():
                return Path(folder, "client")
        module_name = module_name.rpartition(".")[0]
    return None


def _in_one_line(error: BaseException) -> str:
    if isinstance(error, UnfitGame):
        return str(error)
    told = " ".join(f"{type(error).__name__}: {error}".split())
    frames = traceback.extract_tb(error.__traceback__)
    # The package's own line, if it was being imported.
    imported = [frame for frame in frames if frame.name == "<module>"]
    return f"{told} ({imported[-1].filename}, line {imported[-1].lineno})" if imported else told
