"""What every store promises, on SQLite, a real Redis and a real three-shard cluster."""

import asyncio

import pytest

from tests.server.hosting.writes import FIRST, change, make, move, played, whole_log
from tests.support.waiting import until
from yourturn.identifiers import new_code
from yourturn.stores.base import PresenceReply, RoundWrite, StoredRoom, StoredRound
from yourturn.stores.redis.layout import key_for
from yourturn.stores.redis.pubsub import PubSub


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
    assert await store.commit(make(code))
    return code


async def test_a_room_comes_back_byte_for_byte(store):
    code, value = new_code(), bytes(range(256)).replace(b"\n", b"") * 1000
    assert await store.load(code) is None
    assert await store.commit(change(code, 0, {"head": value}, RoundWrite(1, 0, value, [value])))
    assert await store.load(code) == StoredRoom(1, {"head": value}, {1: StoredRound(1, value)})
    assert await whole_log(store, code) == [value]
    await store.check()


@pytest.mark.parametrize(("room_version", "round_version"), [(0, 1), (2, 1), (1, 0), (1, 2)])
async def test_a_write_that_is_not_the_next_leaves_no_trace(store, room_version, round_version):
    code = await new_room(store)
    await store.commit(move(code, 0))
    before = await store.load(code)
    rounds = RoundWrite(2, 0, b"late", [b"late"]), RoundWrite(1, round_version, b"late", [b"late"])
    late = change(code, room_version, {"head": b"late"}, *rounds, history={("round", 1): b"late"})
    assert not await store.commit(late)
    assert await store.load(code) == before
    assert (await whole_log(store, code, 1), await whole_log(store, code, 2)) == ([b"move"], [])
    assert await store.history(code, "round", None, 9) == []


async def test_a_room_that_is_gone_is_not_brought_back_by_a_late_write(store):
    code = new_code()
    assert not await store.commit(change(code, 1, {"head": b"late"}))
    assert not await store.commit(move(code, 0))
    assert await store.load(code) is None


async def test_each_round_keeps_its_own_version_and_its_own_log_in_order(store):
    code = await new_room(store)
    moves = [b"%d" % number for number in range(30)]
    for seen, entry in enumerate(moves):
        both = (store.commit(move(code, seen, entry, number=number)) for number in (1, 11))
        assert await asyncio.gather(*both) == [True, True]
    ending = RoundWrite(1, 30, None, [b"last", b"ending"])
    assert await store.commit(change(code, 1, {}, ending, RoundWrite(2, 0, b"new", [b"opening"])))
    assert await store.load(code) == FIRST._replace(rounds={11: (30, b"30"), 2: (1, b"new")})
    assert await whole_log(store, code, 1) == [*moves, b"last", b"ending"]
    assert await whole_log(store, code, 11) == moves
    assert await whole_log(store, code, 2) == [b"opening"]


async def test_of_many_racing_writes_exactly_one_wins(store):
    code = await new_room(store)
    names = [b"%d" % number for number in range(50)]
    writes = [change(code, 1, {"head": name}, played(1, name)) for name in names]
    won = await asyncio.gather(*map(store.commit, writes))
    assert won.count(True) == 1
    winner = names[won.index(True)]
    assert await store.load(code) == StoredRoom(2, {"head": winner}, {})
    assert await whole_log(store, code) == [winner]


async def test_of_many_racing_moves_exactly_one_wins(store):
    code, winners = await new_room(store), []
    for seen in (0, 1):
        won = await asyncio.gather(*(store.commit(move(code, seen, b"%d" % n)) for n in range(10)))
        assert won.count(True) == 1
        winners.append(b"%d" % won.index(True))
    assert await whole_log(store, code) == winners


async def test_moves_made_together_are_each_stored_or_turned_down(store):
    usual, late, last = codes = [await new_room(store) for _ in range(3)]
    assert all(await asyncio.gather(*(store.commit(move(code, 0)) for code in codes)))
    moves = move(usual, 1), move(late, 0), move("GONE", 1), move(last, 1)
    assert await asyncio.gather(*map(store.commit, moves)) == [True, False, False, True]
    assert [(await store.load(code)).rounds[1].state for code in codes] == [b"2", b"1", b"2"]
    assert [len(await whole_log(store, code)) for code in codes] == [2, 1, 2]


async def test_more_calls_than_connections_wait_their_turn(store):
    codes = await asyncio.gather(*(new_room(store) for _ in range(400)))
    assert await asyncio.gather(*map(store.load, codes)) == [FIRST] * 400


async def test_a_write_changes_only_what_it_names(store):
    code = new_code()
    await store.commit(change(code, 0, {"head": b"head", "chat": b"hello", "table": b"1"}))
    await store.commit(change(code, 1, {"table": b"2", "receipts:x": b"r"}))
    parts = {"head": b"head", "chat": b"hello", "table": b"2", "receipts:x": b"r"}
    assert await store.load(code) == StoredRoom(2, parts, {})
    await store.commit(change(code, 2, {"head": b"new", "receipts:x": None, "chat": None}))
    await store.commit(change(code, 3, {"never": None}))
    assert await store.load(code) == StoredRoom(4, {"head": b"new", "table": b"2"}, {})


async def test_a_log_is_read_from_any_entry(store):
    code, entries = new_code(), [b"%d" % number for number in range(600)]
    await store.commit(make(code, played(1, *entries)))
    assert await store.log(code, 1, 0, 1) == entries[:1]
    assert await store.log(code, 1, 10, 550) == entries[10:560]
    assert await store.log(code, 1, 599, 10**30) == entries[599:]
    assert await store.log(code, 1, 600, 10) == await store.log(code, 10**30, 0, 10) == []


async def test_history_is_paged_newest_first_and_each_kind_apart(store):
    code = await new_room(store)
    assert await store.history(code, "round", None, 10) == []
    for number in (1, 2, 5, 4):
        await store.commit(change(code, 1, history={("round", number): b"round %d" % number}))
    await store.commit(change(code, 1, history={("match", 2): b"match"}))
    assert await store.history(code, "round", None, 3) == [b"round 5", b"round 4", b"round 2"]
    assert await store.history(code, "round", 4, 10) == [b"round 2", b"round 1"]
    assert await store.history(code, "round", 10**30, 1) == [b"round 5"]
    assert await store.history(code, "round", 1, 10) == []
    assert await store.history(code, "match", None, 10) == [b"match"]
    assert await store.history(code, "tournament", None, 10) == []


async def test_a_finished_round_can_be_rewritten_unless_its_room_is_gone(store):
    code, gone = new_code(), new_code()
    await store.commit(make(code, played(1, b"Ana", b"ending"), history={("round", 1): b"Ana won"}))
    erasure = {
        "history": {("round", 1): b"somebody won"},
        "openings": {1: b"somebody", 2: b"never played"},
        "erases": True,
    }
    assert await store.commit(change(code, 1, **erasure))
    assert await whole_log(store, code) == [b"somebody", b"ending"]
    assert await whole_log(store, code, 2) == []
    assert await store.history(code, "round", None, 10) == [b"somebody won"]
    assert not await store.commit(change(gone, 1, **erasure))
    assert await store.history(gone, "round", None, 10) == await whole_log(store, gone) == []


async def test_a_room_is_due_at_the_time_that_its_last_move_gave(store):
    early, late, cleared, ended, deleted = codes = [await new_room(store) for _ in range(5)]
    for code in codes:
        await store.commit(move(code, 0, due_at=200))
    await store.commit(move(late, 1, due_at=300))
    await store.commit(move(cleared, 1))
    await store.commit(change(ended, 1, {}, RoundWrite(1, 1, None)))
    await store.delete(deleted)
    assert not await store.commit(move(late, 1, due_at=100))
    assert await store.due("running", 199, 10) == await store.due("calendar", 300, 10) == []
    assert await store.due("running", 300, 1) == [early]
    assert await store.due("running", 300, 10) == [early, late]
    for code in (early, late):
        await store.delete(code)


async def test_a_rooms_own_due_times_outlast_moves_and_it_is_named_once(store):
    busy, other = new_code(), new_code()
    rounds = [RoundWrite(number, 0, b"state", due_at=number) for number in range(1, 151)]
    await store.commit(make(busy, *rounds, due_at={"running": 250, "calendar": 400}))
    await store.commit(make(other, due_at={"running": 200}))
    assert await store.due("running", 300, 2) == [busy, other]
    await store.commit(change(busy, 1, {}, *(RoundWrite(one.number, 1, b"next") for one in rounds)))
    assert await store.due("running", 300, 9) == [other, busy]
    assert await store.due("calendar", 400, 9) == [busy]
    for code in (busy, other):
        await store.commit(change(code, 1, {"head": b"second"}))
    assert await store.due("running", 400, 9) == await store.due("calendar", 400, 9) == []


async def test_a_deleted_room_leaves_nothing_for_a_new_one_under_its_code(store):
    code = await new_room(store)
    ending = change(code, 1, {"chat": b"hi"}, played(1, b"end"), history={("round", 1): b"won"})
    await store.commit(ending)
    await store.commit(move(code, 0, number=2, room_version=2))
    assert (await store.delete(code), await store.delete(code)) == (True, False)
    assert await store.load(code) is None
    assert await store.commit(make(code))
    assert await store.load(code) == FIRST
    assert await store.history(code, "round", None, 10) == []
    assert await whole_log(store, code, 1) == await whole_log(store, code, 2) == []


@pytest.mark.parametrize("seconds", [None, 60])
async def test_a_value_is_replaced_only_if_that_is_asked(store, seconds):
    name = new_code()
    assert await store.get_value(name) is None
    assert await store.set_value(name, b"first", replace=False, seconds=seconds)
    assert not await store.set_value(name, b"second", replace=False, seconds=seconds)
    assert await store.get_value(name) == b"first"
    assert await store.set_value(name, b"third", seconds=seconds)
    assert await store.get_value(name) == b"third"


async def test_a_value_with_a_lifetime_frees_its_name(store):
    name = new_code()
    await store.set_value(name, b"first", seconds=1)
    await until(lambda: store.set_value(name, b"second", replace=False, seconds=60))
    assert await store.get_value(name) == b"second"


def as_heard(write):
    rounds = [RoundWrite(*one[:3]) for one in write.rounds]
    return write.version, write.parts, rounds


async def test_a_watcher_hears_only_what_changed_and_then_of_the_deletion(pair):
    writer, watcher = pair
    code, heard = await new_room(writer), []
    await watcher.cluster.watch(code, heard.append)
    writes = [
        change(code, 1, {"head": b"second", "chat:1": b"hi"}, RoundWrite(1, 0, b"new", [b"first"])),
        move(code, 1, room_version=2),
        change(code, 2, {"chat:1": None}, RoundWrite(1, 2, None), RoundWrite(2, 0, b"next")),
    ]
    for write in writes:
        await writer.commit(write)
    await writer.delete(code)
    await until(lambda: heard[-1:] == [None] and any(heard))
    assert [as_heard(write) for write in heard if write] == [as_heard(write) for write in writes]


async def test_a_watcher_hears_each_write_to_its_rooms_until_it_stops(pair):
    writer, watcher = pair
    # Enough rooms to land on every shard.
    heard = {await new_room(writer): [] for _ in range(30)}
    for code, writes in heard.items():
        await watcher.cluster.watch(code, writes.append)
    dropped, *kept = heard
    watcher.cluster.unwatch(dropped)
    changes = [{"head": b"with a space"}, {"head": b"third"}]
    for version, parts in enumerate(changes, start=1):
        for code in heard:
            await writer.commit(change(code, version, parts))
    await until(lambda: all([one.parts for one in heard[code] if one] == changes for code in kept))
    assert not any(heard[dropped])


async def test_a_move_is_published_only_if_another_node_may_be_listening(
    start_redis, open_store, monkeypatch
):
    redis = await start_redis()
    writer, other = [await open_store(redis.url) for _ in range(2)]
    code, echoes, heard = await new_room(writer), [], []
    await writer.commit(move(code, 0))
    await writer.cluster.watch(code, echoes.append)
    await writer.commit(move(code, 1))
    assert "cmdstat_spublish" not in await redis.client.info("commandstats")
    await other.cluster.watch(code, heard.append)
    await writer.commit(move(code, 2))
    await other.commit(move(code, 3))
    await until(lambda: echoes and heard)
    assert [write.rounds[0].version for write in (*heard, *echoes)] == [2, 3]

    # As after a failover, when the writer's subscription is still on the old primary.
    writer.cluster.unwatch(code)
    await announce(other, code, b"ben")
    await until(lambda: has_one_subscriber(redis, code))
    monkeypatch.setattr(PubSub, "is_subscribed", lambda *_: True)
    await writer.commit(move(code, 4))
    await until(lambda: len(heard) == 2)
    assert heard[-1].rounds[0].version == 4


async def has_one_subscriber(redis, code):
    _, count = await redis.client.execute_command("PUBSUB", "SHARDNUMSUB", f"{key_for(code)}:0")
    return count == 1


async def announce(store, code, presence):
    return (await store.cluster.announce({code: presence}))[code]


async def test_nodes_see_each_others_presence_and_hear_only_of_changes(pair):
    one, other = pair
    code, heard = await new_room(one), []
    await other.cluster.watch(code, heard.append)
    assert await announce(one, code, b"ana") == PresenceReply(1, {}, [])
    assert await announce(other, code, b"ben") == PresenceReply(1, {}, [b"ana"])
    assert await announce(one, code, b"ana") == PresenceReply(1, {}, [b"ben"])
    await announce(one, code, None)
    await one.commit(move(code, 0, number=7))
    assert await announce(other, code, b"ben") == PresenceReply(1, {7: 1}, [])
    await until(lambda: any(heard))
    assert [bool(write) for write in heard] == [False, False, True]


async def test_presence_lapses_unless_it_is_renewed(pair, monkeypatch):
    one, other = pair
    code = await new_room(one)
    await announce(other, code, b"stays")
    monkeypatch.setattr("yourturn.stores.redis.cluster.PRESENCE_LIFETIME_SECONDS", 0.2)
    await announce(one, code, b"dies")
    monkeypatch.undo()

    async def lapsed():
        return await announce(other, code, b"stays") == PresenceReply(1, {}, [])

    await until(lapsed)
    assert await announce(one, code, None) == PresenceReply(1, {}, [b"stays"])


async def test_presence_does_not_make_a_room(pair):
    code = new_code()
    assert await announce(pair[0], code, b"ana") == PresenceReply(0, {}, [])
    assert await pair[0].load(code) is None


async def test_many_rooms_are_announced_together(pair):
    one, other = pair
    codes = await asyncio.gather(*(new_room(one) for _ in range(250)))
    gone = new_code()
    await one.cluster.announce({code: code.encode() for code in codes})
    replies = await other.cluster.announce(dict.fromkeys([gone, *codes]))
    seen = {code: PresenceReply(1, {}, [code.encode()]) for code in codes}
    assert replies == {gone: PresenceReply(0, {}, []), **seen}
