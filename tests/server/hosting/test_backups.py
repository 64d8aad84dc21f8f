"""Backups of running stores, by `yourturn backup` and by the stores' own tools, restored."""

import asyncio
import contextlib
import shutil
import signal
import sqlite3
import stat
import subprocess
from functools import partial

import pytest

from tests.engine.rooms import Club
from tests.release.saved import FIXTURES, restore_redis, restore_sqlite
from tests.server.hosting.writes import make
from tests.support.commands import json_of, output_of, refusal_of, yourturn
from tests.support.players import play_move, start_game
from tests.support.redis import RedisServer
from tests.support.server import YOURTURN
from tests.support.storing import write_of
from tests.support.waiting import until
from yourturn.stores.base import StoreError
from yourturn.stores.redis.layout import key_for


async def carry_on_at(server, players, view):
    for player in players:
        assert (await player.connect(server)).state["view"] == view
    await play_move(players)


async def test_a_copy_of_a_running_sqlite_store_holds_the_last_move(server, start_server, tmp_path):
    players = await start_game(server)
    await play_move(players)
    with contextlib.closing(sqlite3.connect(server.database)) as database:
        database.execute("VACUUM INTO ?", [str(tmp_path / "backup.sqlite3")])
    restored = await start_server(store=f"sqlite:///{tmp_path}/backup.sqlite3")
    await carry_on_at(restored, players, players[0].state["view"])


async def test_a_redis_dump_is_restored_and_made_durable(redis, nodes, start_server, tmp_path):
    players = await start_game(nodes[0])
    await play_move(players)
    empty = RedisServer(tmp_path, config=["--appendonly", "no", "--rdbcompression", "no"])
    await redis.client.save()
    shutil.copy(redis.folder / "dump.rdb", empty.folder)

    async def rewritten():
        return not (await empty.client.info("persistence"))["aof_rewrite_in_progress"]

    try:
        await empty.start()
        await empty.client.config_set("appendonly", "yes")
        await until(rewritten)
        assert players[0].code.encode() in empty.stored_bytes()
        await carry_on_at(await start_server(store=empty.url), players, players[0].state["view"])
    finally:
        await empty.close()


async def test_a_backup_of_sqlite_is_restored_by_putting_it_in_place(start_server, tmp_path):
    running = tmp_path / "running.sqlite3"
    server = await start_server(store=str(running))
    players = await start_game(server)
    await play_move(players)
    backup = tmp_path / "backups" / "backup.sqlite3"
    backup.parent.mkdir()
    await output_of("backup", backup, "--store", f"sqlite:///{running}")
    assert list(backup.parent.iterdir()) == [backup]
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "exists already" in await refusal_of("backup", backup, "--store", running)
    backup.rename(tmp_path / "rooms.sqlite3")
    await carry_on_at(await start_server(), players, players[0].state["view"])


async def test_a_backup_is_never_mixed_with_the_log_of_the_store_that_it_replaced(
    start_server, open_store, tmp_path
):
    server, backup = await start_server(), tmp_path / "backup.sqlite3"
    saved = await server.make_room()
    await output_of("backup", backup, "--store", server.database)
    await server.make_room()
    server.kill()
    shutil.copy(backup, server.database)

    advice = "-wal belongs to the store that rooms.sqlite3 replaced"
    assert advice in await refusal_of("rooms", "list", "--store", server.database)
    with pytest.raises(StoreError, match=advice):
        await open_store(f"sqlite:///{server.database}")
    assert server.database.read_bytes() == backup.read_bytes()

    for ending in ("wal", "shm"):
        server.database.with_name(f"rooms.sqlite3-{ending}").unlink()
    assert await (await open_store(f"sqlite:///{server.database}")).load(saved["code"])


async def test_a_backup_of_redis_brings_back_a_deleted_room(redis, nodes, tmp_path):
    players = await start_game(nodes[0])
    await play_move(players)
    backup = tmp_path / "backup.sqlite3"
    # Its status is 1 if another test has left a made-up room there.
    await yourturn("backup", backup, "--store", redis.url)
    assert list(tmp_path.iterdir()) == [backup]
    await output_of("rooms", "delete", players[0].code, "--yes", "--store", redis.url)
    for player in players:
        await player.closed()
    # Its status is 1 if another test's room has moved on since the backup.
    await yourturn("copy-store", backup, redis.url)
    await carry_on_at(nodes[1], players, players[0].state["view"])


async def test_a_backup_before_an_upgrade_stays_in_the_old_format(tmp_path):
    store, backup = shutil.copy(FIXTURES / "format-1" / "sqlite.db", tmp_path), tmp_path / "copy.db"
    await output_of("backup", backup, "--store", store)
    with contextlib.closing(sqlite3.connect(backup)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)
    rooms = await json_of("rooms", "list", "--store", backup)
    assert rooms
    assert rooms == await json_of("rooms", "list", "--store", store)
    assert "Cannot write in" in await refusal_of("backup", tmp_path / "no" / "x", "--store", store)


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
async def test_a_backup_saves_and_names_each_room_that_it_cannot_read(
    kind, tmp_path, start_redis, open_store
):
    restore = {"sqlite": restore_sqlite, "redis": restore_redis}[kind]
    url = await restore(FIXTURES / "format-2", tmp_path, start_redis)
    sound = [room["code"] for room in await json_of("rooms", "list", "--store", url)]
    assert "keep it private" in await output_of("backup", tmp_path / "sound.db", "--store", url)
    store = await open_store(url)
    await store.commit(make("DAMAGED01"))
    room = Club().room
    in_two_seats = room.first_table.but(seats=room.first_table.seats[:1] * 2)
    await store.commit(write_of(room.with_table(in_two_seats).but(code="DAMAGED02")))
    line = await refusal_of("backup", tmp_path / "new.db", "--store", url)
    assert "2 cannot be read" in line
    assert "DAMAGED01, DAMAGED02" in line
    assert not [code for code in sound if code in line]
    assert len(await json_of("rooms", "list", "--store", tmp_path / "new.db")) == len(sound) + 2


async def test_a_key_that_is_no_room_stops_no_backup_of_redis(tmp_path, start_redis):
    redis = await start_redis()
    await redis.client.set(key_for("DAMAGED01"), "put here by mistake")
    line = await refusal_of("backup", tmp_path / "new.db", "--store", redis.url)
    assert "1 cannot be read, in the store or in the backup: DAMAGED01" in line


@pytest.mark.parametrize(
    ("kind", "stop"),
    [("sqlite", signal.SIGTERM), ("sqlite", signal.SIGHUP), ("redis", signal.SIGTERM)],
)
async def test_a_backup_that_is_stopped_leaves_nothing(
    kind, stop, tmp_path, start_redis, open_store
):
    url = f"sqlite:///{tmp_path}/rooms"
    if kind == "redis":
        url = (await start_redis("--appendfsync", "no")).url
    store, folder = await open_store(url), tmp_path / "backups"
    for batch in range(100):
        await asyncio.gather(*(store.commit(make(f"{batch:06}{n:03}")) for n in range(200)))
    folder.mkdir()
    command = [*YOURTURN, "backup", folder / "rooms.sqlite3", "--store", url]
    # Under nohup it would inherit SIGHUP ignored, and rightly keep that.
    hear_it = partial(signal.signal, stop, signal.SIG_DFL)
    backup = await asyncio.create_subprocess_exec(
        *command, stderr=subprocess.PIPE, preexec_fn=hear_it
    )
    await until(lambda: [draft for draft in folder.glob("*/rooms.sqlite3") if draft.stat().st_size])
    backup.send_signal(stop)
    _, errors = await backup.communicate()
    assert backup.returncode != 0
    assert not errors
    assert not list(folder.iterdir())


async def test_what_is_no_file_name_gets_one_line_and_nothing_is_made(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FIXTURES / "format-2" / "sqlite.db", "rooms.db")
    causes = {
        "backups/": "names a folder",
        ".": "names a folder",
        "-": "standard output",
        "redis://:hunter2@127.0.0.1/0": "use copy-store",
    }
    for typed, cause in causes.items():
        line = await refusal_of("backup", typed, "--store", "rooms.db")
        assert cause in line
        assert "hunter2" not in line
    assert [path.name for path in tmp_path.iterdir()] == ["rooms.db"]
