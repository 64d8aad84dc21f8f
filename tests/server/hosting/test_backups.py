"""The hosting page's recipes for a backup, followed to the letter."""

import contextlib
import sqlite3
import subprocess

from tests.support.players import play_move, start_game
from tests.support.redis import RedisServer, program
from tests.support.waiting import until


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
    await redis.client.config_set("repl-diskless-sync-delay", 0)
    empty = RedisServer(tmp_path, config=["--appendonly", "no", "--rdbcompression", "no"])
    copying = ["-p", str(redis.port), "--rdb", empty.folder / "dump.rdb"]
    subprocess.run([program("redis-cli", "valkey-cli"), *copying], check=True, capture_output=True)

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
