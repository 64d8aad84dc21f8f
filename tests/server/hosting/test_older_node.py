"""Halfway through an upgrade, a node of the first release shares a Redis with one of today's."""

from tests.release.conftest import first_release, start_release
from tests.support.players import Client, play_move, start_game
from yourturn.stores.redis.layout import key_for
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import verify

__all__ = ["first_release", "start_release"]


async def test_an_older_node_lets_go_of_a_room_that_a_newer_one_has_written(
    start_release, start_redis, start_server
):
    redis = await start_redis()
    older = await start_release(store=redis.url)
    ana, ben = players = await start_game(older)
    untouched = await start_game(older)
    newer = await start_server(store=redis.url)

    await ana.close()
    await ana.connect(newer)
    await ana.act()
    assert (await ben.next("error"))["reason"] == "room_too_new"
    assert await ben.closed() == 1013

    # It may still be noting Ana's visit, and that write would be taken for the older node's.
    newer.kill()
    version = await redis.client.hget(key_for(ana.code), "version")
    retry = await Client(ben.code).open(older)
    assert (await retry.ask("error", "hello", token=ben.token))["reason"] == "room_too_new"
    assert (await older.http.get(f"/api/rooms/{ana.code}/rounds/1")).status_code == 503
    assert await redis.client.hget(key_for(ana.code), "version") == version
    await play_move(untouched)

    await newer.start()
    await ana.connect(newer)
    await ben.connect(newer)
    await play_move(players)
    await ben.send("resign")
    await ana.until(lambda: ana.room["status"] == "finished")
    verify(Record.model_validate(await newer.record(ana.code)))
