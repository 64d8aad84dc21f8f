"""Two nodes on one Redis behave as one server."""

import asyncio

from tests.support.players import Client, play_move, play_to_end, seat_players, start_game
from tests.support.waiting import until
from yourturn_engine.games import GAMES
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import verify


async def test_a_round_across_two_nodes_reaches_both_in_order(nodes):
    players = await start_game(nodes[0], nodes=nodes)
    await play_to_end(players)
    assert players[0].state["view"] == players[1].state["view"]
    for player in players:
        seen = [state["seq"] for state in player.all("state")]
        assert seen == list(range(1, len(seen) + 1))
    verify(Record.model_validate(await nodes[1].record(players[0].code)))


async def test_every_game_can_be_played_on_a_cluster(cluster, start_server):
    pair = await asyncio.gather(*(start_server(store=cluster.url) for _ in range(2)))
    for game in GAMES:
        ana, ben, *others = await start_game(pair[0], game, nodes=pair)
        await play_move([ana, ben, *others])
        await ana.send("resign")
        await ben.until(lambda ben=ben: ben.room["status"] == "finished")
        verify(Record.model_validate(await pair[1].record(ana.code)))


async def test_one_move_sent_to_both_nodes_at_once_is_played_once(nodes):
    players = await start_game(nodes[0], nodes=nodes)
    twins = [
        await Client(player.code, player.token).connect(node)
        for player, node in zip(players, nodes[::-1], strict=True)
    ]
    for seq in range(1, 9):
        tabs = players[(seq - 1) % 2], twins[(seq - 1) % 2]
        await asyncio.gather(*(tab.send("act", seq=seq, action={"type": "roll"}) for tab in tabs))
        for client in players + twins:
            await client.reach(seq + 1)
            await client.ask("pong", "ping")
    errors = [error["code"] for client in players + twins for error in client.all("error")]
    assert errors == ["stale"] * 8
    assert players[0].state["seq"] == 9


async def test_a_race_for_the_last_seat_has_one_winner(nodes):
    path = f"/api/rooms/{(await nodes[0].make_room())['code']}/seats"
    asks = [node.http.post(path, json={"name": "Ben"}) for node in nodes * 5]
    assert sorted(answer.status_code for answer in await asyncio.gather(*asks)) == [201] + [409] * 9


async def test_chat_from_two_nodes_at_once_reaches_all_once_in_one_order(nodes):
    ana, ben = players = await seat_players(nodes[0], nodes=nodes)
    for number in range(20):
        await ana.send("chat", text=f"ana {number}")
        await ben.send("chat", text=f"ben {number}")
    for player in players:
        await player.until(lambda player=player: len(player.all("chat")) == 40)
    assert ana.all("chat") == ben.all("chat")
    assert len({line["text"] for line in ana.all("chat")}) == 40


async def test_presence_crosses_nodes(nodes):
    ana, ben = await seat_players(nodes[0], nodes=nodes)
    watcher = await Client(ana.code).connect(nodes[1], name="Cleo")
    await ana.until(lambda: ana.room["seats"][1]["online"] and ana.room["watchers"] == ["Cleo"])
    await ben.close()
    await watcher.close()
    await ana.until(lambda: not ana.room["seats"][1]["online"] and ana.room["watchers"] == [])
    seats = (await nodes[1].http.get(f"/api/rooms/{ana.code}")).json()["seats"]
    assert [seat["online"] for seat in seats] == [True, False]


async def test_a_seat_freed_at_one_node_is_lost_at_the_other(nodes):
    ana, ben = await seat_players(nodes[0], nodes=nodes)
    await ana.send("free_seat", seat=1)
    assert (await ben.next("error"))["reason"] == "seat_lost"
    assert await ben.closed() == 1008


async def test_tokens_reach_neither_the_store_nor_a_log(nodes, redis):
    ana, ben = await start_game(nodes[0], nodes=nodes)
    await ana.act()
    stranger = await Client(ana.code).open(nodes[0])
    await stranger.ask("error", "hello", token=[ben.token])
    await stranger.ask("error", "hello", token=ben.token + "x")
    await nodes[0].http.get(f"/r/{ana.code}?token={ana.token}")
    kept = redis.stored_bytes() + "".join(node.output for node in nodes).encode()
    assert ana.code.encode() in kept
    assert ana.token.encode() not in kept
    assert ben.token.encode() not in kept


async def test_an_empty_room_leaves_memory_and_pubsub_and_opens_again(redis, start_server):
    node = await start_server(store=redis.url)
    ana, ben = await start_game(node)
    await ana.act()
    await ana.ask("error", "act", seq=1, action={"type": "roll"})
    figures = {"rooms_in_memory": 1, "sockets": 2, "rooms_made_total": 1, "moves_total": 2}
    figures['refusals_total{code="stale"}'] = 1
    assert {name: await node.metric(f"yourturn_{name}") for name in figures} == figures

    async def traces():
        channels = await redis.client.pubsub_shardchannels(f"*{ana.code}*")
        return len(channels), await node.metric("yourturn_rooms_in_memory")

    async def forgotten():
        return await traces() == (0, 0)

    assert await traces() == (1, 1)
    await ana.close()
    await ben.close()
    await until(forgotten)
    assert (await ben.connect(node)).state["view"] == ana.state["view"]
