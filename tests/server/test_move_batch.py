"""Moves that reach a node together share one write, and nothing else."""

import contextlib
import json
import sqlite3
from functools import partial

import pytest

from tests.games.faulty import Faulty
from tests.support.waiting import until
from yourturn.hub import Hub
from yourturn.hub.node import Node
from yourturn.hub.peers import Peer
from yourturn.hub.room_clock import RoomClock
from yourturn.stores import sqlite_connection
from yourturn.stores.base import Store, StoreError
from yourturn.stores.sqlite import SqliteStore
from yourturn_engine.games import GAMES
from yourturn_engine.messages import Act, NewRoom, Ready, ResignRound
from yourturn_engine.rooms import membership
from yourturn_engine.rooms.lobby import Site
from yourturn_engine.rooms.room import Change


class CountingStore(SqliteStore):
    def __init__(self, path):
        super().__init__(path)
        self.batches = []

    def save_moves(self, moves, answer):
        self.batches.append([move.code for move in moves])
        super().save_moves(moves, answer)


class Player:
    """The one who moves first in a room, and their wire."""

    def __init__(self, live):
        self.live = live
        self.peer = Peer(self, Site("http://localhost/", "local"), "ana")
        self.states = []
        self.outcomes = []

    def send_text(self, frame):
        if (message := json.loads(frame))["type"] == "state":
            self.states.append(message)

    def move(self, seq=1):
        act = Act(type="act", seq=seq, action=self.states[0]["legal"][0])
        self.live.submit(self.peer, act, self.outcomes.append)


@pytest.fixture
async def hub(tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES, "faulty", Faulty)
    hub = Hub(Node(CountingStore(tmp_path / "rooms")))
    async with hub.running():
        yield hub


@pytest.fixture
async def start_room(hub):
    async def start(game="snakes", turn_seconds=None, **options):
        wanted = NewRoom(game=game, name="Ana", seats=2, options=options, turn_seconds=turn_seconds)
        room = await hub.create(wanted, "ana")
        live = rooms.enter_context(hub.using(room.code))
        player = Player(live)
        await live.attach(player.peer, lambda *_: None)
        await live.change(lambda room: Change(membership.join(room, "Ben", "ben")))
        ben = Peer(Player(live), player.peer.site, "ben")
        await live.attach(ben, lambda *_: None)
        for peer in (player.peer, ben):
            await live.command(peer, Ready(type="ready", entropy="a" * 32))
        return player

    with contextlib.ExitStack() as rooms:
        yield start


@contextlib.contextmanager
def locked(store):
    with contextlib.closing(sqlite3.connect(store.path, isolation_level=None, timeout=30)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


async def outcomes_of(players):
    await until(lambda: all(player.outcomes for player in players))
    return [outcome for player in players for outcome in player.outcomes]


def latest_seqs(players):
    return [player.states[-1]["seq"] for player in players]


async def test_a_refused_or_failing_move_costs_the_others_in_its_batch_nothing(hub, start_room):
    first, stale, last = [await start_room() for _ in range(3)]
    failing = [await start_room("faulty", fails_in=method) for method in ("apply", "view")]
    first.move()
    stale.move(seq=7)
    for player in (*failing, last):
        player.move()
    assert await outcomes_of([first, last]) == [None, None]
    assert latest_seqs([first, last]) == [2, 2]
    assert [refusal.reason for refusal in await outcomes_of([stale])] == ["stale"]
    await until(lambda: all(player.live.room.status == "waiting" for player in failing))
    stored = [first, failing[1], last]
    assert hub.node.store.batches == [[player.live.code for player in stored]]


async def test_a_fault_in_telling_one_room_leaves_every_move_answered(start_room):
    broken, sound = await start_room(), await start_room()
    broken.peer.wire = None
    broken.move()
    sound.move()
    assert await outcomes_of([broken, sound]) == [None, None]
    assert latest_seqs([sound]) == [2]


@pytest.mark.parametrize("turn_seconds", [None, 3600], ids=["the short way", "the long way"])
async def test_commands_that_arrive_together_are_judged_in_order(start_room, turn_seconds):
    player, outcomes = await start_room(turn_seconds=turn_seconds), {}
    roll = Act(type="act", seq=1, action={"type": "roll"})
    for name in ("first", "second"):
        player.live.submit(player.peer, roll, partial(outcomes.__setitem__, name))
    await until(lambda: len(outcomes) == 2)
    assert (outcomes["first"], outcomes["second"].reason) == (None, "stale")
    assert [state["seq"] for state in player.states] == [1, 2]


async def test_a_move_does_not_overtake_another_kind_of_command(start_room):
    player = await start_room()
    player.live.submit(player.peer, ResignRound(type="resign"), player.outcomes.append)
    player.move()
    await until(lambda: len(player.outcomes) == 2)
    assert [outcome and outcome.reason for outcome in player.outcomes] == [None, "stale"]
    assert player.states[1]["view"]["out"] == [0]


async def test_the_time_that_the_store_took_is_off_the_timer_that_is_sent(
    hub, start_room, monkeypatch
):
    player = await start_room(turn_seconds=30)
    began = player.live.clock.now()
    monkeypatch.setattr(RoomClock, "now", lambda _: began)
    with locked(hub.node.store):
        player.move()
        await until(lambda: hub.node.store.batches)
        monkeypatch.setattr(RoomClock, "now", lambda _: began + 1700)
    assert await outcomes_of([player]) == [None]
    assert player.states[-1]["timer"] == {"left_ms": 28_300, "total_ms": 30_000}


async def test_a_store_that_raises_at_once_still_answers_each_move(hub, start_room, monkeypatch):
    def refuse(*_):
        raise StoreError("Out of order")

    players = [await start_room(), await start_room()]
    monkeypatch.setattr(CountingStore, "save_moves", Store.save_moves)
    monkeypatch.setattr(CountingStore, "save", refuse)
    for player in players:
        player.move()
    assert [str(outcome) for outcome in await outcomes_of(players)] == ["Out of order"] * 2


async def test_batches_wait_for_a_locked_store_and_nobody_is_told_before(hub, start_room):
    store, players = hub.node.store, [await start_room(), await start_room()]
    with locked(store):
        for count, player in enumerate(players, start=1):
            player.move()
            await until(lambda count=count: len(store.batches) == count)
        assert latest_seqs(players) == [1, 1]
    assert await outcomes_of(players) == [None, None]
    assert latest_seqs(players) == [2, 2]


async def test_a_write_that_fails_is_refused_in_every_room_and_can_be_made_again(
    hub, start_room, monkeypatch
):
    players = [await start_room(), await start_room()]
    monkeypatch.setattr(sqlite_connection, "LOCK_PATIENCE_SECONDS", 0)
    with locked(hub.node.store):
        for player in players:
            player.move()
        assert [type(outcome) for outcome in await outcomes_of(players)] == [StoreError] * 2
    assert latest_seqs(players) == [1, 1]
    for player in players:
        player.outcomes.clear()
        player.move()
    assert await outcomes_of(players) == [None, None]
    assert latest_seqs(players) == [2, 2]
