"""A store of an older layout becomes today's, whenever the process that does it is killed."""

import signal
import subprocess
import sys
import zlib
from base64 import b64encode

import pytest

from tests.release.saved import FIXTURES, restore_redis, restore_sqlite
from tests.server.hosting.test_sqlite_faults import database
from tests.server.hosting.writes import change, whole_log
from yourturn.stores import location_of
from yourturn.stores.base import RoundWrite, StoredRoom, StoreError
from yourturn.stores.redis.layout import key_for

# Opens a store and writes to a room, but dies just before a statement or a call that holds the
# given words.
DOOMED = """
import asyncio, os, signal, sqlite3, sys
from yourturn.stores import store_at
from yourturn.stores.base import Write

url, code, last_words = sys.argv[1:]

def die_at(text):
    if last_words in str(text):
        os.kill(os.getpid(), signal.SIGKILL)

def connect(*arguments, connect=sqlite3.connect, **options):
    db = connect(*arguments, **options)
    # So small that half-done work reaches the file.
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(die_at)
    return db

async def main():
    sqlite3.connect = connect
    store = store_at(url)
    if url.startswith("redis"):
        call = store._client.call
        store._client.call = lambda *command: die_at(command) or call(*command)
    await store.open()
    await store.commit(Write(code, (await store.load(code)).version, 1000, {"new": b"part"}))

asyncio.run(main())
"""


def kill_at(url, code, *moments):
    for last_words in moments:
        doomed = subprocess.run([sys.executable, "-c", DOOMED, url, code, last_words])
        assert doomed.returncode == -signal.SIGKILL, last_words


async def everything_in(url):
    async with location_of(url).source() as source:
        codes = [code async for batch in source.codes() for code in batch]
        rooms = await source.read(codes, with_past=True)
        return [room._replace(expires_at=0) for room in rooms], await source.server_values()


@pytest.mark.parametrize("number", [1, 2])
async def test_sqlite_survives_a_kill_at_each_step(number, tmp_path, open_store):
    url = await restore_sqlite(FIXTURES / f"format-{number}", tmp_path, None)
    rooms, _ = before = await everything_in(url)
    kill_at(url, "", f"INTO rooms VALUES ('{rooms[-1].code}'", "user_version = 3")
    with database(tmp_path / "sqlite.db") as db:
        assert db.execute("PRAGMA user_version").fetchone() == (number,)
    kill_at(url, "", "VACUUM", "journal_mode = WAL")
    await open_store(url)
    assert await everything_in(url) == before
    with database(tmp_path / "sqlite.db") as db:
        assert db.execute("PRAGMA user_version").fetchone() == (3,)


async def test_sqlite_is_not_migrated_under_a_server_that_still_has_it_open(tmp_path, open_store):
    url = await restore_sqlite(FIXTURES / "format-1", tmp_path, None)
    with database(tmp_path / "sqlite.db") as older_server:
        older_server.execute("PRAGMA journal_mode = WAL")
        older_server.execute("SELECT count(*) FROM rooms").fetchall()
        with pytest.raises(StoreError, match="in use by another server"):
            await open_store(url)
        assert older_server.execute("PRAGMA user_version").fetchone() == (1,)


@pytest.mark.parametrize("number", [1, 2])
async def test_redis_survives_a_kill_at_each_step(number, tmp_path, start_redis, open_store):
    url = await restore_redis(FIXTURES / f"format-{number}", tmp_path, start_redis)
    rooms, _ = before = await everything_in(url)
    assert sum(len(log) for room in rooms for log in room.logs.values()) > 100
    kill_at(url, rooms[0].code, r"\nneed_layout\n", r"\ndrop_old_logs\n")
    assert await everything_in(url) == before
    store = await open_store(url)
    for room in rooms:
        assert await store.commit(change(room.code, room.stored.version))
    assert await everything_in(url) == before


PACKED = zlib.compress(b"one\ntwo\n")


async def format_2_sqlite(tmp_path, start_redis):
    url = await restore_sqlite(FIXTURES / "format-2", tmp_path, None)
    with database(tmp_path / "sqlite.db") as db:

        def insert(table, *rows):
            db.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(rows[0]))})", rows)

        insert("rooms", ("A", 5, 2**40, b"head", 1000, 77))
        insert("parts", ("A", "chat", b"hi"), ("A", "table", b"5"), ("A", "gone", b"soon"))
        insert("summaries", ("A", 1, b"won"))
        insert("packed_logs", ("A", 1, PACKED), ("A", 2, PACKED), ("A", 3, PACKED[:-5]))
        insert("log", (90_001, None, b"three\nfour"), (90_002, 90_001, b"five"))
        insert("rounds", ("A", 2, 90_002))
        insert(
            "journal",
            (90_001, "A", 5, 0, 2, b"five", b"table\n5"),
            (90_002, "A", 6, 0, 2, b"six", b"table\n6\ngone\n"),
            (90_003, "A", 7, 0, 2, b"seven\neight", b"table\n7"),
        )
        db.execute("CREATE TABLE IF NOT EXISTS server_values (name TEXT PRIMARY KEY, value)")
        insert("server_values", ("a_key", b"secret"))
    return url


async def format_2_redis(tmp_path, start_redis):
    redis = await start_redis()
    fields = {"version": 7, "snapshot": "head", "due_at": 77, "summary:1": "won", "last_summary": 1}
    fields |= {"parts": "chat table ", "part:chat": "hi", "part:table": 7}
    fields |= {"packed:1": PACKED, "packed_writes:1": 0, "packed:3": PACKED[:-5]}
    fields |= {"packed:2": PACKED, "packed_writes:2": 1, "log:2": 3, "log:2:1": "one\ntwo"}
    fields |= {"log:2:2": "three\nfour\nfive\nsix", "log:2:3": "seven\neight"}
    await redis.client.hset(key_for("A"), mapping=fields)
    await redis.client.zadd("yourturn:due", {"A 77": 77})
    await redis.client.hset("yourturn:values", "a_key", "secret")
    return redis.url


@pytest.mark.parametrize("old_store", [format_2_sqlite, format_2_redis])
async def test_all_that_format_2_kept_of_a_room_is_there_and_its_log_goes_on(
    old_store, tmp_path, start_redis, open_store
):
    store = await open_store(await old_store(tmp_path, start_redis))
    log = b"one two three four five six seven eight".split()
    assert await store.load("A") == StoredRoom(
        7, {"head": b"head", "chat": b"hi", "table": b"7"}, {}
    )
    assert await store.due("running", 77, 9) == ["A"]
    assert await store.get_value("a_key") == b"secret"
    assert await store.log("A", 2, 3, 2) == log[3:5]

    upgrade = {"head": b"new", "table": None}, RoundWrite(2, 0, b"state", [b"nine"])
    assert not await store.commit(change("A", 6, *upgrade))
    assert await store.commit(change("A", 7, *upgrade, openings={1: b"first"}))
    assert await store.load("A") == StoredRoom(
        8, {"head": b"new", "chat": b"hi"}, {2: (1, b"state")}
    )
    assert await whole_log(store, "A", 1) == [b"first", b"two"]
    assert await whole_log(store, "A", 2) == [*log, b"nine"]
    # A log that was damaged holds up nothing else, and its bytes are kept.
    assert await whole_log(store, "A", 3) == [b64encode(PACKED[:-5])]
    assert await store.history("A", "round", None, 9) == [b"won"]
    assert await store.due("running", 77, 9) == []
