"""The client through pauses, offers, several tables and a game's own clock."""

from asyncio import create_task, gather

import pytest

from tests.games import YOURTURN_WITH_TEST_GAMES, Morris, Rush
from tests.sdk.tables import SPRINT, play, play_together, see
from tests.support.players import Client
from tests.support.server import Server
from tests.support.waiting import until
from yourturn.sdk import join, make_room
from yourturn_engine.games import GAMES


@pytest.fixture(scope="module")
async def server(tmp_path_factory):
    host = Server(
        tmp_path_factory.mktemp("sdk"), "--no-rate-limits", command=YOURTURN_WITH_TEST_GAMES
    )
    yield await host.start()
    await host.close()
    assert "Traceback" not in host.output, host.output


async def test_a_bot_waits_out_a_pause_that_came_while_it_thought(server, enter):
    owner = await enter(make_room, server.url, "snakes", seats=2, options=SPRINT)
    guest = await enter(join, owner.link)
    phone, tablet = [await enter(join, owner.private_link) for _ in range(2)]
    asked = []

    def bot(turn):
        asked.append(owner.room.paused)
        if len(asked) == 1:
            tablet.send("pause")
        return turn.legal[0]

    playing = gather(play(owner, bot), play(guest))
    await see(phone, lambda room: room.paused)
    await until(lambda: owner.room.paused or playing.done())
    phone.send("unpause")
    assert all(result.checked for result in await playing)
    assert set(asked) == {None}


async def test_a_bot_allows_a_take_back_and_plays_on_when_offered_a_draw(
    server, enter, monkeypatch
):
    monkeypatch.setitem(GAMES, "morris", Morris)
    made = await server.make_room("morris", seats=2)
    person = await Client(made["code"], made["token"]).connect(server)
    playing = create_task(play(await enter(join, made["url"])))
    await person.ready()
    await person.reach(1)
    await person.act()
    await person.reach(3)
    await person.send("offer", kind="take_back")
    await person.reach(4)
    assert person.state["view"]["grid"]["pieces"] == {}

    await person.until(lambda: person.room["offer"] is None)
    rooms = len(person.all("room"))
    await person.send("offer", kind="draw")
    await person.until(lambda: any(room["offer"] for room in person.all("room")[rooms:]))
    await person.until(lambda: person.room["offer"] is None)
    await person.send("resign")
    result = await playing
    assert (result.won, result.checked) == (True, True)
    assert [move.action["type"] for move in result.record.moves][2:] == ["take_back", "resign"]


async def test_bots_claim_in_a_game_where_only_the_clock_has_turns(server, enter, monkeypatch):
    monkeypatch.setitem(GAMES, "rush", Rush)
    owner = await enter(make_room, server.url, "rush", seats=2)
    results = await play_together([owner, await enter(join, owner.link)])
    assert all(result.checked for result in results)
    moves = results[0].record.moves
    houses = [move.seat for move in moves if move.action.get("prize") == "house"]
    assert houses
    assert [result.seat for result in results if result.won] == sorted(houses)
    assert {move.by for move in moves if move.seat is None} == {"clock"}


async def test_bots_play_at_two_tables_and_then_through_a_knockout(server, enter):
    owner = await enter(make_room, server.url, "snakes", options=SPRINT)
    players = [owner, *[await enter(join, owner.link, name) for name in ("B", "C", "D")]]
    owner.send("split", size=2)
    for numbers in ([1, 1, 2, 2], [3, 3, 4, 4]):
        results = await play_together(players)
        assert sorted(result.round for result in results) == numbers
        assert all(result.checked for result in results)

    owner.send("start_tournament", format="knockout", game="snakes", options=SPRINT, size=2)
    heats = await play_together(players)
    finalists = [player for player, heat in zip(players, heats, strict=True) if heat.won]
    final = await play_together(finalists)
    assert all(result.checked for result in (*heats, *final))
    room = await see(owner, lambda room: room.tournament and room.tournament.winner)
    assert room.tournament.winner == finalists[final[1].won].room.me
