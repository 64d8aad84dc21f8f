"""What every store promises, on SQLite, a real Redis and a real three-shard cluster."""

import asyncio

import pytest

from tests.support.waiting import until
from yourturn.identifiers import new_code
from yourturn.stores.base import ENTRIES_PER_PIECE, Filing, Sighting, Stored, StoredMove
from yourturn.stores.redis import key_for
from yourturn.stores.redis_pubsub import PubSub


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


async def test_a_write_changes_only_what_it_names(store):
    code = new_code()
    await store.save(code, Stored(1, b"head", {"chat": b"hello", "table": b"1"}), 0, ())
    await store.save(code, Stored(2, b"", {"table": b"2"}), 1, [b"a"])
    await store.save(code, Stored(3, b"", {"table": b"3", "receipts:x": b"r"}), 1, [b"b"])
    parts = {"chat": b"hello", "table": b"3", "receipts:x": b"r"}
    assert await store.load(code) == Stored(3, b"head", parts)
    await store.save(code, Stored(4, b"", {"table": b"4", "receipts:x": b""}), 1, [b"c"])
    await store.save(code, Stored(5, b""), 1, [b"d"])
    assert await store.load(code) == Stored(5, b"head", {"chat": b"hello", "table": b"4"})
    await store.save(code, Stored(6, b"new\nhead", {"chat": b""}), 1, [b"e"])
    assert await store.load(code) == Stored(6, b"new\nhead", {"table": b"4"})
    assert await store.log(code, 1) == [b"a", b"b", b"c", b"d", b"e"]


async def test_of_many_racing_moves_exactly_one_wins(store):
    code = await new_room(store)
    for version in (2, 3):
        moves = [Stored(version, b"", {"table": b"%d" % number}) for number in range(10)]
        won = await asyncio.gather(*(store.save(code, move, 1, [b"move"]) for move in moves))
        assert won.count(True) == 1
        assert (await store.load(code)).parts == moves[won.index(True)].parts
    assert await store.log(code, 1) == [b"move"] * 2


async def test_a_long_log_comes_in_pieces_even_while_it_is_packed(store):
    code, entries = await new_room(store), [b"%d" % number for number in range(600)]
    for version, entry in enumerate(entries, start=2):
        assert await store.save(code, Stored(version, b"", {"table": entry}), 1, [entry])
    reading = store.log_pieces(code, 1)
    pieces = [await anext(reading)]
    await store.rewrite_round(code, 1, b"summary", entries)
    pieces += [piece async for piece in reading]
    assert max(map(len, pieces)) <= ENTRIES_PER_PIECE
    assert [entry for piece in pieces for entry in piece] == entries == await store.log(code, 1)


async def test_history_is_paged_newest_first(store):
    code = await new_room(store)
    assert await store.history(code, None, 10) == []
    for version, number in enumerate([1, 2, 4, 5], start=2):
        filing = Filing(summary=b"round %d" % number)
        await store.save(code, Stored(version, b""), number, [b"ending"], filing)
    assert await store.history(code, None, 3) == [b"round 5", b"round 4", b"round 2"]
    assert await store.history(code, 4, 10) == [b"round 2", b"round 1"]
    assert await store.history(code, 10**30, 1) == [b"round 5"]
    assert await store.history(code, 1, 10) == []


async def test_a_finished_round_can_be_rewritten_unless_its_room_is_gone(store):
    code = await new_room(store)
    await store.save(code, Stored(2, b""), 1, [b"Ana", b"ending"], Filing(summary=b"Ana won"))
    await store.rewrite_round(code, 1, b"somebody won", None)
    assert await store.log(code, 1) == [b"Ana", b"ending"]
    await store.rewrite_round(code, 1, None, [b"somebody", b"ending"])
    assert await store.log(code, 1) == [b"somebody", b"ending"]
    assert await store.history(code, None, 10) == [b"somebody won"]
    gone = new_code()
    await store.rewrite_round(gone, 1, b"summary", [b"ending"])
    assert (await store.history(gone, None, 10), await store.log(gone, 1)) == ([], [])


async def test_a_room_is_due_at_the_time_that_its_last_write_gave(store):
    early, late, cleared, deleted = codes = [await new_room(store) for _ in range(4)]
    for code in codes:
        await store.save(code, Stored(2, b""), 1, [b"move"], Filing(due_at=200))
    await store.save(late, Stored(3, b""), 1, [b"move"], Filing(due_at=300))
    await store.save(cleared, Stored(3, b""), 1, [b"move"])
    await store.delete(deleted)
    assert not await store.save(late, Stored(3, b""), 1, [b"move"], Filing(due_at=100))
    assert await store.due(199, 10) == []
    assert await store.due(300, 1) == [early]
    assert await store.due(300, 10) == [early, late]
    for code in (early, late):
        await store.delete(code)


async def test_a_deleted_room_leaves_nothing_for_a_new_one_under_its_code(store):
    code = await new_room(store)
    await store.save(code, Stored(2, b"", {"chat": b"hi"}), 1, [b"end"], Filing(summary=b"won"))
    await store.save(code, Stored(3, b"", {"table": b"3"}), 2, [b"move"])
    assert (await store.delete(code), await store.delete(code)) == (True, False)
    assert await store.load(code) is None
    assert await store.save(code, Stored(1, b"again"), 0, ())
    assert await store.load(code) == Stored(1, b"again")
    assert await store.history(code, None, 10) == []
    assert await store.log(code, 1) == await store.log(code, 2) == []


async def test_a_watcher_hears_only_what_changed_and_then_of_the_deletion(pair):
    writer, watcher = pair
    code, hints = await new_room(writer), []
    await watcher.watch(code, hints.append)
    writes = [
        Stored(2, b"two\nlines", {"chat": b"hi", "table": b"2"}),
        Stored(3, b"", {"table": b"3"}),
        Stored(4, b"", {"table": b"4", "chat": b""}),
    ]
    for stored in writes:
        await writer.save(code, stored, 1, [b"move"])
    await writer.delete(code)
    await until(lambda: hints[-1:] == [None] and any(hints))
    assert list(filter(None, hints)) == writes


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


def move_to(code, version, parts=None):
    return StoredMove(code, version, parts or {"table": b"%d" % version}, 1, b"move", Filing())


async def save_moves(store, *moves):
    answered = []
    store.save_moves(moves, answered.extend)
    await until(lambda: len(answered) == len(moves))
    return [move.saved for move in moves]


async def save_move(store, code, version):
    await save_moves(store, move_to(code, version))


async def test_moves_made_together_are_each_stored_or_turned_down(store):
    codes = [await new_room(store) for _ in range(3)]
    assert await save_moves(store, *(move_to(code, 2) for code in codes)) == [True] * 3
    usual, late, with_a_new_part = codes
    assert await save_moves(
        store,
        move_to(usual, 3),
        move_to(late, 2),
        move_to("GONE", 2),
        move_to(with_a_new_part, 3, {"receipts": b"a"}),
    ) == [True, False, False, True]
    assert [(await store.load(code)).parts for code in codes] == [
        {"table": b"3"},
        {"table": b"2"},
        {"table": b"2", "receipts": b"a"},
    ]
    assert [len(await store.log(code, 1)) for code in codes] == [2, 1, 2]


async def test_a_move_is_published_only_if_another_node_may_be_listening(
    redis, open_store, monkeypatch
):
    writer, other = [await open_store(redis.url) for _ in range(2)]
    code, echoes, hints = await new_room(writer), [], []
    await save_move(writer, code, 2)
    await writer.watch(code, echoes.append)
    await save_move(writer, code, 3)
    await other.watch(code, hints.append)
    await save_move(writer, code, 4)
    await until(lambda: echoes and hints)
    assert [hint.version for hint in (*echoes, *hints)] == [4, 4]

    # As after a failover, when the writer's subscription is still on the old primary.
    writer.unwatch(code)
    await other.announce(code, b"ben")
    await until(lambda: has_one_subscriber(redis, code))
    monkeypatch.setattr(PubSub, "is_subscribed", lambda *_: True)
    await save_move(writer, code, 5)
    await until(lambda: len(hints) == 2)
    assert hints[-1].version == 5


async def has_one_subscriber(redis, code):
    _, count = await redis.client.execute_command("PUBSUB", "SHARDNUMSUB", f"{key_for(code)}:0")
    return count == 1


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


async def test_many_rooms_are_announced_together(pair):
    one, other = pair
    codes = await asyncio.gather(*(new_room(one) for _ in range(250)))
    gone = new_code()
    await one.announce_all({code: code.encode() for code in codes})
    sightings = await other.announce_all(dict.fromkeys([gone, *codes]))
    seen = {code: Sighting(1, [code.encode()]) for code in codes}
    assert sightings == {gone: Sighting(0, []), **seen}
