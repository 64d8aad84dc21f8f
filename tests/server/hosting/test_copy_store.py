"""`yourturn copy-store`, between real stores."""

import contextlib
import os
import pty
import sqlite3
import subprocess
import time
from datetime import datetime

import pytest

from tests.release.saved import (
    FIXTURES,
    assert_seen_again,
    read_lines,
    restore_redis,
    restore_sqlite,
)
from tests.server.hosting.writes import change, move, played, whole_log
from tests.support.commands import json_of, output_of, refusal_of
from tests.support.players import play_move, play_to_end, start_game, start_round
from tests.support.redis import RedisCluster
from tests.support.server import YOURTURN
from yourturn.stores import store_at
from yourturn.stores.base import RoundWrite, StoredRoom, StoreError
from yourturn.stores.redis import dumps as redis_dumps
from yourturn.stores.redis import scripts
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import verify

WEEK = 7 * 24 * 3600


def moves(count):
    return [b'{"move":%d}' % number for number in range(count)]


@contextlib.asynccontextmanager
async def opened(url):
    store = store_at(url)
    await store.open()
    try:
        yield store
    finally:
        await store.close()


async def fill(url, codes):
    """Each room has a finished round, two in play, and due times."""
    async with opened(url) as store:
        await store.set_value("push_key", b"secret")
        await store.set_value("tv_code", b"brief", seconds=600)
        for code in codes:
            parts, history = {"head": b"head", "member:a": b"Ana"}, {("round", 1): b"first"}
            first = change(code, 0, parts, played(1, *moves(300)), history=history)
            second = RoundWrite(2, 0, b"0", moves(2)), RoundWrite(3, 0, b"other table")
            rest = {"history": {("match", 1): b"match"}, "due_at": {"calendar": 7000}}
            await store.commit(first)
            await store.commit(change(code, 1, {"head": b"head 2"}, *second, **rest))
            last = RoundWrite(2, 1, b"3", [b"last"], due_at=5000)
            await store.commit(change(code, 2, {}, last, keep_seconds=WEEK))


@pytest.fixture
async def own_cluster(tmp_path):
    """The made-up rooms and values of `fill` must not reach other tests' nodes."""
    cluster = await RedisCluster(tmp_path).start()
    yield cluster
    await cluster.close()


async def test_a_room_in_play_on_sqlite_is_copied_to_redis_and_finished_there(
    start_server, redis, nodes
):
    server = await start_server("--no-rate-limits")
    players = await start_game(server)
    code = players[0].code
    await players[1].ask("room", "resign")
    await players[0].ask("chat", "chat", text="Again!")
    await start_round(players)
    for _ in range(5):
        await play_move(players)
    view, first_round = players[0].state["view"], await server.record(code)
    history = (await server.http.get(f"/api/rooms/{code}/history")).json()

    assert "1 room " in await output_of("copy-store", f"sqlite:///{server.database}", redis.url)
    server.kill()

    for player, node in zip(players, nodes, strict=True):
        player.frames.clear()
        assert (await player.connect(node)).state["view"] == view
    assert (await players[1].until(lambda: players[1].all("chat")))[0]["text"] == "Again!"
    assert (await nodes[0].http.get(f"/api/rooms/{code}/history")).json() == history
    await play_to_end(players)
    assert await nodes[1].record(code) == first_round
    verify(Record.model_validate(await nodes[1].record(code, 2)))


async def test_all_of_a_room_survives_every_kind_of_store(tmp_path, start_redis, own_cluster):
    codes = [f"COPY{number:05}" for number in range(40)]
    redis = await start_redis()
    chain = [
        f"{redis.url}/3",
        f"sqlite:///{tmp_path}/a",
        own_cluster.url,
        f"sqlite:///{tmp_path}/b",
    ]
    await fill(chain[0], codes)
    await output_of("copy-store", chain[0], chain[1])
    await output_of("copy-store", chain[1], chain[2])
    await output_of("copy-store", chain[2], chain[3])
    for url in chain[1:]:
        async with opened(url) as store:
            assert set(codes) == set(await store.due("running", 5000, 1000))
            assert set(codes) == set(await store.due("calendar", 7000, 1000))
            for code in codes:
                whole = StoredRoom(
                    2,
                    {"head": b"head 2", "member:a": b"Ana"},
                    {2: (2, b"3"), 3: (1, b"other table")},
                )
                assert await store.load(code) == whole
                assert await store.history(code, "round", None, 9) == [b"first"]
                assert await store.history(code, "match", None, 9) == [b"match"]
                assert await whole_log(store, code, 1) == moves(300)
            assert await store.commit(move(codes[0], 2, b"next", number=2, room_version=2))
            assert await whole_log(store, codes[0], 2) == [*moves(2), b"last", b"next"]
    async with opened(chain[1]) as store:
        assert [await store.get_value(name) for name in ("push_key", "tv_code")] == [
            b"secret",
            None,
        ]
    with contextlib.closing(sqlite3.connect(tmp_path / "b")) as last:
        query = "SELECT expires_at FROM rooms WHERE code = ?"
        (expires_at,) = last.execute(query, [codes[1]]).fetchone()
    assert expires_at == pytest.approx(time.time() + WEEK, abs=180)


async def test_a_copy_that_was_cut_short_is_finished_and_overwrites_nothing(
    tmp_path, start_redis, monkeypatch
):
    codes, source = [f"ROOM{number:05}" for number in range(40)], f"sqlite:///{tmp_path}/rooms"
    await fill(source, codes)
    redis, add = await start_redis(), redis_dumps.RedisTarget.add

    async def add_until_cut(target, rooms):
        if rooms[0].code != codes[0]:
            raise StoreError("The link broke")
        return await add(target, rooms)

    with monkeypatch.context() as patch:
        patch.setattr(redis_dumps.RedisTarget, "add", add_until_cut)
        assert "The link broke" in await refusal_of("copy-store", source, redis.url)
    report = await output_of("copy-store", source, redis.url)
    assert ("checked 8 rooms" in report, "the same: 32 rooms" in report) == (True, True)

    async with opened(redis.url) as store:
        assert [await store.get_value(name) for name in ("push_key", "tv_code")] == [
            b"secret",
            None,
        ]
        await store.commit(change(codes[7], 2, {"head": b"played on"}))
        for origin, target in ((source, redis.url), (redis.url, source)):
            assert codes[7] in await refusal_of("copy-store", origin, target)
        assert (await store.load(codes[7])).parts["head"] == b"played on"
    async with opened(source) as store:
        assert (await store.load(codes[7])).parts["head"] == b"head 2"


async def test_a_copy_that_differs_is_noticed(tmp_path, redis, monkeypatch):
    await fill(f"sqlite:///{tmp_path}/rooms", ["FAULTY"])
    monkeypatch.setattr(scripts, "ADD", scripts.ADD.replace("#ARGV", "#ARGV - 4"))
    assert "does not match" in await refusal_of("copy-store", tmp_path / "rooms", f"{redis.url}/5")


async def test_rooms_of_the_first_format_cross_both_ways(tmp_path, start_redis, start_server):
    folder = FIXTURES / "format-1"
    sqlite = await restore_sqlite(folder, tmp_path, start_redis)
    redis = await restore_redis(folder, tmp_path, start_redis)
    await output_of("copy-store", sqlite, redis)
    await output_of("copy-store", redis, tmp_path / "both.db")
    server = await start_server("--no-rate-limits", store=f"sqlite:///{tmp_path}/both.db")
    for seen in [
        *read_lines(folder / "sqlite-seen.jsonl"),
        *read_lines(folder / "redis-seen.jsonl"),
    ]:
        await assert_seen_again(server, seen)


async def test_an_overdue_room_in_an_old_backup_gets_a_day(tmp_path, redis):
    await fill(f"sqlite:///{tmp_path}/old.db", ["OVERDUE"])
    with contextlib.closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript("UPDATE rooms SET expires_at = 1")
    await output_of("copy-store", tmp_path / "old.db", f"{redis.url}/6")
    (room,) = await json_of("rooms", "list", "--store", f"{redis.url}/6")
    expires_at = datetime.fromisoformat(room["expires_at"]).timestamp()
    assert expires_at == pytest.approx(time.time() + 24 * 3600, abs=180)


async def test_a_bad_pair_of_stores_gets_one_line_and_nothing_is_made(tmp_path, server):
    source, new = tmp_path / "rooms.db", tmp_path / "new.db"
    assert "no store at" in await refusal_of("copy-store", source, new)
    assert not list(tmp_path.iterdir())
    await fill(f"sqlite:///{source}", ["ROOM"])
    assert "same store" in await refusal_of("copy-store", source, f"sqlite:///{source}")
    assert "TO takes" in await refusal_of("copy-store", source, "localhost:6379")
    assert "in use by another server" in await refusal_of("copy-store", source, server.database)
    assert "start it again" in await refusal_of("copy-store", source, server.database)


async def test_a_terminal_is_shown_a_progress_bar(tmp_path):
    await fill(f"sqlite:///{tmp_path}/rooms.db", ["ONE", "TWO"])
    screen, terminal = pty.openpty()
    command = [*YOURTURN, "copy-store", "rooms.db", "new.db"]
    subprocess.run(command, cwd=tmp_path, stderr=terminal, check=True)
    assert b"#]  2/2" in os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
