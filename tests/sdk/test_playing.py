"""The client in rooms of every kind, on real servers."""

import subprocess
import sys
from asyncio import create_task, gather

import pytest

from tests.games import YOURTURN_WITH_TEST_GAMES
from tests.sdk.tables import SPRINT, play, play_together, see
from yourturn.sdk import BotError, ClientError, Refused, builtin_bot, join, make_room, random_bot
from yourturn.sdk import player as player_module
from yourturn_engine.games.uno.models import UnoView


def test_importing_the_client_does_not_import_the_server():
    program = "import sys, yourturn.sdk, yourturn.sdk.arena; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    ours = {name.split(".")[1] for name in modules if name.startswith("yourturn.")}
    assert ours == {"sdk", "game_packages"}
    assert not {"fastapi", "starlette", "uvicorn", "redis", "sqlite3", "picows"} & set(modules)


async def test_partners_win_together_through_races_and_stale_moves(server, enter):
    options = {"teams": True, "jump_in": True, "stacking": True, "challenge": True}
    owner = await enter(make_room, server.url, " UNO ", seats=4, options=options)
    players = [owner, *[await enter(join, f" {owner.link.lower()}\n") for _ in range(3)]]
    turns = []

    def bot(turn):
        turns.append(turn)
        return builtin_bot(turn)

    results = await play_together(players, bot)
    assert [result.seat for result in results] == [0, 1, 2, 3]
    assert [result.won for result in results] in ([True, False] * 2, [False, True] * 2)
    assert all(result.checked and result.place == 2 - result.won for result in results)
    assert all(type(turn.view) is UnoView and turn.rules.options.teams for turn in turns)
    assert all(turn.must_act == (turn.view.turn == turn.seat) for turn in turns)
    assert {move.by for move in results[0].record.moves} == {"player"}


async def test_a_host_under_open_seating_waits_for_enough_players_and_starts(server, enter):
    owner = await enter(make_room, server.url, "snakes", options=SPRINT)
    early = await enter(join, owner.link, "Early")
    playing = gather(play(owner, min_players=3), play(early))
    late = await enter(join, owner.link, "Late")
    await see(late, lambda room: room.waiting_for == [room.me])
    results = [await play(late), *await playing]
    assert all(result.record.names == ["Bot", "Early", "Late"] for result in results)


async def test_a_host_starts_without_someone_who_stays_away(server, enter, monkeypatch):
    monkeypatch.setattr(player_module, "ABSENCE_SECONDS", 0)
    owner = await enter(make_room, server.url, "snakes", options=SPRINT)
    (await enter(join, owner.link, "Gone", stay=True)).close()
    results = await play_together([owner, await enter(join, owner.link, "Here")])
    assert results[0].record.names == ["Bot", "Here"]


async def test_someone_in_the_queue_plays_once_another_sits_out(server, enter):
    owner = await enter(make_room, server.url, "snakes", seats=2, options=SPRINT)
    tired, waiting = await enter(join, owner.link, "Tired"), await enter(join, owner.link, "Next")
    assert (waiting.room.you, waiting.room.members[2].queue) == (None, 1)
    queueing = create_task(play(waiting))
    first, _ = await play_together([owner, tired])
    tired.sit_out()
    second = await play(owner)
    assert (first.record.names, second.record.names) == (["Bot", "Tired"], ["Bot", "Next"])
    assert ((await queueing).round, (await queueing).checked) == (2, True)

    waiting.close()
    third, _ = await play_together([owner, tired])
    assert third.record.names == ["Bot", "Tired"]


async def test_a_bot_that_sits_out_mid_round_leaves_the_rest_to_the_server(server, enter):
    owner = await enter(make_room, server.url, "snakes", seats=2, options=SPRINT)
    guest = await enter(join, owner.link)
    _, result = await gather(play(owner), play(guest, lambda turn: guest.sit_out()))
    assert {move.by for move in result.record.moves if move.seat == result.seat} == {"bot"}


async def test_the_door_is_knocked_on_and_answered(server, enter):
    owner = await enter(make_room, server.url, "snakes", seats=2, options=SPRINT)
    owner.send("set_door", door="knock")

    async def knock(approve):
        knocking = create_task(enter(join, owner.link, "Guest"))
        room = await see(owner, lambda room: room.knocks)
        owner.send("answer_knock", id=room.knocks[0].id, approve=approve)
        return await knocking

    with pytest.raises(Refused, match="not let in"):
        await knock(approve=False)
    guest = await knock(approve=True)
    assert all(result.checked for result in await play_together([owner, guest]))

    with pytest.raises(TimeoutError, match="door"):
        join(owner.link, timeout=0.05)
    owner.send("set_door", door="closed")
    with pytest.raises(Refused, match="room_locked"):
        join(owner.link)
    owner.send("remove", member=guest.room.me)
    with pytest.raises(Refused, match="removed"):
        await play(guest)


async def test_a_guest_leaves_on_closing_unless_it_stays_and_returns_by_private_link(server, enter):
    owner = await enter(make_room, server.url, "snakes")
    with join(owner.link, "Brief") as brief, join(owner.link, "Regular", stay=True) as regular:
        regular.say("Back soon")
    await see(owner, lambda room: [one.name for one in room.members] == ["Bot", "Regular"])
    with join(regular.private_link) as again:
        assert (again.room.me, again.chat[0].text) == (regular.room.me, "Back soon")
    with pytest.raises(Refused) as raised:
        join(brief.private_link)
    assert raised.value.code == "bad_token"
    with pytest.raises(ClientError, match="closed"):
        again.say("Hello?")


async def test_a_round_carries_on_after_a_bots_mistake_and_it_may_resign(server, enter):
    owner = await enter(make_room, server.url, "ludo", seats=2)
    owner.send("add_bot")
    with pytest.raises(BotError, match=r"chose \{'type': 'fly'\}"):
        await play(owner, lambda turn: {"type": "fly"})
    with pytest.raises(BotError, match="had to act"):
        await play(owner, lambda turn: None)
    with pytest.raises(ZeroDivisionError):
        await play(owner, lambda turn: 1 / 0)
    result = await play(owner, lambda turn: {"type": "resign"})
    assert (result.round, result.place, result.winners, result.checked) == (1, 2, [1], True)


async def test_a_round_that_is_ended_early_has_no_places(server, enter):
    owner = await enter(make_room, server.url, "snakes", seats=2)
    owner.send("add_bot")
    result = await play(owner, lambda turn: owner.send("end_round") or turn.legal[0])
    assert (result.place, result.won, result.checked) == (None, False, True)


async def test_a_bot_pauses_before_each_move_and_still_hears_the_room(server, enter):
    owner = await enter(make_room, server.url, "snakes", seats=2)
    guest = await enter(join, owner.link)
    asked = []
    playing = create_task(play(owner, asked.append, pause=3600))
    await see(guest, lambda room: room.seats[0].ready)
    guest.send("ready", entropy="1" * 32)
    guest.send("resign")
    assert ((await playing).won, asked) == (True, [])


async def test_the_bot_follows_a_change_of_game(server, enter):
    owner = await enter(make_room, server.url, "uno", seats=2)
    guest = await enter(join, owner.link)
    playing = create_task(play(guest))
    await see(owner, lambda room: room.seats[1] and room.seats[1].ready)
    owner.send("configure", game="snakes", options=SPRINT)
    await play(owner)
    assert ((await playing).record.game, (await playing).checked) == ("snakes", True)


async def test_draws_and_simultaneous_moves_in_games_that_are_not_installed_here(
    start_server, enter
):
    server = await start_server(command=YOURTURN_WITH_TEST_GAMES)
    owner = await enter(make_room, server.url, "showdown", seats=3, options={"bouts": 2})
    players = [owner, await enter(join, owner.link), await enter(join, owner.link)]
    asked = []

    def pick(numbers):
        def bot(turn):
            asked.append((turn.must_act, turn.view.pick, turn.rules))
            return next(action for action in turn.legal if action.number == numbers[turn.seat])

        return bot

    drawn = await play_together(players, pick([2, 2, 2]))
    assert [(one.winners, one.place, one.checked) for one in drawn] == [([], 1, False)] * 3
    assert asked == [(True, None, None)] * 6
    won = await play_together(players, pick([3, 1, 3]))
    assert [result.won for result in won] == [False, True, False]
    assert {result.round for result in await play_together(players, random_bot)} == {3}
