"""Real nodes and a real Redis fail in turn. No seen move is lost or doubled, and play goes on."""

import asyncio
import contextlib

import pytest
import websockets

from tests.support.players import Client, play_move, start_game
from tests.support.regulars import endless_game, moves_on
from tests.support.waiting import until
from yourturn.stores.redis.layout import key_for

ROLL = {"type": "roll"}


async def health(node):
    return (await node.http.get("/healthz")).status_code


async def expect_unavailable(player):
    error = await player.ask("error", "act", seq=player.state["seq"], action=ROLL)
    assert (error["code"], error["reason"]) == ("unavailable", "store_down")
    assert await player.closed() == 1013


async def test_nodes_are_killed_again_and_again_in_the_middle_of_play(frail):
    async with endless_game(frail.nodes) as players:
        for node in frail.nodes * 2:
            node.kill()
            await moves_on(players)
            await node.start()


async def test_redis_is_killed_and_the_log_tells_of_the_outage_and_its_end(
    start_redis, start_server
):
    redis = await start_redis(password="hunter2")
    node = await start_server(store=f"redis://:hunter2@127.0.0.1:{redis.port}")
    async with endless_game([node]) as players:
        for _ in range(2):
            redis.kill()
            assert await health(node) == 503
            await redis.start()
            await moves_on(players)
            assert await health(node) == 200
    await until(lambda: "The store works again" in node.output)
    assert f"The store failed, so moves are refused. Redis at 127.0.0.1:{redis.port}" in node.output
    assert len(node.output.splitlines()) < 20
    assert "hunter2" not in node.output
    assert await node.metric("yourturn_store_errors_total") >= 2


async def test_a_move_whose_reply_is_cut_off_is_played_once(frail):
    ana, ben = await start_game(frail.nodes[0], nodes=frail.nodes)

    async def stored_though_unanswered():
        # The fault can catch a heartbeat instead, and then the move is not sent at all.
        frail.link.lose("down")
        await ana.send("act", seq=1, action=ROLL)
        await until(lambda: ben.state["seq"] == 2 or ana.all("error"))
        frail.link.cut()
        assert await ana.closed() == 1013
        assert ana.frames[-1]["code"] == "unavailable"
        ana.frames.clear()
        await ana.connect(frail.nodes[0])
        return ana.state["seq"] == 2

    await until(stored_though_unanswered)
    assert (await ana.ask("error", "act", seq=1, action=ROLL))["code"] == "stale"
    await play_move([ana, ben])
    assert ana.state["seq"] == 3


async def test_play_goes_on_while_pubsub_is_dropped_again_and_again(frail):
    async with endless_game(frail.nodes) as players:
        for _ in range(2):
            await until(lambda: frail.redis.client.client_kill_filter(_type="pubsub"))
            await moves_on(players)


async def test_with_no_pubsub_at_all_a_screen_is_late_but_never_stale(frail):
    ana, ben = await start_game(frail.nodes[0], nodes=frail.nodes)
    await frail.redis.client.execute_command("ACL", "SETUSER", "default", "-spublish")
    try:
        await ana.act()
        await ben.reach(2)
    finally:
        await frail.redis.client.execute_command("ACL", "SETUSER", "default", "+@all")
    assert ben.state["view"] == ana.state["view"]


@pytest.mark.parametrize("setting", ["maxmemory", "min-replicas-to-write"])
async def test_a_full_or_unwritable_redis_refuses_the_move_and_fails_the_check(frail, setting):
    ana, ben = await start_game(frail.nodes[0], nodes=frail.nodes)
    await frail.redis.client.config_set(setting, 1)
    try:
        await expect_unavailable(ana)
        assert [await health(node) for node in frail.nodes] == [503, 503]
    finally:
        await frail.redis.client.config_set(setting, 0)
    assert await health(frail.nodes[0]) == 200
    assert (await ana.connect(frail.nodes[0])).state["seq"] == 1
    await play_move([ana, ben])


async def test_a_redis_that_became_a_replica_fails_the_check(frail, start_proxy):
    absent_primary = await start_proxy(frail.redis.port)
    absent_primary.refusing = True
    await frail.redis.client.replicaof("127.0.0.1", absent_primary.port)
    try:
        assert await health(frail.nodes[0]) == 503
    finally:
        await frail.redis.client.replicaof("NO", "ONE")
    assert await health(frail.nodes[0]) == 200


@pytest.mark.parametrize("field", ["snapshot", "version"])
async def test_a_corrupt_room_harms_no_other(nodes, redis, field):
    sound = await start_game(nodes[0], nodes=nodes)
    made = await nodes[0].make_room()
    await redis.client.hset(key_for(made["code"]), field, b'{"format": \xff')
    victim = await Client(made["code"]).open(nodes[1])
    assert (await victim.ask("error", "hello", token=made["token"]))["reason"] == "room_damaged"
    await play_move(sound)
    assert await health(nodes[1]) == 200


async def test_players_of_a_room_restored_from_a_backup_rejoin_at_its_state(nodes, redis):
    ana, ben = players = await start_game(nodes[0], nodes=nodes)
    backup = await redis.client.dump(key_for(ana.code))
    await play_move(players)
    await redis.client.restore(key_for(ana.code), 0, backup, replace=True)
    await ben.send("act", seq=2, action=ROLL)
    assert await ben.closed() == 1013
    # She is dismissed by her node's heartbeat, or sooner when it hears of him leaving.
    assert await ana.closed() == 1013
    await asyncio.gather(ana.connect(nodes[0]), ben.connect(nodes[1]))
    assert ana.state["seq"] == ben.state["seq"] == 1
    await play_move(players)


async def test_whoever_is_in_a_room_that_expires_is_told(nodes, redis):
    ana, _ = await start_game(nodes[0], nodes=nodes)
    await redis.client.expire(key_for(ana.code), 0)
    # The node's own heartbeat may find out first.
    with contextlib.suppress(websockets.ConnectionClosed):
        await ana.send("act", seq=1, action=ROLL)
    assert (await ana.next("error"))["code"] == "room_not_found"
    assert await ana.closed() == 1008
