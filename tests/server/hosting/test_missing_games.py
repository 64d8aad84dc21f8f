"""A room whose game has been uninstalled."""

import asyncio
import contextlib
import sqlite3

import pytest

from tests.engine.rooms import Club
from tests.games.noughts import Noughts
from tests.support.commands import output_of
from tests.support.packages import Site
from tests.support.players import Client, play_move, play_to_end, start_game, start_round
from tests.support.storing import write_of
from tests.support.waiting import until
from yourturn.stores.base import ROOM_LIFETIME_SECONDS
from yourturn.stores.redis.layout import key_for
from yourturn_engine.games import GAMES

MISSING, BUILT_IN = "AAAAAAAAA", "BBBBBBBBB"


@pytest.fixture
async def stock(monkeypatch):
    """Stores a room of a missing game and a room of a built-in one, with little time left."""
    with monkeypatch.context() as patch:
        patch.setitem(GAMES, "noughts", Noughts)
        rooms = {MISSING: Club("noughts").room, BUILT_IN: Club("snakes").room}
        writes = [write_of(room.but(code=code), keep_seconds=600) for code, room in rooms.items()]

    async def fill(store):
        for write in writes:
            assert await store.commit(write)
        await store.close()

    return fill


async def test_sqlite_lets_other_rooms_expire_but_not_this_one(tmp_path, open_store, stock):
    path = tmp_path / "rooms.sqlite3"
    await stock(await open_store(f"sqlite:///{path}"))
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        database.execute(
            "UPDATE rooms SET expires_at = expires_at - ?", [2 * ROOM_LIFETIME_SECONDS]
        )
    store = await open_store(f"sqlite:///{path}")

    async def swept():
        return await store.load(BUILT_IN) is None

    await until(swept)
    assert await store.load(MISSING)


async def test_redis_gives_it_a_new_lifetime(start_redis, open_store, stock):
    redis = await start_redis()
    await stock(await open_store(redis.url))
    await open_store(redis.url)

    async def renewed():
        return await redis.client.ttl(key_for(MISSING)) > ROOM_LIFETIME_SECONDS / 2

    await until(renewed)
    assert await redis.client.ttl(key_for(BUILT_IN)) <= 600


async def test_an_operator_sees_why_it_is_closed_and_can_delete_it(tmp_path, open_store, stock):
    url = f"sqlite:///{tmp_path / 'rooms.sqlite3'}"
    await stock(await open_store(url))
    assert "noughts, is not installed" in await output_of("rooms", "show", MISSING, "--store", url)
    await output_of("rooms", "delete", MISSING, "--yes", "--store", url)
    assert await (await open_store(url)).load(MISSING) is None


async def go_on(server, player, game, token=None):
    headers = {"Authorization": f"Bearer {token or player.token}"}
    path = f"/api/rooms/{player.code}/game"
    response = await server.http.post(path, json={"game": game}, headers=headers)
    return response.json().get("reason") or response.json()["game"]


async def back(server, players):
    return [await Client(one.code, one.token).connect(server) for one in players]


async def test_it_says_so_and_waits_or_goes_on_with_another_game(tmp_path, start_server):
    site = Site(tmp_path)
    site.install("twenty")
    server = await start_server("--no-rate-limits", env=site.environment)
    waiting, playing, finished = [await start_game(server, "twenty") for _ in range(3)]
    await asyncio.gather(play_move(waiting), play_move(playing), play_to_end(finished))
    assert await go_on(server, playing[0], "uno") == "not_allowed"

    site.uninstall("twenty")
    await server.restart()
    refusal = (await server.http.get(f"/api/rooms/{waiting[0].code}")).json()
    assert (refusal["reason"], refusal["details"]) == ("game_missing", {"game": "twenty"})

    owner, guest = playing
    assert await go_on(server, owner, "uno", token="a-stranger") == "not_a_player"
    assert await go_on(server, guest, "uno") == "not_cohost"
    assert await go_on(server, owner, "twenty") == "unknown_game"
    assert await go_on(server, owner, "uno") == "uno"
    record = await server.record(owner.code)
    assert (record["ended_early"], len(record["moves"])) == (True, 1)
    playing = await start_round(await back(server, playing))
    assert playing[0].state["seq"] > owner.state["seq"]

    assert await go_on(server, finished[1], "ludo") == "ludo"
    room = f"/api/rooms/{finished[0].code}"
    assert sum(one["wins"] for one in (await server.http.get(room)).json()["members"]) == 1
    assert (await server.http.get(f"{room}/history")).json()["rounds"][0]["game"] == "twenty"
    assert (await server.http.get(f"{room}/rounds/1/replay")).json()["reason"] == "no_replay"

    site.install("twenty")
    await server.restart()
    returned = await back(server, waiting)
    await asyncio.gather(*(player.reach(2) for player in returned))
    assert returned[0].state["view"] == waiting[0].state["view"]
    await play_to_end(returned)
