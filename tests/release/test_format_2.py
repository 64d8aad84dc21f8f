"""The rooms that `make_edge_cases.py` saved with the last release open whole, and play on."""

import contextlib
import json
import sqlite3
import time
from base64 import b64decode
from types import SimpleNamespace

import pytest

from tests.conftest import close_cleanly
from tests.release.saved import EDGE_CASES
from tests.support.parties import Party
from tests.support.push import PushService
from tests.support.redis import RedisServer
from tests.support.server import Server
from tests.support.waiting import until
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import verify

FAMILY = ["Ana", "Ben", "Cleo"]


class Letterbox(PushService):
    """The saved subscriptions' private keys are gone, so it notes only where each message went."""

    def __init__(self):
        super().__init__()
        self.paths = []

    async def _receive(self, path, headers, body):
        self.paths.append(path)
        return 201


def read(name):
    return json.loads((EDGE_CASES / name).read_text(encoding="utf-8"))


def restore_sqlite(folder, readdress):
    path = folder / "rooms.sqlite3"
    path.write_bytes((EDGE_CASES / "sqlite.db").read_bytes())
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.create_function("readdress", 1, readdress)
        # Or the rooms would have expired.
        database.execute("UPDATE rooms SET played_at = ?", [int(time.time())])
        database.execute("UPDATE rooms SET snapshot = readdress(snapshot)")
        database.execute("UPDATE parts SET value = readdress(value)")


async def restore_redis(client, readdress):
    saved = read("redis.json")
    for key, fields in saved["hashes"].items():
        values = {name: readdress(b64decode(value)) for name, value in fields.items()}
        await client.hset(key, mapping=values)
    for key, scores in saved["sorted_sets"].items():
        await client.zadd(key, scores)
    await client.mset(saved["strings"])


@pytest.fixture(scope="module", params=["sqlite", "redis"])
async def upgraded(request, tmp_path_factory):
    """Today's server on the saved rooms. Each is for one test."""
    folder, notes = tmp_path_factory.mktemp(request.param), read(f"{request.param}-notes.json")
    push, store = await Letterbox().start(), None

    def readdress(value):
        return value.replace(notes["push_service"].encode(), push.origin.encode())

    async with contextlib.AsyncExitStack() as stack:
        stack.callback(push.close)
        if request.param == "redis":
            redis = await RedisServer(folder).start()
            stack.push_async_callback(redis.close)
            await restore_redis(redis.client, readdress)
            store = redis.url
        else:
            restore_sqlite(folder, readdress)
        server = Server(folder, "--no-rate-limits", "--bot-pace", "0", *push.flags, store=store)
        stack.push_async_callback(close_cleanly, server)
        yield SimpleNamespace(server=await server.start(), push=push, rooms=notes["rooms"])


async def open_whole(upgraded, scene):
    """Gives its people, with any stranger left outside, and the note of what they last saw."""
    then = upgraded.rooms[scene]
    tokens = {name: token for name, token in then["tokens"].items() if name != "Stranger"}
    party = await Party.rejoin(upgraded.server, then["code"], tokens)
    assert party.ids == {name: then["ids"][name] for name in tokens}
    assert (party.room["status"], party.room["round"]) == (then["status"], then["round"])
    assert party.room["members"][0]["role"] == "owner"
    assert all(party.wins()[name] == then["wins"][name] for name in tokens)
    rounds = (await party.get("history"))["rounds"]
    for old, new in zip(then["history"]["rounds"], rounds, strict=True):
        assert old.items() <= new.items()
    return party, then


def assert_same_view(old, new):
    assert old.items() <= new.items()


async def finish(party):
    """Plays the round to its end, and checks the dice of every round so far."""
    if party.room["status"] != "playing":
        await party.start()
    await party.play()
    rounds = (await party.get("history"))["rounds"]
    assert [row["round"] for row in rounds] == list(range(party.room["round"], 0, -1))
    for row in rounds:
        verify(Record.model_validate(await party.get(f"rounds/{row['round']}")))
    return rounds[0]


def who_played(party, result):
    return sorted(party.name_of(member) or "?" for place in result["places"] for member in place)


@pytest.mark.parametrize("scene", ["loan_in_the_lobby", "loan_mid_round"])
async def test_a_lent_seat_goes_back_to_its_member(upgraded, scene):
    then = upgraded.rooms[scene]
    # First, so that it is not the member's return that takes the seat back.
    outside = await Party.rejoin(
        upgraded.server, then["code"], {"Stranger": then["tokens"]["Stranger"]}
    )
    stranger = outside["Stranger"]
    assert stranger.room["you"] != FAMILY.index("Cleo")
    assert not any(state["view"]["hand"] for state in stranger.all("state"))
    await outside.leave("Stranger")

    party, _ = await open_whole(upgraded, scene)
    assert party.seated() == FAMILY
    if then["status"] == "playing":
        assert_same_view(then["views"]["Stranger"], party["Cleo"].state["view"])
    assert who_played(party, await finish(party)) == FAMILY


async def test_a_member_left_in_two_seats_has_one(upgraded):
    party, _ = await open_whole(upgraded, "two_seats_between_rounds")
    assert sorted(party.seated()) == FAMILY
    assert who_played(party, await finish(party)) == FAMILY


async def test_a_round_that_began_with_a_member_in_two_seats_is_played_out(upgraded):
    party, then = await open_whole(upgraded, "two_seats_mid_round")
    assert party.seated().count("Cleo") == 1
    assert_same_view(then["views"]["Ana"], party["Ana"].state["view"])
    assert who_played(party, await finish(party)) == ["?", *FAMILY]
    assert who_played(party, await finish(party)).count("Cleo") == 1


SOLO, TEAMS = [["Ana"], ["Ben"], ["Cleo"]], [["Ana", "Cleo"], ["Ben", "Dev"]]


@pytest.mark.parametrize(
    ("scene", "sides"),
    [
        ("match_mid_round", SOLO),
        ("match_of_teams", TEAMS),
        ("match_with_its_leader_benched", SOLO),
        ("match_of_teams_with_a_leader_benched", TEAMS),
        ("match_put_by", SOLO),
        ("match_of_teams_put_by", TEAMS),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_match_goes_on_with_its_sides_and_their_points(upgraded, scene, sides):
    party, then = await open_whole(upgraded, scene)
    if scene.endswith("put_by"):
        await finish(party)
        options = {"match_points": 100_000, "teams": sides == TEAMS}
        await party["Ana"].do("configure", game="uno", options=options)
        await party.settle()
    elif then["status"] == "playing":
        for name in party.names:
            assert_same_view(then["views"][name], party[name].state["view"])
    # Format 2 kept no trace of a side without points, in a match that was put by.
    before = {"+".join(side): 0 for side in sides} | party.standings()
    assert before == {"+".join(side): then["points"][side[0]] for side in sides}
    assert party.room["match"]["target"] == 100_000

    for person in party:
        if person.room["you"] is None:
            await person.do("sit")
    winners = "+".join(sorted(map(party.name_of, (await finish(party))["winners"])))
    after = party.standings()
    assert after.pop(winners) > before.pop(winners)
    assert after == before


async def test_a_slow_round_keeps_its_timer_and_its_notifications(upgraded):
    party, then = await open_whole(upgraded, "slow_round_with_notifications")
    assert_same_view(then["views"]["Ana"], party["Ana"].state["view"])
    timer = party["Ana"].state["timer"]
    assert timer["total_ms"] - 600_000 < timer["left_ms"] <= timer["total_ms"] == 86_400_000

    await party.play(until=lambda: party["Ana"].must_act)
    await party.drop("Ben")
    await party.play(until=lambda: not party["Ana"].must_act)
    await until(lambda: upgraded.push.paths)
    await party.come_back("Ben")
    await finish(party)


async def all_that_is_served(party):
    finished = party.room["round"] - (party.room["status"] == "playing")
    paths = ["", "history", "leaderboard", *(f"rounds/{n}" for n in range(1, finished + 1))]
    newcomer = await Party.rejoin(party.server, party.code, {"Watcher": None})
    return json.dumps([[await party.get(path) for path in paths], newcomer["Watcher"].frames])


@pytest.mark.parametrize("scene", ["erasure_pending", "erasure_pending_mid_round"])
async def test_an_erasure_that_was_pending_is_carried_out(upgraded, scene):
    party, _ = await open_whole(upgraded, scene)
    assert "Zebedee" not in await all_that_is_served(party)
    await finish(party)
    assert "Zebedee" not in await all_that_is_served(party)


@pytest.mark.parametrize("scene", ["renamed", "renamed_and_since_opened"])
async def test_someone_who_renamed_under_the_first_release_erases_every_name(upgraded, scene):
    party = await Party.rejoin(upgraded.server, **upgraded.rooms[scene])
    names = ['"Ben"', "Zebedee", "Zacharias"]
    served = await all_that_is_served(party)
    assert "Zacharias" in served
    assert len((await party.get("history"))["rounds"]) == 3
    await party.leave("Zacharias", erase=True)
    served = await all_that_is_served(party)
    assert [name for name in names if name in served] == []

    await party["Ana"].do("add_bot")
    await party.ready("Ana")
    await party["Ana"].until(lambda: party.room["status"] == "playing")
    await party.settle()
    await finish(party)
