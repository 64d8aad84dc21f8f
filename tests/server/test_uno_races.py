"""Actions that cross on the wire: one wins, the other is told so, and every screen agrees."""

import asyncio

import pytest

from tests.engine.uno.scenes import Scene
from tests.support.uno import connect_to_scene

UNO = {"type": "uno"}
CATCH = {"type": "catch", "seat": 0}
PUBLIC = ("turn", "counts", "top", "color", "direction", "draw_pile", "exposed")

# Either may reach the store first. Each gets a turn at being sent first.
either_order = pytest.mark.parametrize("order", [1, -1])


def play(card):
    return {"type": "play", "card": card}


@pytest.fixture
async def sit(server):
    seated = []

    async def at(scene):
        seated.extend(await connect_to_scene(server, scene))
        return seated

    yield at
    for player in seated:
        await player.close()


def forgotten(second_hand="red-3 red-4 red-6"):
    """Seat 0 is exposed, and seat 1 is on turn."""
    return Scene("red-1 blue-1", second_hand, "red-7 red-8 red-9").play(0, "red-1")


async def race(players, moves, order=1):
    """Sends each seat's action against the first state, none waiting for another.

    Gives the view that all then share, and the reason for each seat that was refused.
    """

    async def send(seat, action):
        await players[seat].send("act", seq=1, action=action)
        # A socket's messages are handled in order, so the pong follows the answer.
        await players[seat].ask("pong", "ping")

    await asyncio.gather(*(send(*move) for move in list(moves.items())[::order]))
    refused = {
        seat: error["reason"]
        for seat, player in enumerate(players)
        for error in player.all("error")
    }
    latest = max(player.state["seq"] for player in players)
    for player in players:
        await player.reach(latest)
    views = [{name: player.state["view"][name] for name in PUBLIC} for player in players]
    assert views == [views[0]] * len(players)
    return views[0], refused


@either_order
async def test_of_a_late_call_and_a_catch_exactly_one_counts(sit, order):
    view, refused = await race(await sit(forgotten()), {0: UNO, 2: CATCH}, order)
    assert (view["counts"][0], refused) in [(1, {2: "too_late"}), (3, {0: "too_late"})]
    assert (view["exposed"], view["turn"]) == ([], 1)


@either_order
async def test_two_catches_at_once_make_one_penalty(sit, order):
    view, refused = await race(await sit(forgotten()), {1: CATCH, 2: CATCH}, order)
    assert view["counts"] == [3, 3, 3]
    assert list(refused.values()) == ["too_late"]


@either_order
async def test_two_calls_at_once_both_count(sit, order):
    players = await sit(forgotten("red-3 red-4"))
    view, refused = await race(players, {0: UNO, 1: UNO}, order)
    assert (view["exposed"], refused, players[2].state["view"]["called"]) == ([], {}, True)


@either_order
async def test_of_a_jump_in_and_the_turns_play_exactly_one_is_played(sit, order):
    scene = Scene("red-1 red-2 red-3", "blue-1", "red-5 blue-2 blue-3", jump_in=True)
    view, refused = await race(await sit(scene), {0: play("red-1"), 2: play("red-5")}, order)
    assert (view["counts"], view["top"], view["turn"], refused) in [
        ([2, 1, 3], "red-1", 1, {2: "stale"}),
        ([3, 1, 2], "red-5", 0, {0: "stale"}),
    ]


@either_order
async def test_a_catch_and_the_turns_play_both_count(sit, order):
    view, refused = await race(await sit(forgotten()), {1: play("red-3"), 2: CATCH}, order)
    assert (view["counts"], view["turn"], refused) == ([3, 2, 3], 2, {})


@pytest.mark.parametrize("caller", [0, 1], ids=["late", "ahead"])
async def test_a_call_is_not_lost_because_someone_resigned_first(sit, caller):
    players = await sit(forgotten("red-3 red-4"))
    await players[2].ask("state", "resign")
    _, refused = await race(players, {caller: UNO})
    assert (players[2].state["events"], refused) == ([{"type": "called", "seat": caller}], {})


async def test_a_call_and_its_play_may_be_sent_without_waiting_in_between(sit):
    players = await sit(Scene("red-1 blue-1", "red-3"))
    await players[0].send("act", seq=1, action=UNO)
    view, refused = await race(players, {0: play("red-1")})
    assert (view["counts"], view["exposed"], refused) == ([1, 1], [], {})
