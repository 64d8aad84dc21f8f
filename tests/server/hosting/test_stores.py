"""What every store promises, on SQLite, a real Redis and a real three-shard cluster."""

import asyncio

import pytest

from tests.support.waiting import until
from yourturn.identifiers import new_code
from yourturn.stores.base import Sighting, Stored


@pytest.fixture
def urls(tmp_path, redis, cluster):
    return {"sqlite": f"sqlite:///{tmp_path}/rooms", "redis": redis.url, "cluster": cluster.url}


@pytest.fixture(params=["sqlite", "redis", "cluster"])
async def store(request, urls, open_store):
    return await open_store(urls[request.param])


@pytest.fixture(params=["redis", "cluster"])
async def pair(request, urls, open_store):
    """One shared store, as two nodes see it."""
    return [await open_store(urls[request.param]) for _ in range(2)]


async def new_room(store):
    code = new_code()
    assert await store.save(code, Stored(1, b"first"), 0, ())
    return code


async def test_a_room_comes_back_byte_for_byte(store):
    code, stored = new_code(), Stored(1, bytes(range(256)) * 1000)
    assert await store.load(code) is None
    assert await store.save(code, stored, 0, ())
    assert await store.load(code) == stored
    await store.check()


@pytest.mark.parametrize("version", [1, 3])
async def test_a_write_that_is_not_the_next_leaves_no_trace(store, version):
    code = await new_room(store)
    assert not await store.save(code, Stored(version, b"late"), 1, [b"move"])
    assert await store.load(code) == Stored(1, b"first")
    assert await store.log(code, 1) == []


async def test_a_room_that_is_gone_is_not_brought_back_by_a_late_write(store):
    code = new_code()
    assert not await store.save(code, Stored(2, b"late"), 1, [b"move"])
    assert await store.load(code) is None


async def test_each_round_keeps_its_own_log_in_order(store):
    code = await new_room(store)
    moves = [b"%d" % number for number in range(2, 30)]
    for version, move in enumerate(moves, start=2):
        await store.save(code, Stored(version, b"x"), 1, [move])
    await store.save(code, Stored(30, b"x"), 1, [b"last", b"ending"])
    await store.save(code, Stored(31, b"x"), 1, ())
    await store.save(code, Stored(32, b"x"), 2, [b"opening"])
    assert await store.log(code, 1) == [*moves, b"last", b"ending"]
    assert await store.log(code, 2) == [b"opening"]


async def test_of_many_racing_writes_exactly_one_wins(store):
    code = await new_room(store)
    names = [b"%d" % number for number in range(50)]
    won = await asyncio.gather(*(store.save(code, Stored(2, name), 1, [name]) for name in names))
    assert won.count(True) == 1
    winner = names[won.index(True)]
    assert (await store.load(code), await store.log(code, 1)) == (Stored(2, winner), [winner])


async def test_more_calls_than_connections_wait_their_turn(store):
    codes = await asyncio.gather(*(new_room(store) for _ in range(400)))
    assert await asyncio.gather(*map(store.load, codes)) == [Stored(1, b"first")] * 400


async def test_a_watcher_hears_each_write_to_its_rooms_until_it_stops(pair):
    writer, watcher = pair
    # Enough rooms to land on every shard.
    heard = {await new_room(writer): [] for _ in range(30)}
    for code, hints in heard.items():
        await watcher.watch(code, hints.append)
    dropped, *kept = heard
    watcher.unwatch(dropped)
    writes = [Stored(2, b"with a space"), Stored(3, b"third")]
    for stored in writes:
        for code in heard:
            await writer.save(code, stored, 1, ())
    await until(lambda: all(list(filter(None, heard[code])) == writes for code in kept))
    assert not any(heard[dropped])


async def test_nodes_see_each_others_presence_and_hear_only_of_changes(pair):
    one, other = pair
    code, hints = await new_room(one), []
    await other.watch(code, hints.append)
    assert await one.announce(code, b"ana") == Sighting(1, [])
    assert await other.announce(code, b"ben") == Sighting(1, [b"ana"])
    assert await one.announce(code, b"ana") == Sighting(1, [b"ben"])
    await one.announce(code, None)
    assert await other.announce(code, b"ben") == Sighting(1, [])
    await one.save(code, Stored(2, b"last"), 0, ())
    await until(lambda: Stored(2, b"last") in hints)
    assert hints == [None, None, Stored(2, b"last")]


async def test_presence_lapses_unless_it_is_renewed(pair, monkeypatch):
    one, other = pair
    code = await new_room(one)
    await other.announce(code, b"stays")
    monkeypatch.setattr("yourturn.stores.redis.PRESENCE_LIFETIME_SECONDS", 0.2)
    await one.announce(code, b"dies")
    monkeypatch.undo()

    async def lapsed():
        return await other.announce(code, b"stays") == Sighting(1, [])

    await until(lapsed)
    assert await one.announce(code, None) == Sighting(1, [b"stays"])


async def test_presence_does_not_make_a_room(pair):
    code = new_code()
    assert await pair[0].announce(code, b"ana") == Sighting(0, [])
    assert await pair[0].load(code) is None
