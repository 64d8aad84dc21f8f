"""The simulation holds, repeats itself, and notices when the server is broken on purpose."""

import json
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.server.simulation import push_service
from tests.server.simulation.faulty_game import FATAL_BUGS
from tests.server.simulation.memory_store import Memory
from tests.server.simulation.world import simulate
from yourturn.hub import bots, heartbeat, running_clock, writes
from yourturn.hub.cached_room import CachedRoom
from yourturn.hub.live_room import LiveRoom
from yourturn.hub.room_clock import RoomClock
from yourturn.push.notification import notification_for
from yourturn_engine.rooms import alerts, audience, receipts
from yourturn_engine.rooms.context import Presence
from yourturn_engine.tables import ending, placing, play, seating, timers

real_commit, real_init, real_take = CachedRoom.commit, LiveRoom.__init__, alerts.take
real_act, real_move, real_finish = play.act, play.move, ending._finish
real_after_round, real_view = seating.after_round, audience.view_of


async def tell_first(cache, change):
    old, cache.state = cache.state, change
    cache.listener.changed(old)
    cache.state = old
    return await real_commit(cache, change)


def never_stale(round_, seat, request, context):
    return real_act(round_, seat, request.but(seq=round_.seq), context)


def forget_the_tick(round_, *more):
    after, entry = real_move(round_, *more)
    return after.but(ticked_at=round_.ticked_at + 1), entry


def file_no_result(*given):
    return replace(real_finish(*given), history=())


def last_in_first(table, *more):
    return real_after_round(table.but(queue=table.queue[::-1]), *more)


def let_a_bot_raise(template, *values, trace):
    raise


class TimeOfDay(RoomClock):
    def __init__(self, node):
        self.now = lambda: (node.now(), node.running_time())
        self.catch_up_with = lambda rounds: None
        super().__init__(node.now(), node.running_clock)


def follow_the_time_of_day(live, code, node, *more):
    real_init(live, code, node, *more)
    live.clock = TimeOfDay(node)


def leave_alerts_in(change, *more):
    return change, real_take(change, *more)[1]


def tell_a_card(state, *more):
    told = notification_for(state, *more)
    payload = json.loads(told.payload)
    payload["body"] += "".join(f" {one.state.hands[0][:1]}" for one in state.rounds.values())
    return told._replace(payload=json.dumps(payload).encode())


async def do_nothing(*_):
    pass


FAULTY = {"games": ["faulty"], "slow_rooms": False, "faults": 200, "clocks_step_after": 200}
JUDGED_LAST = FAULTY | {"faults": 20}
UNO = {"games": ["uno"], "faults": 200}
# By the rule that is to be reported: the world, and what to replace with what.
BREAKAGES = {
    "store, then tell": (FAULTY | {"nodes": 1}, CachedRoom, "commit", tell_first),
    "seq rises by one|one write": (FAULTY, Memory, "accepts", lambda *_: True),
    "its own view": (UNO, audience, "view_of", lambda rules, state, _: real_view(rules, state, 0)),
    "played once": (FAULTY, play, "act", never_stale),
    "its result are one write": (FAULTY, ending, "_finish", file_no_result),
    "clock fires once": (FAULTY | {"games": ["bingo"]}, play, "move", forget_the_tick),
    "fires early": (FAULTY, timers, "unpaused", lambda round_, _: round_.but(pause=None)),
    "stale|presence|play goes on|charged to nobody": (FAULTY, heartbeat, "_beat", do_nothing),
    "no player sleeps": (JUDGED_LAST, placing, "attendants", lambda room, _: {None, *room.members}),
    "charged to nobody": (FAULTY, timers, "was_interrupted", lambda *_: False),
    "no step stops play": (JUDGED_LAST, LiveRoom, "__init__", follow_the_time_of_day),
    "play goes on|stale": (FAULTY, LiveRoom, "game_failed", lambda *_: None),
    "abandoned only if": (FAULTY, bots, "log_seldom", let_a_bot_raise),
    "takes effect once": (FAULTY, receipts, "added", lambda *_: ""),
    "longest wait": (JUDGED_LAST, seating, "after_round", last_in_first),
    "charged no downtime": (UNO, running_clock, "LONGEST_UNSYNCED", 10**12),
    "starts in full|overdue": (UNO, running_clock.RunningClock, "run", do_nothing),
    "overdue slow turn": (UNO, writes, "_due_in", lambda round_, _: alerts.due_in_round(round_)),
    "told once": (UNO, alerts, "take", leave_alerts_in),
    "a slow turn is told": (UNO, alerts, "_turn_of", lambda *_: None),
    "nothing hidden": (UNO, push_service, "notification_for", tell_a_card),
    "who is looking": (UNO, Presence, "is_looking", lambda *_: False),
}
HAPPENINGS = (
    "clock steps",
    "members gone",
    "refs sent again",
    "seats from the queue",
    "moves with a link",
    "names erased",
    "pauses",
    "heats played",
    "faults: store down",
    "slow moves with nobody connected",
    "slow turns run out in a storm",
    "slow turns run out, told",
    "notifications: turn",
    "notifications: reminder",
    "notifications refused for now",
)


@pytest.mark.parametrize("nodes", [1, 2])
def test_every_invariant_holds_through_a_storm_of_faults(nodes):
    figures = simulate(seed=1, faults=1, nodes=nodes, games=["bingo", "faulty"]).figures
    assert all(figures[f"moves by {mover}"] for mover in ("player", "bot", "clock"))
    assert figures["most tables"] > 1
    assert figures["rounds verified"]


def test_a_longer_run_meets_everything_that_the_rules_are_about():
    figures = simulate(seed=1, faults=120, games=["uno", "faulty"]).figures
    assert figures["moves by timer"]
    for fault in ("power cut", "crash at a round's end"):
        assert any(name.startswith(f"faults: {fault}") for name in figures), fault
    for method in (*FATAL_BUGS, "bot", "setup"):
        assert figures[f"faults logged in {method}"], method
    for happening in HAPPENINGS:
        assert figures[happening], happening


def test_a_seed_gives_the_same_run_in_another_process():
    command = [sys.executable, "-m", "tests.server.simulation.world", "2", "20", "2", "uno"]
    output = subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": "7"}, text=True)
    assert simulate(seed=2, faults=20, games=["uno"]).trace.hexdigest() in output


@pytest.mark.parametrize("rule", BREAKAGES)
def test_a_broken_invariant_is_caught_and_the_seed_is_named(monkeypatch, rule):
    """Not every seed comes to a moment at which the rule would be broken."""
    world, *breakage = BREAKAGES[rule]
    monkeypatch.setattr(*breakage)

    def try_seeds():
        for seed in range(3, 9):
            simulate(seed=seed, **world)

    with pytest.raises(AssertionError, match=f"Seed [3-8], .*({rule})"):
        try_seeds()
