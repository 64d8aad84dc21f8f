"""What a whole server promises of its SQLite files: synced first, left alone, and truly erased."""

import sys
import time

import pytest

from tests.server.hosting.test_sqlite_commits import files_holding
from tests.support.parties import Party
from tests.support.players import play_move, start_game
from tests.support.waiting import until

# While the file `hold` exists, a commit that has written to the log waits, and makes `held`.
SLOW_DISK = """
import pathlib, sqlite3, time
from yourturn import cli

hold, held = map(pathlib.Path, {paths!r})

def connect(*arguments, connect=sqlite3.connect, **options):
    statements = []

    def trace(statement):
        statements.append(statement)
        if statement == "COMMIT":
            while hold.exists() and any("INTO log" in one for one in statements):
                held.touch()
                time.sleep(0.01)
            statements.clear()

    db = connect(*arguments, **options)
    db.set_trace_callback(trace)
    return db

sqlite3.connect = connect
cli.main()
"""
HURRIED = """
from yourturn import cli
from yourturn.hub import running_clock, waker
from yourturn.stores.sqlite import upkeep

running_clock.SYNC_SECONDS = waker.POLL_SECONDS = 0.01
upkeep.CHECKPOINT_SECONDS = upkeep.WIPE_SECONDS = upkeep.SWEEP_SECONDS = 0.01
cli.main()
"""


@pytest.mark.parametrize("outcome", ["synced", "killed"])
async def test_nobody_sees_a_move_until_it_is_on_the_disk(outcome, start_server, tmp_path):
    hold, held = tmp_path / "hold", tmp_path / "held"
    program = SLOW_DISK.format(paths=[str(hold), str(held)])
    server = await start_server(command=[sys.executable, "-c", program])
    ana, ben = players = await start_game(server)
    hold.touch()
    await ana.send("act", seq=1, action={"type": "roll"}, ref="roll")
    await until(held.exists)
    await ben.ask("pong", "ping")
    if outcome == "killed":
        server.kill()
        await ana.closed()
    assert (ana.state["seq"], ben.state["seq"], ana.all("ok")) == (1, 1, [])

    hold.unlink()
    if outcome == "killed":
        await server.start()
        for player in players:
            await player.connect(server)
        assert ben.state["seq"] == 1
    else:
        await ben.reach(2)
        assert (await ana.next("ok"))["ref"] == "roll"


async def test_an_idle_server_writes_nothing(start_server):
    server = await start_server("--no-rate-limits", command=[sys.executable, "-c", HURRIED])
    players = await start_game(server)

    def stamps():
        files = server.database.parent.glob(f"{server.database.name}*")
        return {file.name: file.stat().st_mtime_ns for file in files}

    async def is_quiet_for(seconds):
        before, end = stamps(), time.monotonic() + seconds
        while time.monotonic() < end:
            assert (await server.http.get("/healthz")).is_success
            await players[0].ask("pong", "ping")
        return stamps() == before

    await until(lambda: is_quiet_for(0.5))
    assert await is_quiet_for(1.5)
    before = stamps()
    await play_move(players)
    assert stamps() != before


@pytest.mark.parametrize("moves", [3, None], ids=["mid-round", "between rounds"])
async def test_an_erased_name_is_in_no_file_of_a_server_that_is_killed_just_after(
    start_server, moves
):
    server = await start_server("--no-rate-limits", "--bot-pace", "0")
    party = await Party.gather(server, "uno", "Ana", "Zebedee", options={"match_points": 1})
    await party["Zebedee"].do("chat", text="I live in Quirinal Street")
    await party.start()
    await party.play()
    await party["Zebedee"].do("rename", name="Zacharias")
    await party.start()
    await party.play(moves)
    traces = "Zebedee\nZacharias\nQuirinal"
    assert files_holding(server.database, traces)

    await party["Zebedee"].do("leave", erase=True)
    server.kill()
    assert not files_holding(server.database, traces)
    await server.start()
    assert (await server.record(party.code))["names"] == ["Ana", ""]
