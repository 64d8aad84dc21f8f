"""Bots, stand-ins and getting a seat back, over real sockets."""

import pytest

from tests.support.players import Client, seat_players, start_game, start_round
from yourturn_engine.games import GAMES
from yourturn_engine.records.record import Record
from yourturn_engine.records.replay import verify


async def play_own_turns(player):
    seat = player.room["you"]
    while True:
        await player.until(lambda: player.state["view"]["turn"] in (seat, None))
        if player.state["view"]["turn"] is None:
            return
        await player.act()


async def claim(server, code, seat):
    made = (await server.http.post(f"/api/rooms/{code}/claims", json={"seat": seat})).json()
    return made["id"], await Client(code, made["token"]).connect(server)


# A game on its own clock takes minutes, however quick its players are.
@pytest.mark.parametrize("game", [name for name, game in GAMES.items() if not game.live_only])
async def test_one_person_finishes_a_round_against_a_bot_and_its_record_holds(start_server, game):
    server = await start_server("--bot-pace", "0", "--no-rate-limits")
    made = await server.make_room(game)
    ana = await Client(made["code"], made["token"]).connect(server)
    for seat in range(1, max(2, GAMES[game].min_seats)):
        room = await ana.ask("room", "add_bot")
        assert room["seats"][seat].items() >= {"bot": True, "ready": True, "online": True}.items()
    await play_own_turns(*await start_round([ana]))
    verify(Record.model_validate(await server.record(ana.code)))


async def test_a_stand_in_plays_until_the_player_returns(server):
    ana, ben = await start_game(server)
    await ana.close()
    await ben.until(lambda: not ben.room["seats"][0]["online"])
    await ben.send("stand_in", seat=0)
    await ben.reach(2)
    await ana.connect(server)
    assert not ana.room["seats"][0]["stand_in"]
    await ben.act()
    await ana.reach(3)
    assert ana.state["legal"] == [{"type": "roll"}]


async def test_an_asker_sees_no_hand_until_approved_and_then_the_old_token_is_dead(server):
    ana, ben = await start_game(server, "uno")
    await ben.close()
    claim_id, asker = await claim(server, ana.code, 1)
    assert (asker.room["you"], asker.state["view"]["hand"]) == (None, [])
    await ana.until(lambda: ana.room["claims"] == [{"id": claim_id, "seat": 1}])
    await ana.until(lambda: not ana.room["seats"][1]["online"])

    await ana.send("answer_claim", id=claim_id, approve=True)
    await asker.until(lambda: asker.state["view"]["hand"])
    assert (asker.room["you"], asker.state["view"]) == (1, ben.state["view"])
    await ben.open(server)
    assert (await ben.ask("error", "hello", token=ben.token))["code"] == "bad_token"


async def test_a_declined_asker_is_told_so(server):
    ana, _ = await start_game(server)
    claim_id, asker = await claim(server, ana.code, 1)
    await ana.send("answer_claim", id=claim_id, approve=False)
    assert (await asker.next("error"))["reason"] == "claim_declined"
    assert await asker.closed() == 1008


async def test_a_freed_seat_dismisses_its_player_and_the_rest_close_up(server):
    ana, ben, cleo = await seat_players(server, seats=3)
    await ana.send("free_seat", seat=1)
    assert (await ben.next("error"))["reason"] == "seat_lost"
    await ana.send("configure", seats=2)
    await cleo.until(lambda: cleo.room["you"] == 1)
    await start_round([ana, cleo])
    assert [seat["name"] for seat in cleo.room["seats"]] == ["Ana", "Cleo"]
