"""The simulation holds, repeats itself, and notices when the server is broken on purpose."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from yourturn.hub.peers import Peers
from yourturn_engine.rooms.frames import StateFrames
from yourturn_engine.rooms.referee import Referee

from tests.server.simulation import push_service
from tests.server.simulation.faulty_game import FATAL_BUGS
from tests.server.simulation.memory_store import Memory
from tests.server.simulation.world import simulate
from yourturn.hub import cached_room, heartbeat, running_clock
from yourturn.hub.cached_room import CachedRoom
from yourturn.hub.live_room import LiveRoom
from yourturn.hub.running_clock import steady_clock
from yourturn.push.notification import notification_for
from yourturn_engine.rooms import alerts, audience, clock, receipts, timers
from yourturn_engine.rooms.room import Room

real_prepare, real_frames, real_read = CachedRoom.prepare, StateFrames.at, Referee.read
real_deadline, real_queue, real_init = clock.next_deadline, Room.queue.fget, LiveRoom.__init__
real_take = alerts.take


def tell_first(cache, change):
    if cache.version:
        cache._changed(cache.room, change.room)
    return real_prepare(cache, change)


def show_seat_zero(frames, progress, seats, *more):
    return dict.fromkeys(seats, real_frames(frames, progress, [0], *more)[0])


def never_stale(referee, last, seat, request):
    return real_read(referee, last, seat, request.but(seq=last.seq))


def let_a_bot_raise(room, bot_pace, now, report):
    return real_deadline(room, bot_pace, now)


def follow_the_time_of_day(live, code, node, *more):
    stepping = SimpleNamespace(
        now=node.now,
        running_time=node.running_time,
        at=lambda steady: steady - steady_clock() + node.now(),
        catch_up_with=lambda room: None,
    )
    with patch("yourturn.hub.live_room.RoomClock", return_value=stepping):
        real_init(live, code, node, *more)


def leave_alerts_in(room, *more):
    return room, real_take(room, *more)[1]


def tell_a_card(room, *more):
    told = notification_for(room, *more)
    payload = json.loads(told.payload)
    payload["body"] += f" {room.table.state.hands[0][:1]}" if room.table else ""
    return told._replace(payload=json.dumps(payload).encode())


async def do_nothing(*_):
    pass


BREAKAGES = {
    "store, then tell": (CachedRoom, "prepare", tell_first),
    "seq rises by one": (Memory, "accepts", lambda *_: True),
    "its own view": (StateFrames, "at", show_seat_zero),
    "played once": (Referee, "read", never_stale),
    "stale|presence|play goes on": (heartbeat, "_beat", do_nothing),
    "no player sleeps": (Peers, "seated", property(lambda peers: bool(peers.all))),
    "charged to nobody": (timers, "was_interrupted", lambda *_: False),
    "no step stops play": (LiveRoom, "__init__", follow_the_time_of_day),
    "play goes on|stale": (LiveRoom, "_abandon", do_nothing),
    "abandoned only if": (clock, "next_deadline", let_a_bot_raise),
    "takes effect once": (receipts, "has", lambda *_: False),
    "longest wait": (Room, "queue", property(lambda room: real_queue(room)[::-1])),
}
# These are judged after the last storm.
JUDGED_LAST = ("no player sleeps", "longest wait", "no step stops play")
SLOW_BREAKAGES = {
    "charged no downtime": (running_clock, "LONGEST_UNSYNCED", 10**12),
    "starts in full": (running_clock.RunningClock, "run", do_nothing),
    "overdue slow turn": (cached_room, "due_time_of", lambda room, _: alerts.next_due(room)),
    "told once": (alerts, "take", leave_alerts_in),
    "a slow turn is told": (alerts, "_news_for", lambda *_: None),
    "nothing hidden": (push_service, "notification_for", tell_a_card),
    "who is looking": (audience.Presence, "looking", property(lambda _: frozenset())),
}
HAPPENINGS = (
    "clock steps",
    "members gone",
    "refs sent again",
    "seats from the queue",
    "faults: store down",
    "faults: every node killed",
    "slow moves with nobody connected",
    "slow turns run out in a storm",
    "slow turns run out, told",
    "notifications: turn",
    "notifications: reminder",
    "notifications refused for now",
)


def test_every_invariant_holds_through_storms_of_faults():
    figures = simulate(seed=1, faults=60).figures
    assert all(figures[f"moves by {mover}"] for mover in ("player", "bot", "timer"))
    assert figures["rounds verified"]
    for method in (*FATAL_BUGS, "bot", "setup"):
        assert figures[f"faults logged in {method}"], method
    for happening in HAPPENINGS:
        assert figures[happening], happening


def test_a_seed_gives_the_same_run_in_another_process():
    command = [sys.executable, "-m", "tests.server.simulation.world", "2", "20", "uno"]
    output = subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": "7"}, text=True)
    assert simulate(seed=2, faults=20, games=["uno"]).trace.hexdigest() in output


def catch(rule, **world):
    """Not every seed comes to a moment at which the rule would be broken."""

    def try_seeds():
        for seed in range(3, 9):
            simulate(seed=seed, **world)

    with pytest.raises(AssertionError, match=f"Seed [3-8], .*({rule})"):
        try_seeds()


@pytest.mark.parametrize("rule", BREAKAGES)
def test_a_broken_invariant_is_caught_and_the_seed_is_named(monkeypatch, rule):
    monkeypatch.setattr(*BREAKAGES[rule])
    faults = 20 if rule in JUDGED_LAST else 400
    catch(rule, faults=faults, games=["faulty"], clocks_step_after=faults, slow_rooms=False)


@pytest.mark.parametrize("rule", SLOW_BREAKAGES)
def test_a_broken_rule_of_slow_rooms_or_notifications_is_caught(monkeypatch, rule):
    monkeypatch.setattr(*SLOW_BREAKAGES[rule])
    catch(rule, faults=400, games=["uno"])
