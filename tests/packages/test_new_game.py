"""`yourturn new-game`, and the guide that starts from it."""

import contextlib
import re
import shlex
import subprocess
import sys
import textwrap
import tomllib
from pathlib import Path

import pytest

from tests.support.commands import refusal_of
from tests.support.packages import Site, scaffold
from tests.support.players import Client, play_move, play_to_end, start_game
from yourturn_engine.games import LISTED

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
RENAME_THE_OPTION = """
@classmethod
def migrate_options(cls, options, version):
    return {"goal": options["target"]} if version < 2 else options
"""


def examples(language):
    return re.findall(f"```{language}\n(.*?)```", GUIDE, re.DOTALL)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((bad, "cannot be a game's id") for bad in ("", "../up", "4-up", "a b", "a--b", "é\n!")),
        ("x" * 41, "up to 40"),
        ("UNO", "in use"),
        ("engine", "in use"),
        ("mine", "exists already"),
    ],
)
async def test_a_bad_id_or_an_existing_folder_is_refused_in_one_line(tmp_path, typed, cause):
    (tmp_path / "mine").mkdir()
    with contextlib.chdir(tmp_path):
        assert cause in await refusal_of("new-game", typed)
    assert list(tmp_path.rglob("*")) == [tmp_path / "mine"]


def test_an_id_is_taken_as_typed_and_gives_names_that_python_accepts(tmp_path):
    scaffold(tmp_path, " Four-In-A-Row ")
    project = tomllib.loads((tmp_path / "four-in-a-row" / "pyproject.toml").read_text())["project"]
    entries = project["entry-points"]["yourturn.games"]
    assert entries == {"four-in-a-row": "yourturn_four_in_a_row:GAME"}
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert [path for path in files if re.search("@[A-Z]+@", path.read_text())] == []


def test_the_built_in_games_have_entry_points():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = {game: f"yourturn_engine.games.{game}:GAME" for game in LISTED}
    assert project["entry-points"]["yourturn.games"] == wanted


def test_the_guide_shows_the_scaffold_and_its_commands_and_tests_pass(tmp_path):
    [commands], (rules, tests, _migration) = examples("sh"), examples("python")
    site, folder, output = Site(tmp_path), tmp_path, ""
    site.environment["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    for line in commands.splitlines():
        program, *words = shlex.split(line)
        if program == "cd":
            folder /= words[0]
            (folder / "tests" / "test_more.py").write_text(tests)
            continue
        if program == "pip":
            # The same project, but from no index, and into the test's own folder.
            offline = ["--no-deps", "--no-build-isolation", "--no-index", "--target", site.folder]
            words = [word for word in words if word != "-e"] + offline
        command = [sys.executable, "-m", program, *words]
        done = subprocess.run(
            command, cwd=folder, env=site.environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        output += done.stdout
    assert "3 passed" in output
    assert re.search(r"builtin .*%", output)

    assert (folder / "yourturn_twenty" / "rules.py").read_text() == rules


async def test_the_guides_migration_carries_a_round_into_the_new_version(tmp_path, start_server):
    rules, *_, migration = examples("python")
    site = Site(tmp_path)
    first = rules.replace("points", "carried").replace("goal", "target")
    first = re.sub(r"(?<=\bstate\.)scores|scores(?=: tuple.*\n+class GameView)", "points", first)
    first = first.replace("scores=(0,)", "points=(0,)").replace("but(scores=", "but(points=")
    package = site.install("twenty", {"rules.py": first})
    server = await start_server("--no-rate-limits", env=site.environment)
    players = await start_game(server, "twenty", options={"target": 13})
    await play_move(players)
    scores = players[0].state["view"]["scores"]

    (package / "rules.py").write_text(
        rules + textwrap.indent(migration + RENAME_THE_OPTION, "    ")
    )
    await server.restart()
    players = [await Client(one.code, one.token).connect(server) for one in players]
    await players[0].reach(2)
    await players[1].reach(2)
    assert players[0].room["options"] == {"goal": 13}
    assert players[0].state["view"]["scores"] == scores
    await play_to_end(players)
    replay = await server.http.get(f"/api/rooms/{players[0].code}/rounds/1/replay")
    assert replay.json()[-1]["view"] == players[0].state["view"]
