"""The engine can reach no file, clock, chance or server, and only a game's own folders name it."""

import ast
import re
from pathlib import Path

import pytest

from tests.support.imports import imports_of, syntax_of, write_tree
from yourturn_engine.games import GAMES

ROOT = Path(__file__).parents[2]
PURE = {
    *("abc", "bisect", "collections", "contextlib", "dataclasses", "enum", "functools", "hashlib"),
    *("hmac", "itertools", "json", "math", "operator", "re", "typing", "unicodedata"),
    *("pydantic", "pydantic_core", "yourturn_engine"),
    # For writing a time that the engine was given. Its ways to read the clock are listed below.
    "datetime",
}
IMPURE_BUILTINS = {"__import__", "eval", "exec", "input", "open", "print"}
CLOCK_READINGS = {"now", "today", "utcnow"}
# The list of games loads them by name.
ALSO_ALLOWED = {
    # The contract suite, which is no part of any rule, shows its progress and stops a hang.
    "yourturn_engine/testing/__init__.py": {"sys"},
    "yourturn_engine/testing/watchdog.py": {"ctypes", "sys", "threading", "types"},
    "yourturn_engine/games/__init__.py": {"importlib"},
}
COMMENT = re.compile(r"\s*(#\s|//|/\*|\*\s)")


def impure_calls(path):
    for node in ast.walk(syntax_of(path)):
        match node:
            case ast.Call(func=ast.Name(id=name)) if name in IMPURE_BUILTINS:
                yield name
            case ast.Call(func=ast.Attribute(attr=name)) if name in CLOCK_READINGS:
                yield name


def impurities(shared):
    sources = sorted(shared.rglob("*.py"))
    assert sources
    for path in sources:
        name = path.relative_to(shared).as_posix()
        modules = {imported.partition(".")[0] for imported in imports_of(path, shared)}
        for culprit in [*modules - PURE - ALSO_ALLOWED.get(name, set()), *impure_calls(path)]:
            yield f"{name}: {culprit}"


def games_named_outside_their_folders(root):
    sources = [
        path.relative_to(root).as_posix()
        for folder in ("server", "shared", "client")
        for path in sorted((root / folder).rglob("*"))
        if path.suffix in (".py", ".js", ".jsx", ".css", ".html") and "built" not in path.parts
    ]
    assert sources
    quoted_id = re.compile(f"[\"'`/.]({'|'.join(GAMES)})(?=[\"'`/.]| import )")
    for source in sources:
        if source.endswith("yourturn_engine/games/__init__.py"):
            continue
        for line in (root / source).read_text(encoding="utf-8").splitlines():
            for game in [] if COMMENT.match(line) else quoted_id.findall(line):
                if f"/games/{game}/" not in source:
                    yield f"{source}: {game}"


def test_the_engine_imports_only_pure_modules():
    assert list(impurities(ROOT / "shared")) == []


def test_only_a_games_own_folders_name_it():
    assert list(games_named_outside_their_folders(ROOT)) == []


@pytest.mark.parametrize(
    ("source", "culprit"),
    [
        ("import os.path", "os"),
        ("def roll():\n    from random import randint", "random"),
        ("from yourturn.hub import Hub", "yourturn"),
        ("from importlib import import_module", "importlib"),
        ("from datetime import datetime\nstarted = datetime.now()", "now"),
        ("open('board.json')", "open"),
    ],
)
def test_an_impure_game_is_noticed(tmp_path, source, culprit):
    name = "yourturn_engine/games/uno/rules.py"
    shared = write_tree(tmp_path, {name: f"from . import cards\n{source}"})
    assert list(impurities(shared)) == [f"{name}: {culprit}"]


def test_a_stray_name_is_noticed_even_in_a_checkout_under_a_folder_named_for_a_game(tmp_path):
    files = {
        "server/yourturn/hub.py": '# As in "ludo".\nif game == "uno": ...',
        "shared/yourturn_engine/room.py": "from yourturn_engine.games.snakes import GAME",
        "client/games/uno/index.js": 't("uno.title"); import("../ludo/art.js");',
    }
    root = write_tree(tmp_path / "games" / "uno", files)
    assert list(games_named_outside_their_folders(root)) == [
        "server/yourturn/hub.py: uno",
        "shared/yourturn_engine/room.py: snakes",
        "client/games/uno/index.js: ludo",
    ]
