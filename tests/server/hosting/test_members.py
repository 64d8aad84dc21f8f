"""Members over real sockets: on one node with SQLite, and spread over two nodes on Redis."""

import json
import re

import pytest

from tests.support.players import Client, play_move, start_game
from tests.support.waiting import until
from yourturn.stores.redis.layout import key_for


@pytest.fixture(params=["sqlite", "redis"])
def pair(request, server, nodes):
    return [server, server] if request.param == "sqlite" else nodes


async def come_in(node, code, name):
    made = (await node.http.post(f"/api/rooms/{code}/members", json={"name": name})).json()
    return await Client(code, made["token"]).connect(node)


async def do(client, kind, **fields):
    """Sends a command, and waits until it is confirmed."""
    ref = f"ref-{len(client.frames)}"
    assert (await client.ask("ok", kind, ref=ref, **fields))["ref"] == ref


async def caught_up(client):
    await client.ask("pong", "ping")
    return client


async def test_a_command_sent_again_on_another_connection_takes_effect_once(pair):
    ana, ben = await start_game(pair[0], nodes=pair)
    twin = await Client(ana.code, ana.token).connect(pair[1])
    for client in (ana, twin):
        assert await client.ask("ok", "chat", text="once", ref="a") == {"type": "ok", "ref": "a"}
        await client.ask("ok", "act", seq=1, action={"type": "roll"}, ref="b")
    await do(ana, "chat", text="last")
    await ben.until(lambda: len(ben.all("chat")) == 2)
    assert ([line["text"] for line in ben.all("chat")], ben.state["seq"]) == (["once", "last"], 2)
    assert (await ben.ask("error", "set_door", door="closed", ref="c"))["ref"] == "c"


async def test_a_member_without_a_seat_sees_the_table_and_no_hand(pair):
    players = await start_game(pair[0], "uno", nodes=pair)
    cleo = await come_in(pair[1], players[0].code, "Cleo")
    watcher = await Client(cleo.code).connect(pair[0])
    for _ in range(6):
        await play_move(players)
    for client in (cleo, watcher):
        await client.reach(7)
    assert cleo.all("state") == watcher.all("state")
    assert not any(state["view"]["hand"] or state["legal"] for state in cleo.all("state"))


async def test_nothing_reaches_a_socket_outside_the_door_until_it_is_let_in(pair):
    ana, ben = players = await start_game(pair[0], "uno", nodes=pair)
    watcher = await Client(ana.code).connect(pair[1])
    await do(ana, "set_door", door="knock")
    await watcher.until(lambda: watcher.room["outside"])
    watcher.frames.clear()
    knocker = await come_in(pair[1], ana.code, "Cleo")
    await do(ben, "chat", text="between us")
    await play_move(players)
    assert [frame["type"] for frame in (await caught_up(watcher)).frames] == ["pong"]
    assert [frame["type"] for frame in (await caught_up(knocker)).frames] == ["room", "pong"]
    assert "Ana" not in json.dumps([watcher.room, knocker.room])

    await do(ana, "answer_knock", id=knocker.room["knock"], approve=True)
    await knocker.until(lambda: knocker.all("chat"))
    assert (knocker.state["seq"], knocker.state["view"]["hand"]) == (2, [])
    assert [member["name"] for member in knocker.room["members"]] == ["Ana", "Ben", "Cleo"]


async def test_someone_removed_is_told_and_their_lines_go_from_every_screen(pair):
    ana, ben, cleo = await start_game(pair[0], seats=3, nodes=pair)
    await do(cleo, "chat", text="rude")
    await do(ana, "remove", member=cleo.room["me"])
    assert ((await cleo.next("error"))["reason"], await cleo.closed()) == ("removed", 1008)
    assert (await ben.next("chat_removed"))["ids"] == [1]
    await cleo.open(pair[1])
    assert (await cleo.ask("error", "hello", token=cleo.token))["reason"] == "removed"


async def test_a_deleted_room_tells_everyone_and_is_gone(pair):
    ana, ben = await start_game(pair[0], nodes=pair)
    assert (await ben.ask("error", "delete_room"))["reason"] == "not_owner"
    await do(ana, "delete_room")
    for client in (ana, ben):
        assert (await client.next("error"))["code"] == "room_not_found"
    assert (await pair[1].http.get(f"/api/rooms/{ana.code}")).status_code == 404


async def test_a_member_takes_their_name_out_of_every_round_even_the_one_in_play(pair):
    ana, ben = players = await start_game(pair[0], nodes=pair)
    await do(ana, "resign")
    for player in players:
        await player.until(lambda player=player: player.room["status"] == "finished")
        await player.ready()
    await ben.reach(3)
    await do(ben, "leave", erase=True)
    await do(ana, "resign")

    async def names():
        return [(await pair[0].record(ana.code, number))["names"] for number in (1, 2)]

    async def erased():
        return await names() == [["Ana", ""]] * 2

    await until(erased)
    history = await pair[1].http.get(f"/api/rooms/{ana.code}/history")
    assert (len(history.json()["rounds"]), "Ben" in history.text) == (2, False)


async def test_a_room_lasts_a_month_and_a_year_once_a_round_is_finished(nodes, redis):
    ana, _ = await start_game(nodes[0])

    async def days_left():
        return await redis.client.ttl(key_for(ana.code)) / 86_400

    month = await days_left()
    await do(ana, "resign")
    assert await days_left() - month == pytest.approx(336, abs=0.01)


async def test_a_crowd_of_watchers_costs_each_player_a_few_messages(server):
    ana, _ = await start_game(server)
    watchers = [await Client(ana.code).open(server) for _ in range(99)]
    before = len(ana.frames)
    for watcher in watchers:
        await watcher.send("hello")
    await ana.until(lambda: len(ana.room["watchers"]) == 99)
    assert len(ana.frames) - before < 50
    for watcher in watchers:
        await watcher.close()


async def test_idle_rooms_share_one_call_to_keep_their_presence(start_redis, start_server):
    redis = await start_redis()
    node = await start_server(store=redis.url)
    rooms = [await start_game(node) for _ in range(10)]
    # The script's arguments begin with the number of rooms that it is for.
    async with redis.client.monitor() as monitor:
        sizes = []
        while sizes.count(10) < 2:
            command = (await monitor.next_command())["command"]
            if match := re.search(r"return replies\S* (\d+) ", command.replace("\n", "")):
                sizes.append(int(match[1]))
    assert sizes[-2:] == [len(rooms)] * 2
