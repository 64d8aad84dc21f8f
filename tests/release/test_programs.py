"""The programs, commands and names in the last release's docs work as they did."""

import asyncio
import re
import subprocess
import sys
from importlib import import_module

import pytest

from tests.release.release import ROOT, environment_of
from tests.support.asgi_hosts import UvicornServer
from tests.support.examples import examples_in
from tests.support.parties import Party
from tests.support.players import play_move, start_game
from tests.support.server import YOURTURN


@pytest.fixture
def run(last_release, tmp_path):
    """Runs a command among the programs of docs/bots.md, and gives what it printed."""
    for source in examples_in("bots.md", "python", last_release / "docs"):
        (tmp_path / source.split()[1]).write_text(source, encoding="utf-8")

    async def run(*command, tree=ROOT, status=0):
        options = {"env": environment_of(tree), "capture_output": True, "encoding": "utf-8"}
        done = await asyncio.to_thread(subprocess.run, command, cwd=tmp_path, **options)
        assert done.returncode == status, done.stderr
        return done.stdout

    return run


async def test_the_program_in_the_protocol_page_plays_a_whole_game(last_release, run, server):
    [program] = examples_in("protocol.md", "python", last_release / "docs")
    output = await run(sys.executable, "-c", program, f"127.0.0.1:{server.port}")
    assert re.fullmatch(r"The winner is seat [01]\s+", output)


@pytest.mark.parametrize("client", ["upgraded", "as it was installed"])
async def test_the_host_plays_three_rounds_and_checks_their_dice(last_release, run, server, client):
    tree = ROOT if client == "upgraded" else last_release
    output = await run(sys.executable, "host.py", f"127.0.0.1:{server.port}", tree=tree)
    assert re.findall(r"Round (\d) place [12] dice checked: True", output) == ["1", "2", "3"]


@pytest.mark.usefixtures("run")
async def test_the_bot_plays_in_a_friends_room(server, tmp_path):
    party = await Party.gather(server, "uno", "Ana")
    ana = party["Ana"]
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "mybot.py", ana.room["url"], cwd=tmp_path, stdout=subprocess.PIPE
    )
    try:
        await ana.until(lambda: any(member["ready"] for member in ana.room["members"]))
        await party.start()
        await party.play()
        assert re.match(rb"Result\(round=1, seat=1, .*checked=True", await bot.stdout.readline())
    finally:
        bot.kill()
        await bot.communicate()


async def test_the_arena_takes_the_same_bot_and_flags(last_release, run):
    [session] = examples_in("bots.md", "console", last_release / "docs")
    typed, *shown = session.splitlines()
    printed = (await run(*YOURTURN, *typed.split()[2:])).splitlines()
    assert printed[:2] == shown[:2]
    assert sum(int(row.split()[1]) for row in printed[2:]) == 100


async def test_the_engine_steps_through_the_same_round(last_release, run):
    then, now = [await run(sys.executable, "step.py", tree=tree) for tree in (last_release, ROOT)]
    assert now == then
    assert now.endswith(" moves\n")


@pytest.mark.usefixtures("run")
async def test_the_server_is_mounted_in_an_app_of_your_own(tmp_path):
    # The helper writes a club.py of its own.
    (tmp_path / "club.py").rename(tmp_path / "documented.py")
    club = UvicornServer(tmp_path, "documented:app")
    club.url = club._origin = f"{club.url}/games"
    try:
        await club.start()
        assert (await club.make_room())["url"].startswith(f"{club.url}/r/")
    finally:
        await club.close()


def test_each_name_of_the_python_api_is_where_it_was(last_release):
    page = (last_release / "docs" / "python-api.md").read_text(encoding="utf-8")
    listed = []
    for cell in re.findall(r"^\| (`.*?) \|", page, re.MULTILINE):
        modules, _, names = cell.partition(":")
        for module in re.findall(r"`([\w.]+)`", modules):
            listed += [f"{module}:{name}" for name in re.findall(r"`(\w+)`", names) or ["__name__"]]
    source = (last_release / "shared" / "yourturn_engine" / "game.py").read_text(encoding="utf-8")
    exported = re.search(r"__all__ = \[(.*?)\]", source, re.DOTALL)[1]
    listed += [f"yourturn_engine.game:{name}" for name in re.findall(r'"(\w+)"', exported)]
    assert len(listed) > 60
    # Importing it sets a server up, so it is tried in a process of its own, above.
    paths = [path.split(":") for path in listed if not path.startswith("yourturn.asgi")]
    assert [path for path in paths if not hasattr(import_module(path[0]), path[1])] == []


async def test_each_flag_in_the_hosting_page_is_still_there(last_release, run):
    page = (last_release / "docs" / "hosting.md").read_text(encoding="utf-8")
    flags = set(re.findall(r"^\| `(--[\w-]+)", page, re.MULTILINE))
    assert len(flags) > 10
    assert flags <= set(re.findall(r"--[\w-]+", await run(*YOURTURN, "--help")))


async def test_verify_takes_the_first_releases_records(start_release, run, tmp_path):
    server = await start_release()
    players = await start_game(server)
    await play_move(players)
    await players[0].ask("room", "resign")
    url = f"{server.url}/api/rooms/{players[0].code}/rounds/1"
    answer = await server.http.get(url)
    (tmp_path / "round.json").write_text(answer.text)
    secret = answer.json()["secret"]
    (tmp_path / "forged.json").write_text(answer.text.replace(secret, "0" * len(secret)))
    statuses = {"round.json": 0, url: 0, "forged.json": 1, "missing.json": 2}
    await asyncio.gather(
        *(run(*YOURTURN, "verify", source, status=status) for source, status in statuses.items())
    )
