"""Slow rooms, whose timers and bots run with nobody connected."""

import asyncio
from types import SimpleNamespace

import pytest

from tests.support.players import Client, play_move, seat_players, start_game, start_round
from tests.support.running_time import RunningTime
from tests.support.waiting import until
from yourturn.hub import running_clock, waker
from yourturn.hub.node import Node
from yourturn.hub.room_clock import RoomClock
from yourturn.stores.base import StoreError, Write

HOUR = 3600
MINUTE_MS = 60_000
DAY_NS = 24 * HOUR * 10**9


@pytest.fixture(params=["sqlite", "redis"])
async def store_url(request, tmp_path, start_redis):
    """A store of its own, since a test moves its running time."""
    if request.param == "redis":
        return (await start_redis()).url
    return f"sqlite:///{tmp_path / 'rooms.sqlite3'}"


async def seq_of(server, code):
    return (await server.http.get(f"/api/rooms/{code}/recap")).json()["steps"][-1]["seq"]


async def test_timers_and_bots_play_for_an_empty_room_and_downtime_is_free(
    start_server, tmp_path, store_url
):
    time = RunningTime(tmp_path)
    server = await start_server(store=store_url, command=time.command)
    made = await server.make_room(turn_seconds=HOUR)
    ana = await Client(made["code"], made["token"]).connect(server)
    await ana.send("add_bot")
    await start_round([ana])
    await ana.close()

    await time.skip(minutes=40)
    server.kill()
    three_days_on = (
        f"import time; true = time.time_ns; time.time_ns = lambda: true() + {3 * DAY_NS}"
    )
    time = RunningTime(tmp_path, three_days_on)
    server = await start_server(store=store_url, command=time.command)
    await ana.connect(server)
    assert ana.state["seq"] == 1
    assert 18 * MINUTE_MS < ana.state["timer"]["left_ms"] <= 20 * MINUTE_MS
    await ana.close()

    await time.skip(minutes=20)

    async def both_have_moved_and_it_sleeps():
        moves = await server.metric("yourturn_moves_total")
        return moves >= 2 and await server.metric("yourturn_rooms_in_memory") == 0

    await until(both_have_moved_and_it_sleeps)
    steps = (await server.http.get(f"/api/rooms/{ana.code}/recap")).json()["steps"]
    assert [step["timed_out"] for step in steps] == [None, 0, None]

    # The two paces count on clocks that are now days apart.
    await ana.connect(server)
    for seconds in (600, 2 * HOUR):
        await ana.ask("state", "set_timer", turn_seconds=seconds)
        await ana.close()
        await ana.connect(server)
        assert ana.state["seq"] == 3
        assert seconds * 1000 - MINUTE_MS < ana.state["timer"]["left_ms"] <= seconds * 1000
    await ana.close()
    await time.skip(minutes=120)

    async def has_timed_out_again():
        return await seq_of(server, ana.code) == 5

    await until(has_timed_out_again)


async def test_a_quick_room_is_not_played_for_with_nobody_there(start_server, tmp_path):
    time = RunningTime(tmp_path)
    server = await start_server(command=time.command)
    quick, slow = [await start_game(server, turn_seconds=seconds) for seconds in (600, HOUR)]
    for player in [*quick, *slow]:
        await player.close()
    await time.skip(minutes=60)

    async def slow_room_has_moved():
        return await seq_of(server, slow[0].code) == 2

    await until(slow_room_has_moved)
    assert await seq_of(server, quick[0].code) == 1


async def test_rooms_that_cannot_be_woken_neither_spin_the_waker_nor_starve_others(
    open_store, store_url
):
    store = await open_store(store_url)
    damaged = [f"BAD{number}" for number in range(2 * waker.ROOMS_PER_POLL)]
    for due_at, code in enumerate([*damaged, "GOOD"]):
        await store.commit(Write(code, 0, HOUR, {"head": b"{}"}, {"running": due_at}))
    tried = []

    async def wake(code):
        tried.append(code)
        return code == "GOOD" and await store.commit(Write(code, 1, HOUR, {"head": b"[]"}))

    node = Node(store)
    await node.running_clock.start(node.now())
    one = waker.Waker(node, wake)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(waker, "FIRST_BACKOFF", 60_000)
        while await one.poll():
            pass
        assert not await one.poll()
    assert sorted(tried) == sorted([*damaged, "GOOD"])


async def test_running_time_stands_still_while_the_store_is_down(
    open_store, store_url, monkeypatch
):
    steady = 0
    monkeypatch.setattr(running_clock, "steady_clock", lambda: steady)
    store = await open_store(store_url)
    clock, other_node = running_clock.RunningClock(store), running_clock.RunningClock(store)
    await clock.start(time_of_day=5000)
    steady += 10_000
    await clock.sync()
    await other_node.start(time_of_day=999_999_999)
    assert clock.now() == other_node.now() == 15_000

    async def refuse(*_):
        raise StoreError("full")

    with monkeypatch.context() as patch:
        patch.setattr(store, "set_value", refuse)
        for _ in range(5):
            steady += 3_600_000
            with pytest.raises(StoreError):
                await clock.sync()
    await clock.sync()
    assert clock.now() == 15_000 + running_clock.LONGEST_UNSYNCED


async def test_a_room_and_its_node_that_both_catch_up_skip_the_time_once(open_store, store_url):
    store = await open_store(store_url)
    behind, ahead = running_clock.RunningClock(store), running_clock.RunningClock(store)
    await behind.start(time_of_day=0)
    await store.set_value(running_clock.VALUE_NAME, b"%d" % (60 * MINUTE_MS))
    await ahead.start(time_of_day=0)
    room = RoomClock(0, behind)
    room.catch_up_with([SimpleNamespace(is_slow=True, clock_start=ahead.now())])
    assert room.now()[1] == pytest.approx(ahead.now(), abs=MINUTE_MS)
    await behind.sync()
    assert room.now()[1] == pytest.approx(ahead.now(), abs=MINUTE_MS)


async def test_a_node_that_has_lost_track_of_running_time_cuts_no_turn_short(
    start_server, start_redis, tmp_path
):
    store, time = (await start_redis()).url, RunningTime(tmp_path)
    never_syncs = "running_clock.SYNC_SECONDS, running_clock.LONGEST_UNSYNCED = 10**6, 1000"
    nodes = await asyncio.gather(
        start_server(store=store, command=RunningTime(tmp_path / "other", never_syncs).command),
        start_server(store=store, command=time.command),
    )
    players = ana, ben = await start_round(
        await seat_players(nodes[0], nodes=nodes, turn_seconds=HOUR)
    )
    await time.skip(minutes=30)

    async def time_stands_still_there():
        before = ana.state["timer"]["left_ms"]
        await ana.close()
        await ana.connect(nodes[0])
        return ana.state["timer"]["left_ms"] == before

    await until(time_stands_still_there)
    await play_move(players)
    assert ben.state["timer"]["left_ms"] > 59 * MINUTE_MS
