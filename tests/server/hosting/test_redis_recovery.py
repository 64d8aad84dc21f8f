"""A Redis that fails over, is emptied, or is not quite what the host thought."""

import asyncio

import pytest

from tests.server.hosting.writes import make, move, whole_log
from tests.support.players import Client, play_move, start_game
from tests.support.redis import RedisServer
from tests.support.waiting import until
from yourturn.identifiers import new_code
from yourturn.stores.base import RoundWrite, StoreError
from yourturn.stores.redis.layout import key_for


async def health(node):
    return (await node.http.get("/healthz")).status_code


async def test_play_goes_on_after_a_failover(start_redis, start_proxy, start_server, open_store):
    primary = await start_redis("--repl-diskless-sync-delay", "0")
    replica = await start_redis("--replicaof", "127.0.0.1", str(primary.port))
    address = await start_proxy(primary.port)
    node = await start_server(store=f"redis://127.0.0.1:{address.port}")
    players = await start_game(node)

    async def replication(redis, fact, value):
        return (await redis.client.info("replication")).get(fact) == value

    await until(lambda: replication(replica, "master_link_status", "up"))
    # Only new connections follow, as when a name or a virtual address is moved.
    address.target_port = replica.port
    await until(lambda: primary.client.wait(1, 100))
    await primary.client.execute_command("FAILOVER")
    await until(lambda: replication(primary, "master_failover_state", "no-failover"))
    assert await replication(replica, "role", "master")

    assert await health(node) == 200
    for player in players:
        await player.close()
        await player.connect(node)
    await play_move(players)
    with pytest.raises(StoreError, match="is a replica"):
        await open_store(primary.url)


async def test_a_login_without_the_dangerous_commands_can_do_everything(start_redis, open_store):
    redis = await start_redis()
    rights = ("on", ">secret", "~yourturn:*", "&yourturn:*", "+@all", "-@dangerous")
    await redis.client.execute_command("ACL", "SETUSER", "games", *rights)
    store, watcher = [
        await open_store(f"redis://games:secret@127.0.0.1:{redis.port}") for _ in "ab"
    ]
    heard = []
    await watcher.cluster.watch("A", heard.append)
    assert await store.commit(make("A", RoundWrite(1, 0, b"state", [b"ending"], due_at=1)))
    await store.check()
    await until(lambda: any(heard))
    assert await store.due("running", 1, 1) == ["A"]
    assert await store.delete("A")


async def test_a_sentinels_address_is_named_as_one(tmp_path, open_store):
    settings = tmp_path / "sentinel.conf"
    settings.touch()
    sentinel = await RedisServer(tmp_path, config=[settings, "--sentinel"]).start()
    try:
        with pytest.raises(StoreError, match=r"^Redis at \S+ is a Sentinel: [^\n]+ the primary$"):
            await open_store(sentinel.url)
    finally:
        await sentinel.close()


async def test_players_wait_out_an_emptied_redis_and_get_back_in(start_redis, start_server):
    redis = await start_redis()
    node = await start_server(store=redis.url)
    ana, ben = players = await start_game(node)
    backup = {key: await redis.client.dump(key) for key in await redis.client.keys()}
    await redis.client.flushall()

    assert (await ana.ask("error", "act", seq=1, action={"type": "roll"}))["code"] == "unavailable"
    again = await Client(ben.code).open(node)
    assert (await again.ask("error", "hello", token=ben.token))["code"] == "unavailable"
    assert (await node.http.get(f"/api/rooms/{ana.code}")).status_code == 503
    making = await node.http.post("/api/rooms", json={"game": "snakes", "name": "Cy"})
    assert (making.status_code, await health(node)) == (503, 503)
    assert "was emptied or replaced. Restore a backup, or restart any one node" in node.output

    for key, value in backup.items():
        await redis.client.restore(key, 0, value)
    assert await health(node) == 200
    for player in players:
        await player.close()
        await player.connect(node)
    await play_move(players)


async def test_a_node_that_starts_on_an_emptied_redis_lets_all_start_afresh(
    start_redis, open_store, monkeypatch, caplog
):
    monkeypatch.setattr("yourturn.stores.redis.checks.LOOK_SECONDS", 0.02)
    redis = await start_redis()
    running = await open_store(redis.url)
    await redis.client.flushall()
    await until(lambda: "was emptied" in caplog.text)
    await open_store(redis.url)
    assert await running.commit(make("NEW"))
    with pytest.raises(StoreError, match="may still be filling"):
        await running.load("OLD")
    monkeypatch.setattr("yourturn.stores.redis.checks.REFILL_SECONDS", 0)
    assert await running.load("OLD") is None


async def test_any_one_emptied_shard_is_noticed(cluster, open_store):
    for shard in cluster.shards:
        store = await open_store(cluster.url)
        codes = [new_code() for _ in range(60)]
        for code in codes:
            await store.commit(make(code))
        held = await shard.client.keys()
        lost = next(code for code in codes if key_for(code).encode() in held)
        await shard.client.flushall()
        for call in (store.load(lost), store.check()):
            with pytest.raises(StoreError, match="was emptied"):
                await call


async def test_health_checks_write_nothing(start_redis, open_store):
    redis = await start_redis()
    store = await open_store(redis.url)
    before = redis.stored_bytes()
    for _ in range(20):
        await store.check()
    assert redis.stored_bytes() == before


async def test_a_move_is_one_call_which_those_of_the_same_turn_share(start_redis, open_store):
    redis = await start_redis("--appendfsync", "no")
    store = await open_store(redis.url)
    for code in "ABC":
        await store.commit(make(code))
    await redis.client.config_resetstat()
    for seen in range(100):
        assert all(await asyncio.gather(*(store.commit(move(code, seen)) for code in "ABC")))
    assert (await redis.client.info("commandstats"))["cmdstat_eval"]["calls"] == 100
    assert await whole_log(store, "A") == [b"move"] * 100


async def test_a_damaged_room_fails_no_write_that_is_sent_with_its_own(start_redis, open_store):
    redis = await start_redis()
    store = await open_store(redis.url)
    await redis.client.set(key_for("DAMAGED"), "no hash")
    writes = (store.commit(make(code)) for code in ("DAMAGED", "SOUND"))
    damaged, sound = await asyncio.gather(*writes, return_exceptions=True)
    assert (type(damaged), sound) == (StoreError, True)
