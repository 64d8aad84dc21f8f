"""What is particular to Redis: addresses, settings, expiry, and links that misbehave."""

import asyncio
import contextlib
import subprocess
import sys
from urllib.parse import quote

import pytest
from redis.asyncio import Connection

from tests.server.hosting.writes import FIRST, make, move, played, whole_log
from tests.support.redis import program
from tests.support.waiting import PATIENCE, free_port, until
from yourturn.identifiers import new_code
from yourturn.stores import store_at
from yourturn.stores.base import ROOM_LIFETIME_SECONDS, RoundWrite, StoreError
from yourturn.stores.redis.layout import FORMAT_KEY, key_for
from yourturn_engine.storage import FORMAT

PASSWORD = "s3cret/with#odd?signs@in:it"


@pytest.mark.parametrize("typed", [f":{PASSWORD}", f"default:{quote(PASSWORD, safe='')}"])
async def test_a_password_works_pasted_or_escaped(start_redis, open_store, typed):
    redis = await start_redis(password=PASSWORD)
    store = await open_store(f" REDIS://{typed}@127.0.0.1:{redis.port}/3 ")
    await store.commit(make("A"))
    assert (await redis.client.info("keyspace")).keys() == {"db3"}


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis://:hunter2@127.0.0.1:{locked}", "invalid username-password"),
        ("redis://:hunter2@127.0.0.1:{closed}", "Redis at 127.0.0.1:{closed}"),
        ("redis+cluster://:hunter2@127.0.0.1:{closed}", "Redis at 127.0.0.1:{closed}"),
        ("redis://127.0.0.1:hunter2", "looks like"),
        ("redis://:hunter2@", "looks like"),
        ("redis://127.0.0.1:{closed}?password=hunter2", "takes options"),
        ("redis+cluster://:hunter2@127.0.0.1:{closed}/2", "only database 0"),
        ("redis://127.0.0.1:{shard}", "use redis+cluster://"),
        ("redis+cluster://127.0.0.1:{plain}", "use redis://"),
    ],
)
async def test_a_bad_address_is_explained_without_its_password(
    start_redis, redis, cluster, open_store, caplog, url, cause
):
    locked = await start_redis(password=PASSWORD) if "{locked}" in url else redis
    ports = {"closed": free_port(), "shard": cluster.shards[0].port, "plain": redis.port}
    with pytest.raises(StoreError) as failure:
        await open_store(url.format(locked=locked.port, **ports))
    assert cause.format(**ports) in str(failure.value)
    assert "hunter2" not in str(failure.value) + caplog.text


async def test_a_server_that_quotes_the_password_back_is_not_repeated(start_redis, open_store):
    redis = await start_redis("--rename-command", "AUTH", "")
    with pytest.raises(StoreError, match=r"unknown command.*\*\*\*") as failure:
        await open_store(f"redis://:hunter2@127.0.0.1:{redis.port}")
    assert "hunter2" not in str(failure.value)


async def test_tls_carries_writes_and_notifications_and_checks_the_certificate(
    start_redis, open_store, tmp_path
):
    certificate, key, port = tmp_path / "cert.pem", tmp_path / "key.pem", free_port()
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
    files = ("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate)
    subprocess.run([program("openssl"), *request.split(), *files], check=True, capture_output=True)
    await start_redis(
        *("--tls-port", str(port), "--tls-auth-clients", "no"),
        *("--tls-cert-file", certificate, "--tls-key-file", key),
    )
    with pytest.raises(StoreError, match="certificate verify failed"):
        await open_store(f"rediss://127.0.0.1:{port}")
    with pytest.raises(StoreError, match="if it needs TLS, use rediss://"):
        await open_store(f"redis://127.0.0.1:{port}")
    url, heard = f"rediss://127.0.0.1:{port}?ssl_ca_certs={certificate}", []
    store = await open_store(url)
    await (await open_store(url)).cluster.watch("A", heard.append)
    await store.commit(make("A"))
    await until(lambda: heard)


async def test_the_wrong_port_or_scheme_is_named(start_redis, open_store):
    async def answer_as_a_web_server(reader, writer):
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")
        with contextlib.closing(writer), contextlib.suppress(ConnectionError):
            await reader.read()

    port = free_port()
    async with await asyncio.start_server(answer_as_a_web_server, "127.0.0.1", port):
        with pytest.raises(StoreError, match="what answers on that port is not Redis"):
            await open_store(f"redis://127.0.0.1:{port}")
    with pytest.raises(StoreError, match="if it has no TLS, use redis://"):
        await open_store((await start_redis()).url.replace("redis://", "rediss://"))


async def test_a_store_from_a_newer_release_is_refused_untouched(start_redis, open_store):
    redis = await start_redis()
    await open_store(redis.url)
    assert await redis.client.incr(FORMAT_KEY) == FORMAT + 1
    before = redis.stored_bytes()
    with pytest.raises(StoreError, match="newer release"):
        await open_store(redis.url)
    assert redis.stored_bytes() == before


async def test_settings_that_could_lose_moves_are_named_at_start(start_redis, open_store, caplog):
    redis = await start_redis()
    await open_store(redis.url)
    assert caplog.text == ""
    await redis.client.config_set("appendfsync", "everysec", "maxmemory-policy", "allkeys-lru")
    await open_store(redis.url)
    assert "appendfsync is everysec, and should be always" in caplog.text
    assert "maxmemory-policy is allkeys-lru" in caplog.text
    await open_store((await start_redis("--rename-command", "CONFIG", "")).url)
    assert "appendonly is unknown" in caplog.text
    assert caplog.text.count("unknown") == 1


async def test_a_room_expires_whole_and_only_play_puts_that_off(start_redis, open_store):
    redis = await start_redis()
    store, key = await open_store(redis.url), key_for("A")
    await store.commit(make("A", played(1, b"move")))
    await redis.client.expire(key, 100)
    await store.cluster.announce({"A": b"ana"})
    assert await redis.client.ttl(key) <= 100
    await store.commit(move("A", 0, number=2))
    assert await redis.client.ttl(key) == pytest.approx(ROOM_LIFETIME_SECONDS, abs=200)

    await redis.client.expire(key, 0)
    assert (await store.load("A"), await whole_log(store, "A", 1)) == (None, [])
    assert await redis.client.keys() == [FORMAT_KEY.encode()]


async def test_a_write_costs_no_more_late_in_a_round_or_a_room(start_redis, open_store):
    redis = await start_redis()
    store, costs = await open_store(redis.url), []
    await store.commit(make("A", *(RoundWrite(number, 0, b"1") for number in range(5))))
    for step in range(100):
        before = len(redis.stored_bytes())
        await store.commit(move("A", step % 20 + 1, number=step // 20))
        costs.append(len(redis.stored_bytes()) - before)
    assert max(costs) - min(costs) < 10


async def test_a_write_whose_reply_is_lost_fails_in_time_and_is_not_sent_again(
    start_redis, start_proxy, open_store, monkeypatch
):
    redis = await start_redis()
    proxy = await start_proxy(redis.port)
    store = await open_store(f"redis://127.0.0.1:{proxy.port}")
    await redis.client.config_resetstat()
    proxy.lose("down")
    with monkeypatch.context() as patch:
        patch.setattr("yourturn.stores.redis.client.CALL_SECONDS", 0.5)
        with pytest.raises(StoreError, match="no answer in time"):
            await store.commit(make("A", played(1, b"move")))
    await until(lambda: whole_log(store, "A"))
    assert await whole_log(store, "A", 1) == [b"move"]
    assert (await redis.client.info("commandstats"))["cmdstat_hincrby"]["calls"] == 1
    assert await store.load("A") == FIRST


@pytest.mark.parametrize("fault", ["cut", "lose"])
async def test_a_broken_subscription_is_renewed_and_owns_up(redis, start_proxy, open_store, fault):
    proxy = await start_proxy(redis.port)
    watcher = await open_store(f"redis://127.0.0.1:{proxy.port}")
    code, heard = new_code(), []
    await watcher.cluster.watch(code, heard.append)
    getattr(proxy, fault)()
    await until(lambda: heard == [None])
    await (await open_store(redis.url)).commit(make(code))
    await until(lambda: heard[-1] and heard[-1].parts == FIRST.parts)


async def test_a_room_is_followed_when_its_slot_moves_to_another_shard(cluster, open_store):
    store, code, heard = await open_store(cluster.url), new_code(), []
    await store.cluster.watch(code, heard.append)
    await store.commit(make(code, played(1, b"move")))
    slot = await cluster.shards[0].client.execute_command("CLUSTER", "KEYSLOT", key_for(code))
    await move_slot(cluster, slot)

    async def resubscribed():
        assert await store.load(code) == FIRST
        return None in heard

    await until(resubscribed)
    await (await open_store(cluster.url)).commit(move(code, 0, b"next"))
    await until(lambda: heard[-1] and heard[-1].rounds)
    assert await whole_log(store, code, 1) == [b"move", b"next"]


async def move_slot(cluster, slot):
    async def tell(shard, *words):
        return await shard.client.execute_command("CLUSTER", *words)

    held = {shard: await tell(shard, "GETKEYSINSLOT", slot, 100) for shard in cluster.shards}
    bystander, target, source = sorted(held, key=lambda shard: len(held[shard]))
    new_owner = await tell(target, "MYID")
    await tell(target, "SETSLOT", slot, "IMPORTING", await tell(source, "MYID"))
    await tell(source, "SETSLOT", slot, "MIGRATING", new_owner)
    await source.client.migrate("127.0.0.1", target.port, held[source], 0, 10_000)
    for shard in (target, source, bystander):
        await tell(shard, "SETSLOT", slot, "NODE", new_owner)


async def test_one_full_shard_fails_the_check(cluster, open_store):
    store = await open_store(cluster.url)
    for shard in cluster.shards:
        await shard.client.config_set("maxmemory", 1)
        try:
            with pytest.raises(StoreError, match="maxmemory"):
                await store.check()
        finally:
            await shard.client.config_set("maxmemory", 0)
    await store.check()


async def test_a_close_ends_the_first_scan_even_if_redis_py_swallows_the_cancellation(
    cluster, monkeypatch
):
    scanning, send = asyncio.Event(), Connection.send_command

    async def send_and_swallow(connection, *command, **options):
        if command[0] == "SCAN" and not scanning.is_set():
            scanning.set()
            with contextlib.suppress(asyncio.CancelledError):
                await asyncio.Event().wait()
        await send(connection, *command, **options)

    monkeypatch.setattr(Connection, "send_command", send_and_swallow)
    monkeypatch.setattr("yourturn.stores.redis.ttl_renewal.FIRST_LOOK_SECONDS", 0)
    before, store = asyncio.all_tasks(), store_at(cluster.url)
    await store.open()
    await until(scanning.is_set)
    await asyncio.wait_for(store.close(), PATIENCE)
    assert asyncio.all_tasks() <= before


async def test_a_close_answers_the_writes_that_redis_has_not(redis, start_proxy, open_store):
    proxy = await start_proxy(redis.port)
    store = await open_store(f"redis://127.0.0.1:{proxy.port}")
    await store.cluster.watch("A", [].append)
    proxy.lose("up")
    committing = asyncio.create_task(store.commit(make(new_code())))
    await asyncio.sleep(0)
    await asyncio.wait_for(store.close(), PATIENCE)
    with pytest.raises(StoreError, match="closing"):
        await committing


def test_a_host_on_sqlite_never_imports_redis():
    check = "import sys, yourturn.cli.serve; sys.exit('redis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
