"""What the first release's own server stored opens whole under today's, plays on and verifies.

Each scene sets a room up on the release. It yields the clients whose view must outlast the upgrade,
and then plays on under today's code. `test_formats.py` does the like from saved files.
"""

import asyncio

import pytest

from tests.release.saved import changes, seen_with
from tests.support.players import Client, play_move, play_to_end, start_game, start_round
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import verify


async def seat_host(server, game, **more):
    made = await server.make_room(game, **more)
    return await Client(made["code"], made["token"]).connect(server)


async def until_status(clients, status):
    for client in clients:
        await client.until(lambda client=client: client.room["status"] == status)


async def resign(client, *others):
    await client.send("resign")
    await until_status([client, *others], "finished")


async def take_turns(client, turns):
    """Moves that often, or until the round ends, and waits to be on turn again."""
    for turns_left in range(turns, -1, -1):
        await client.until(lambda: client.state["view"]["turn"] in (client.room["you"], None))
        if turns_left and client.state["legal"]:
            await client.act()


async def a_lobby_with_a_bot_and_chat(server):
    host = await seat_host(server, "ludo", seats=3)
    await host.send("add_bot")
    await host.ready()
    await host.ask("chat", "chat", text="कौन आ रहा है?")
    yield [host]
    guest = Client(host.code, (await server.join(host.code))["token"])
    await guest.connect(server)
    await guest.ready()
    await until_status([host, guest], "playing")
    assert (await guest.next("chat"))["text"] == "कौन आ रहा है?"
    await host.send("resign")
    await resign(guest, host)


def a_round_against_a_bot(game):
    async def scene(server):
        host = await seat_host(server, game)
        await host.send("add_bot")
        await start_round([host])
        await take_turns(host, 2)
        yield [host]
        await take_turns(host, 3)
        await resign(host)

    return scene


async def a_round_with_a_stand_in(server):
    host, guest = await start_game(server)
    await guest.close()
    await host.until(lambda: not host.room["seats"][1]["online"])
    await host.ask("room", "stand_in", seat=1)
    await take_turns(host, 1)
    yield [host]
    await take_turns(host, 2)
    await guest.connect(server)
    await guest.until(lambda: not guest.room["seats"][1]["stand_in"])
    await resign(guest, host)


async def a_claim_that_nobody_has_answered(server):
    host, guest = await start_game(server, "uno")
    await play_move([host, guest])
    await guest.close()
    claim = (await server.http.post(f"/api/rooms/{host.code}/claims", json={"seat": 1})).json()
    claimant = await Client(host.code, claim["token"]).connect(server)
    yield [host, claimant]
    await host.until(lambda: host.room["claims"])
    await host.send("answer_claim", id=claim["id"], approve=True)
    await claimant.until(lambda: claimant.room["you"] == 1 and claimant.state["view"]["hand"])
    assert claimant.state["view"]["hand"] == guest.state["view"]["hand"]
    await resign(claimant, host)


async def a_rematch_with_one_vote(server):
    host, guest = players = await start_game(server, "ludo", turn_seconds=3600)
    await play_move(players)
    await resign(guest, host)
    await guest.ask("room", "ready", entropy="5" * 32)
    await guest.ask("chat", "chat", text="مرة أخرى؟")
    yield players
    await host.ready()
    await until_status(players, "playing")
    await resign(guest, host)
    assert [seat["wins"] for seat in host.room["seats"]] == [2, 0]
    assert (await server.record(host.code, 2))["entropy"][1] == "5" * 32


def shed_cards(legal):
    return next((action for action in legal if action["type"] == "play"), legal[0])


def a_match(second_round_begun):
    async def scene(server):
        host, guest = players = await start_game(server, "uno", options={"match_points": 100_000})
        await play_to_end(players, shed_cards)
        points = host.state["view"]["points"]
        if second_round_begun:
            await start_round(players)
        yield players
        if not second_round_begun:
            await start_round(players)
        assert host.state["view"]["points"] == points
        await play_move(players)
        await resign(guest, host)
        points = host.state["view"]["points"]
        await start_round(players)
        assert host.state["view"]["points"] == points
        await resign(guest, host)

    return scene


SCENES = [
    a_lobby_with_a_bot_and_chat,
    *map(a_round_against_a_bot, ("snakes", "uno", "ludo")),
    a_round_with_a_stand_in,
    a_claim_that_nobody_has_answered,
    a_rematch_with_one_vote,
    a_match(second_round_begun=False),
    a_match(second_round_begun=True),
]


async def seen_by(server, clients):
    """Reconnects the clients. Gives what they and a watcher are told, and the finished records."""
    # A claim is shown only while its maker is connected.
    for client in clients:
        await client.close()
        await client.connect(server)
    tokens = [None, *(client.token for client in clients)]
    return [await seen_with(server, clients[0].code, token) for token in tokens]


@pytest.mark.parametrize("store", ["sqlite", "redis"])
async def test_what_the_release_stored_opens_whole_plays_on_and_verifies(
    store, start_release, start_redis
):
    url = (await start_redis()).url if store == "redis" else None
    server = await start_release("--bot-pace", "0", store=url)
    scenes = [scene(server) for scene in SCENES]
    rooms = await asyncio.gather(*map(anext, scenes))
    before = [await seen_by(server, clients) for clients in rooms]

    await server.upgrade()
    for clients, seen in zip(rooms, before, strict=True):
        changed = list(changes(seen, await seen_by(server, clients)))
        assert not changed, "\n".join(changed)
    await asyncio.gather(*(anext(scene, None) for scene in scenes))

    # What today's code made of those rooms must last as well.
    after = [await seen_by(server, clients) for clients in rooms]
    await server.restart()
    for clients, seen in zip(rooms, after, strict=True):
        assert await seen_by(server, clients) == seen
        assert seen[0]["records"]
        for record in seen[0]["records"]:
            verify(Record.model_validate(record))
