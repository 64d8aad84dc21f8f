"""Installed outside the checkout, with no Node.js, the package serves the whole game."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.players import play_to_end, start_game
from yourturn.game_packages import BUILT
from yourturn_engine.games import GAMES

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture
def source(tmp_path):
    """A repository of what the Docker image is built from, with uncommitted work."""
    copy = tmp_path / "source"
    copy.mkdir()
    for_docker = re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE)
    assert "constraints.txt" in for_docker
    for name in [*for_docker, ".gitignore"]:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, copy)
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.org")
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *identity, *step, cwd=copy)
    return copy


@pytest.mark.parametrize("origin", ["wheel", "git"])
async def test_an_installed_copy_serves_the_page_and_a_game(
    start_server, source, tmp_path, monkeypatch, origin
):
    only_git = tmp_path / "bin"
    only_git.mkdir()
    (only_git / "git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(only_git))
    target = tmp_path / "installed"
    pip = (sys.executable, "-m", "pip")
    offline = ("--no-deps", "--no-build-isolation", "--no-index")
    wanted = f"git+{source.as_uri()}"
    if origin == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", tmp_path, source)
        (wanted,) = tmp_path.glob("*.whl")
    run(*pip, "install", *offline, "--no-compile", "--target", target, wanted)
    shutil.rmtree(source)

    outside = {"cwd": tmp_path, "env": {"PYTHONPATH": str(target), "PATH": str(only_git)}}
    served_from = "from yourturn.game_packages import BUILT; print(BUILT)"
    assert run(sys.executable, "-c", served_from, **outside).startswith(str(target))
    server = await start_server(command=[target / "bin" / "yourturn"], **outside)
    assert "main.js" in (await server.http.get("/")).text
    for path in BUILT.rglob("*.*"):
        name = path.relative_to(BUILT)
        assert (target / "yourturn/web/built" / name).read_bytes() == path.read_bytes(), name
        if name.parts[0] != "games" or name.parts[1] in GAMES:
            assert (await server.http.get(f"/static/{name}")).content == path.read_bytes(), name
    await play_to_end(await start_game(server))
