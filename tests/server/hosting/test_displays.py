"""Displays over real sockets: what they are sent, what they may do, and how they get in."""

import asyncio
import json

import pytest

from tests.support.players import Client, play_move, seat_players, start_game
from yourturn_engine.rooms.door import MOST_WAITING

ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")


async def short_code(server, player):
    headers = {"Authorization": f"Bearer {player.token}"}
    response = await server.http.post(f"/api/rooms/{player.code}/short-codes", headers=headers)
    assert response.status_code == 201, response.text
    return response.json()["digits"]


async def type_in(server, digits, **options):
    return await server.http.post("/api/displays", json={"digits": digits}, **options)


async def connect(server, response):
    assert response.status_code == 201, response.text
    made = response.json()
    display = await Client(made["code"], made["token"]).connect(server)
    display.id = made["id"]
    return display


async def open_display(server, player):
    return await connect(server, await type_in(server, await short_code(server, player)))


async def do(player, kind, /, **fields):
    await player.ask("ok", kind, ref=f"{kind}-{len(player.frames)}", **fields)


async def heard_everything(*clients):
    for client in clients:
        await client.ask("pong", "ping")


async def test_a_display_is_sent_what_a_watcher_is_and_never_a_hand(server):
    players = await start_game(server, "uno", seats=3)
    display = await open_display(server, players[0])
    watcher = await Client(display.code).connect(server)
    for _ in range(12):
        if players[0].state["view"]["turn"] is not None:
            await play_move(players)
    await heard_everything(display, watcher)

    assert len(display.all("state")) > 5
    assert display.all("state") == watcher.all("state")
    assert all(state["view"]["hand"] for state in players[0].all("state")[:3])
    assert not any(state["view"]["hand"] or state["legal"] for state in display.all("state"))


async def test_a_display_is_no_person(server):
    ana, ben = await seat_players(server)
    display = await open_display(server, ana)
    await ana.until(lambda: ana.room["displays"])

    assert ana.room["displays"] == [{"id": display.id, "online": True, "waiting": False}]
    assert [member["name"] for member in ana.room["members"]] == ["Ana", "Ben"]
    assert ana.room["watchers"] == []
    assert (display.room["me"], display.room["you"], display.room["may"]) == (None, None, [])
    assert display.room["displays"] == []
    commands = {
        "chat": {"text": "hi"},
        "sit": {},
        "act": {"seq": 1, "action": {"type": "roll"}},
        "answer_display": {"id": display.id, "approve": True},
        "set_display_chat": {"on": True},
    }
    for kind, fields in commands.items():
        assert (await display.ask("error", kind, **fields))["code"] == "not_a_player"
    refused = await ben.ask("error", "answer_display", id=display.id, approve=False)
    assert refused["reason"] == "not_cohost"


async def test_bots_stop_when_only_a_display_is_left(server):
    made = await server.make_room("ludo", seats=4)
    ana = await Client(made["code"], made["token"]).connect(server)
    display = await open_display(server, ana)
    for _ in range(3):
        await do(ana, "add_bot")
    await ana.ready()
    await ana.reach(1)
    await do(ana, "sit_out")
    await display.reach(5)
    await ana.close()
    await display.until(lambda: not display.room["members"][0]["online"])
    await heard_everything(display)
    stopped_at = display.state["seq"]

    # The same bots in a room with a member in it are the clock.
    other = await server.make_room("ludo")
    ben = await Client(other["code"], other["token"]).connect(server)
    await do(ben, "add_bot")
    await ben.ready()
    await ben.reach(1)
    await do(ben, "sit_out")
    await ben.reach(20)
    await heard_everything(display)
    # One move may have been on its way to the store.
    assert display.state["seq"] <= stopped_at + 1
    assert display.room["status"] == "playing"
    await ben.close()


async def test_chat_reaches_a_display_only_while_the_owner_allows_it(server):
    ana, ben = await seat_players(server)
    await do(ana, "chat", text="before")
    display = await open_display(server, ana)
    await do(ana, "chat", text="while off")
    await do(ana, "set_role", member=ben.room["me"], role="cohost")
    assert (await ben.ask("error", "set_display_chat", on=True))["reason"] == "not_owner"
    await heard_everything(display)
    assert display.all("chat") == []

    await do(ana, "set_display_chat", on=True)
    await do(ana, "chat", text="while on")
    await do(ana, "set_display_chat", on=False)
    await do(ana, "chat", text="off again")
    await display.close()
    await display.connect(server)
    await heard_everything(display)
    assert [line["text"] for line in display.all("chat")] == ["before", "while off", "while on"]


@pytest.mark.parametrize("door", ["knock", "closed"])
async def test_a_short_code_opens_no_shut_door(server, door):
    ana, ben = await start_game(server, "uno")
    await do(ana, "set_door", door=door)
    await do(ana, "chat", text="private")
    assert (await server.http.post(f"/api/rooms/{ana.code}/short-codes")).status_code == 403
    display = await open_display(server, ben)
    await ana.until(lambda: ana.room["displays"])
    await do(ana, "set_display_chat", on=True)
    await play_move([ana, ben])
    await heard_everything(display)
    assert ana.room["displays"] == [{"id": display.id, "online": True, "waiting": True}]
    assert {frame["type"] for frame in display.frames} == {"room", "pong"}
    assert all(room["outside"] for room in display.all("room"))
    assert "Ana" not in json.dumps(display.frames)

    await do(ana, "answer_display", id=display.id, approve=True)
    await display.reach(ana.state["seq"])
    assert not display.room["outside"]
    assert not display.state["view"]["hand"]
    # Its token opens the socket alone, so it can neither read records nor invite other displays.
    headers = {"Authorization": f"Bearer {display.token}"}
    for method, path in (("GET", "history"), ("GET", "rounds/1"), ("POST", "short-codes")):
        answer = await server.http.request(method, f"/api/rooms/{ana.code}/{path}", headers=headers)
        assert answer.status_code == 403

    await do(ana, "answer_display", id=display.id, approve=False)
    assert await display.closed() == 1008
    assert display.frames[-1]["reason"] == "display_dismissed"
    await display.open(server)
    again = await display.ask("error", "hello", token=display.token)
    assert again["reason"] == "display_dismissed"


async def test_shutting_the_door_puts_out_a_display_that_nobody_let_in(server):
    ana, _ = await seat_players(server)
    by_link = f"/api/rooms/{ana.code}/displays"
    display = await connect(server, await server.http.post(by_link))
    await do(ana, "set_door", door="closed")
    await display.until(lambda: display.room["outside"])
    assert (await server.http.post(by_link)).json()["code"] == "room_locked"


async def test_strangers_displays_never_push_out_one_that_was_let_in(server):
    ana, _ = await seat_players(server)
    await do(ana, "set_door", door="knock")
    ours = await open_display(server, ana)
    await do(ana, "answer_display", id=ours.id, approve=True)
    await ours.close()
    by_link = f"/api/rooms/{ana.code}/displays"
    for _ in range(3):
        await server.http.post(by_link)
    crowd = [await connect(server, await server.http.post(by_link)) for _ in range(MOST_WAITING)]
    assert len({display.id for display in (ours, *crowd)}) == MOST_WAITING + 1
    assert (await server.http.post(by_link)).json()["reason"] == "display_count"
    await ours.connect(server)
    assert not ours.room["outside"]


async def test_a_code_from_one_node_opens_a_display_on_another(nodes):
    ana, _ = await seat_players(nodes[0])
    await do(ana, "set_door", door="knock")
    digits = await short_code(nodes[0], ana)
    typed = f" {digits[:3]} {digits[3:]}".translate(ARABIC_DIGITS)
    display = await connect(nodes[1], await type_in(nodes[1], typed))
    await ana.until(lambda: ana.room["displays"])
    await do(ana, "answer_display", id=display.id, approve=True)
    await display.until(lambda: not display.room["outside"])
    assert ana.room["watchers"] == []


async def test_guessing_is_limited_for_each_address_and_for_all_together(start_server):
    server = await start_server()
    ana, _ = await seat_players(server)
    right = await short_code(server, ana)
    wrong = f"{(int(right) + 1) % 10**6:06}"

    def sent_by(number):
        return {"headers": {"X-Forwarded-For": f"192.0.2.{number}"}}

    async def guess(number, times):
        tries = (type_in(server, wrong, **sent_by(number)) for _ in range(times))
        return [answer.status_code for answer in await asyncio.gather(*tries)]

    for _ in range(12):
        assert (await type_in(server, right, **sent_by(1))).status_code == 201
    assert sorted(await guess(1, 15)) == [404] * 10 + [429] * 5
    assert (await type_in(server, right, **sent_by(1))).json()["reason"] == "short_code_guesses"
    assert (await type_in(server, right, **sent_by(2))).status_code == 201

    answers = [status for number in range(3, 30) for status in await guess(number, 10)]
    assert 429 in answers
