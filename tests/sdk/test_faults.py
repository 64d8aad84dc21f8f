"""The client when servers die, networks fail, limits bite and dice are loaded."""

import json
import sqlite3
import sys
import threading
from asyncio import create_task, gather, to_thread
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from tests.sdk.tables import SPRINT, play, see
from tests.support.waiting import PATIENCE, free_port, until
from yourturn import limits
from yourturn.sdk import (
    BadLink,
    BotError,
    ClientError,
    Refused,
    UnfairRound,
    Unreachable,
    join,
    make_room,
)
from yourturn.sdk import pacing as client_pacing
from yourturn_engine.errors import refuse
from yourturn_engine.replies import ErrorMessage

ROUNDS = 200
KILLED_IN_ROUND = 40
RATE_REFUSALS = 'yourturn_refusals_total{code="rate_limited"}'


async def test_two_bots_play_200_rounds_under_the_rate_limits_through_a_kill(start_server, enter):
    server = await start_server()
    owner = await enter(make_room, server.url, "snakes", options=SPRINT)
    guest = await enter(join, owner.link)
    killed = threading.Event()
    sent_since_kill = [0, 0]

    def bot(turn):
        sent_since_kill[turn.seat] += killed.is_set()
        if turn.seat == 0 and owner.room.round == KILLED_IN_ROUND and not killed.is_set():
            server.kill()
            killed.set()
        return turn.legal[0]

    def play_all(player):
        return [player.play_round(bot, timeout=3 * PATIENCE) for _ in range(ROUNDS)]

    playing = gather(to_thread(play_all, owner), to_thread(play_all, guest))
    await until(lambda: killed.is_set() or playing.done(), 3 * PATIENCE)
    await server.start()
    ours, theirs = await playing

    assert [result.round for result in ours] == list(range(1, ROUNDS + 1))
    assert all(one.checked and other.checked for one, other in zip(ours, theirs, strict=True))
    assert [result.won for result in ours] == [not result.won for result in theirs]
    assert {move.by for result in ours for move in result.record.moves} == {"player"}
    wins = [sum(result.won for result in results) for results in (ours, theirs)]
    assert [member.wins for member in owner.room.members] == wins
    # With its `ready`s, each socket carried more than a burst, and was never told to slow down.
    assert min(sent_since_kill) + ROUNDS - KILLED_IN_ROUND > limits.MESSAGES.burst
    assert await server.metric(RATE_REFUSALS) == 0


def test_the_client_paces_itself_under_the_servers_limit(monkeypatch):
    slept = [0.0]
    clock = SimpleNamespace(
        monotonic=lambda: slept[-1], sleep=lambda seconds: slept.append(slept[-1] + seconds)
    )
    monkeypatch.setattr(client_pacing, "time", clock)
    monkeypatch.setattr(limits, "time", clock)
    pacer, server = client_pacing.Pacer(), limits.Limits(enforced=True)
    for _ in range(5000):
        pacer.wait()
        server.spend(limits.MESSAGES, "socket")
    assert 90 < slept[-1] < 100


async def test_a_command_whose_answer_was_lost_takes_effect_once(server, start_proxy, enter):
    owner = await enter(make_room, server.url, "snakes")
    proxy = await start_proxy(server.port)
    guest = await enter(join, f"127.0.0.1:{proxy.port}/r/{owner.room.code}")
    proxy.lose("down")
    saying = create_task(to_thread(guest.say, "Once"))
    await see(owner, lambda room: owner.chat)
    proxy.cut()
    await saying
    await to_thread(guest.say, "Twice")
    await to_thread(guest.leave)
    assert [line.text for line in guest.chat] == ["Once", "Twice"]


async def test_a_round_that_passed_during_an_outage_still_gives_its_result(
    server, start_proxy, enter
):
    owner = await enter(make_room, server.url, "snakes", seats=2, options=SPRINT)
    proxy = await start_proxy(server.port)
    guest = await enter(join, f"127.0.0.1:{proxy.port}/r/{owner.room.code}")
    playing = create_task(play(guest))
    await see(owner, lambda room: room.seats[1] and room.seats[1].ready)
    proxy.refusing = True
    proxy.cut()
    await play(owner, lambda turn: {"type": "resign"})
    proxy.refusing = False
    result = await playing
    assert (result.seat, result.won, result.checked) == (1, True, True)

    impatient = await enter(join, guest.private_link, patience=0.2)
    proxy.refusing = True
    proxy.cut()
    with pytest.raises(Unreachable, match=f"127.0.0.1:{proxy.port}"):
        await play(impatient)
    proxy.refusing = False


async def test_a_short_limit_is_waited_out_and_a_long_one_is_told(start_server, enter):
    tight = "limits.ROOMS = limits.Rate('room_rate', limit=1, per_seconds=3600, burst=1)"
    program = f"from yourturn import limits; {tight}; from yourturn import cli; cli.main()"
    server = await start_server(command=[sys.executable, "-c", program], fresh=True)
    owner = await enter(make_room, server.url, "snakes")
    with pytest.raises(Refused, match="room_rate"):
        make_room(server.url, "snakes")
    assert await server.metric(RATE_REFUSALS) == 1

    for number in range(limits.CHAT.burst + 1):
        owner.say(str(number))
    assert [line.text for line in owner.chat] == [str(number) for number in range(11, 61)]


async def test_a_round_holds_after_the_store_went_back_to_before_it(start_server, enter):
    server = await start_server()
    owner = await enter(make_room, server.url, "snakes", seats=2, options=SPRINT)
    guest = await enter(join, owner.link)
    with pytest.raises(TimeoutError, match="not over"):
        owner.play_round(timeout=0)
    backup = server.database.with_name("backup.sqlite3")
    with closing(sqlite3.connect(server.database)) as store:
        store.execute("VACUUM INTO ?", [str(backup)])
    guest.send("ready", entropy="1" * 32)
    with pytest.raises(BotError):
        await play(owner, lambda turn: None)
    owner.send("act", seq=1, action={"type": "roll"})

    server.kill()
    with pytest.raises(TimeoutError):
        owner.play_round(timeout=0.5)
    for file in server.database.parent.glob(f"{server.database.name}*"):
        file.unlink()
    backup.rename(server.database)
    await server.start()
    owner.wait_until(lambda room: room.round == 0, PATIENCE)
    guest.send("ready", entropy="2" * 32)
    result = await play(owner, lambda turn: {"type": "resign"})
    assert (result.checked, result.record.entropy[1]) == (True, "2" * 32)


async def test_what_no_retry_can_mend_is_told_at_once(server, enter):
    with pytest.raises(Refused, match="no such game"):
        make_room(server.url, "chess")
    with pytest.raises(Refused, match="name needs"):
        make_room(server.url, "snakes", " ")
    with pytest.raises(Refused, match="no room with that code"):
        join(f"{server.url}/r/AAAAAAAAA")
    with pytest.raises(BadLink, match="nothing at"):
        join(f"{server.url}/elsewhere/r/AAAAAAAAA")
    with pytest.raises(Unreachable, match="refused"):
        make_room(f"127.0.0.1:{free_port()}", "snakes", patience=0.2)

    owner = await enter(make_room, server.url, "snakes")
    with pytest.raises(Refused) as raised:
        owner.send("dance")
    assert raised.value.code == "bad_message"
    with pytest.raises(ClientError, match="larger"):
        owner.say("x" * 20_000)
    guest = await enter(join, owner.link)
    playing = create_task(play(guest))
    owner.send("delete_room")
    with pytest.raises(Refused) as raised:
        await playing
    assert raised.value.code == "room_not_found"


@contextmanager
def stand_in(*answers):
    """A room's link at an HTTP server that gives these (status, headers, body) in turn."""
    waiting = list(answers)

    class Scripted(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            status, headers, body = waiting.pop(0)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"127.0.0.1:{server.server_port}/r/AAAAAAAAA"
        finally:
            server.shutdown()


@pytest.mark.parametrize(("status", "complaint"), [(200, "not a Your Turn"), (301, "moved to")])
def test_another_kind_of_server_is_named_as_such(status, complaint):
    answer = (status, {"Location": "/new/"}, "Welcome")
    with stand_in(answer) as link, pytest.raises(BadLink, match=complaint):
        join(link)


def test_retries_back_off_and_honour_retry_after_until_they_cannot_help(monkeypatch):
    def refusal(status, reason, seconds, **details):
        error = ErrorMessage.of(refuse(reason, **details)).model_dump()
        return status, {"Retry-After": seconds}, error

    waits = []
    clock = SimpleNamespace(monotonic=lambda: 0, sleep=waits.append)
    monkeypatch.setattr(client_pacing, "time", clock)
    answers = [
        *[(502, {}, "Bad gateway")] * 3,
        refusal(429, "join_rate", "31", limit=120),
        refusal(503, "store_down", "5"),
        refusal(503, "room_damaged", "5"),
    ]
    with stand_in(*answers) as link, pytest.raises(Refused, match="room_damaged"):
        join(link)
    assert 0.05 <= waits[0] <= waits[1] <= waits[2] <= 0.4
    assert waits[3:] == [31, 5]


CHEATS = {
    "loads the dice": "the replay gives",
    "shows a decoy commitment": "commitment",
    "swaps the secret": "commitment",
    "replaces the entropy": "was replaced",
    "speaks for a bot": "bot's name",
    "adds entropy": "3 of 2 seats",
    "shows other luck": "shown otherwise",
    "ignores the chain": "was left out",
    "drops a link": "was left out",
}


async def test_every_cheat_of_a_server_is_caught(start_server, enter):
    command = [sys.executable, "-m", "tests.browser.fairness.cheating_server"]
    server = await start_server("--bot-pace", "0.01", command=command)

    async def play_against(cheat, **more):
        owner = await enter(make_room, server.url, "snakes", cheat, seats=2, options=SPRINT)
        owner.send("add_bot")
        return await play(owner, **more)

    assert (await play_against("is honest")).checked
    assert not (await play_against("loads the dice", check=False)).checked
    for cheat, complaint in CHEATS.items():
        with pytest.raises(UnfairRound, match=complaint):
            await play_against(cheat)
