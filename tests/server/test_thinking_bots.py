"""Bots think in worker processes, and a game's code that hangs costs no more than its own room."""

import psutil
import pytest

from tests.games import YOURTURN_WITH_TEST_GAMES
from tests.support.players import Client, play_move, start_game
from tests.support.server import Server
from tests.support.waiting import until
from yourturn_engine.games import GAMES


@pytest.fixture
async def host(tmp_path):
    """Not `start_server`, which takes a traceback in the log for a failure."""
    server = Server(tmp_path, "--bot-pace", "0", command=YOURTURN_WITH_TEST_GAMES)
    yield await server.start()
    await server.close()


async def against_a_bot(server, game, level="normal", **options):
    """The person has marked square 0, and it is the bot's turn."""
    made = await server.make_room(game, seats=2, options=options)
    player = await Client(made["code"], made["token"]).connect(server)
    await player.send("add_bot", level=level)
    await player.ready()
    await player.reach(1)
    await player.act()
    return player


async def bots_squares(player):
    await player.until(lambda: player.state["view"]["turn"] == 0)
    return [square for square, seat in enumerate(player.state["view"]["squares"]) if seat == 1]


async def test_another_room_plays_on_while_a_bot_thinks(host, tmp_path):
    others = await start_game(host)
    player = await against_a_bot(host, "ponder", habit="waits", folder=str(tmp_path))
    await until((tmp_path / "thinking").exists)
    await play_move(others)
    assert player.state["view"]["turn"] == 1
    (tmp_path / "go").touch()
    assert await bots_squares(player) == [8]


@pytest.mark.parametrize(
    ("habit", "logged"),
    [("dies", "its process died"), ("hangs", "in _hangs"), ("raises", "on purpose")],
)
async def test_a_bot_that_fails_costs_only_its_own_move(host, habit, logged):
    player = await against_a_bot(host, "ponder", habit=habit)
    assert await bots_squares(player) == [1]
    await player.act()
    assert await bots_squares(player) == [1, 8]
    assert "The bot of ponder failed" in host.output
    assert logged in host.output


async def test_a_bot_is_handed_its_level_its_time_and_what_its_seat_has_seen(host):
    player = await against_a_bot(host, "recall", level="hard")
    assert await bots_squares(player) == [5]
    await player.act()
    assert await bots_squares(player) == [5, 7]


@pytest.mark.parametrize("end", ["terminate", "kill"])
async def test_a_quick_bot_starts_no_worker_and_a_worker_ends_with_the_server(host, end):
    server = psutil.Process(host.process.pid)
    player = await against_a_bot(host, "snakes")
    await player.reach(3)
    assert server.children() == []
    await bots_squares(await against_a_bot(host, "recall", level="hard"))
    [worker] = server.children()
    getattr(server, end)()
    await until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)


async def test_each_games_hard_bot_plays_from_its_worker(host):
    for game in GAMES.values():
        if "hard" not in set(game.bot_levels) - set(game.quick_levels):
            continue
        seats = max(2, game.min_seats)
        made = await host.make_room(game.id, seats=seats)
        player = await Client(made["code"], made["token"]).connect(host)
        for _ in range(seats - 1):
            await player.send("add_bot", level="hard")
        await player.ready()
        await player.reach(1)
        while sum(state["by"] == "bot" for state in player.all("state")) < 6:
            await player.until(lambda player=player: player.state["view"]["turn"] in (0, None))
            if player.state["view"]["places"]:
                break
            await player.act()
    assert psutil.Process(host.process.pid).children()
    assert "failed" not in host.output


async def test_a_hint_is_the_move_of_the_strongest_level(host):
    player = await against_a_bot(host, "recall", level="hard")
    await bots_squares(player)
    headers = {"Authorization": f"Bearer {player.token}"}
    hint = await host.http.get(f"/api/rooms/{player.code}/hint", headers=headers)
    assert hint.json() == {"seq": 3, "action": {"type": "mark", "square": 6}}


async def test_a_rule_that_hangs_is_named_in_the_log_and_costs_only_its_round(host):
    others = await start_game(host)
    player, _ = await start_game(host, "ponder", options={"habit": "rule_hangs"})
    assert (await player.ask("error", "resign"))["reason"] == "game_failed"
    await play_move(others)
    assert "A rule of the game hangs" in host.output
    assert "in resign" in host.output
