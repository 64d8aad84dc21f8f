"""Turn timers under faults: they fire once, and nobody pays for downtime."""

import asyncio
import time

from tests.support.players import start_game

SECONDS = 2


async def test_two_nodes_that_both_keep_time_fire_each_deadline_once(nodes):
    began = time.monotonic()
    ana, ben = await start_game(nodes[0], nodes=nodes, turn_seconds=SECONDS)
    await ben.reach(2)
    await ana.send("resign")
    await ana.until(lambda: ana.room["status"] == "finished")
    deadlines_passed = (time.monotonic() - began) // SECONDS
    moves = (await nodes[0].record(ana.code))["moves"]
    assert (moves[0]["by"], moves[0]["seat"]) == ("timer", 0)
    assert [move["by"] for move in moves].count("timer") <= deadlines_passed


async def test_a_timer_that_ran_out_while_the_server_was_down_starts_again(start_server):
    server = await start_server()
    ana, _ = await start_game(server, turn_seconds=SECONDS)
    server.kill()
    # The downtime itself is what is under test.
    await asyncio.sleep(SECONDS)
    await server.start()
    state = (await ana.connect(server)).state
    assert state["seq"] == 1
    assert state["timer"]["left_ms"] > 0
    await ana.reach(2)
    assert ana.state["timed_out"] == 0


async def test_a_player_whose_move_the_store_refused_gets_their_time_again(frail):
    ana, ben = await start_game(frail.nodes[1], turn_seconds=3600)
    await frail.redis.client.config_set("maxmemory", 1)
    try:
        await ana.ask("error", "act", seq=1, action={"type": "roll"})
    finally:
        await frail.redis.client.config_set("maxmemory", 0)
    await ben.until(lambda: len(ben.all("state")) > 1)
    assert ben.state["seq"] == 1
    assert ben.state["timer"]["total_ms"] == 3600 * 1000
