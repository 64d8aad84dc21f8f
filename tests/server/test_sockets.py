import asyncio
import contextlib
import json
import socket
import sys

import pytest
import websockets
from websockets.frames import Frame, Opcode

from tests.support.players import Client, play_move, play_to_end, seat_players, start_game
from tests.support.transports import (
    on_each_transport,
    server_on_each_transport,
    under_the_command,
    with_picows,
    yourturn_on,
)
from yourturn.sockets.frames import WHOLE_TEXT, frame_header

ROLL = {"type": "roll"}
# Where `tcpi_data_segs_in` is in Linux's `struct tcp_info`.
DATA_SEGMENTS_IN = 152

server = server_on_each_transport()


def kinds(frames):
    return [frame.get("status", frame["type"]) for frame in frames]


async def test_room_comes_before_a_rounds_first_state_and_after_its_last(server):
    ana, _ = players = await start_game(server)
    assert kinds(ana.frames[-2:]) == ["playing", "state"]
    await play_to_end(players)
    assert kinds(ana.frames[-2:]) == ["state", "finished"]


async def test_rejoining_gives_the_room_the_state_and_the_chat(server):
    ana, ben = players = await start_game(server)
    await play_move(players)
    await ben.ask("chat", "chat", text="<b>مرحبا</b>")
    await ben.close()
    await ana.until(lambda: not ana.room["seats"][1]["online"])

    back = await Client(ben.code.lower(), ben.token).connect(server)
    line = await back.next("chat")
    assert kinds(back.frames) == ["playing", "state", "chat"]
    assert (back.room["you"], back.state) == (1, ben.state)
    assert (line["seat"], line["text"]) == (1, "<b>مرحبا</b>")
    await ana.until(lambda: ana.room["seats"][1]["online"])
    assert ana.state["seq"] == 2


async def test_a_seat_is_online_while_any_of_its_sockets_is(server):
    ana, ben = await start_game(server)
    twin = await Client(ana.code, ana.token).connect(server)
    await twin.act()
    await ana.reach(2)
    await twin.close()
    await ben.reach(2)
    await ben.act()
    assert ben.room["seats"][0]["online"]


async def test_a_watcher_sees_the_game_is_seen_and_cannot_play(server):
    ana, _ = await start_game(server)
    watcher = await Client(ana.code).connect(server, name="Gran")
    assert (watcher.room["you"], watcher.state["legal"]) == (None, [])
    assert (await watcher.ask("error", "act", seq=1, action=ROLL))["code"] == "not_a_player"
    await ana.until(lambda: ana.room["watchers"] == ["Gran"])


async def test_a_resent_move_is_stale_and_is_answered_with_the_current_state(server):
    ana, _ = await start_game(server)
    await ana.act()
    assert (await ana.ask("error", "act", seq=1, action=ROLL))["code"] == "stale"
    assert (await ana.next("state"))["seq"] == 2


@pytest.mark.parametrize(
    ("frame", "code", "words"),
    [
        ("{not json", "bad_message", "JSON"),
        ("[]", "bad_message", "object"),
        (b'{"type":"ping"}', "bad_message", "binary"),
        ("[" * 4000 + "]" * 4000, "bad_message", "nested"),
        ({"type": "dance"}, "bad_message", "dance"),
        ({"type": "hello"}, "bad_message", "hello"),
        ({"type": "act", "action": ROLL}, "bad_message", "seq"),
        ({"type": "act", "seq": True, "action": ROLL}, "bad_message", "seq"),
        ({"type": "act", "seq": 1, "action": {"type": "roll", "die": 6}}, "bad_message", "die"),
        ({"type": "ready", "entropy": "xyz"}, "bad_message", "entropy"),
        ({"type": "chat", "text": "x" * 501}, "bad_message", "500"),
        ({"type": "act", "seq": 1, "action": ROLL}, "illegal_action", "not your turn"),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_a_bad_frame_gets_a_clear_error_and_changes_nothing(server, frame, code, words):
    _, ben = players = await start_game(server)
    await ben.socket.send(json.dumps(frame) if isinstance(frame, dict) else frame)
    error = await ben.next("error")
    assert error["code"] == code
    assert words in error["message"]
    await play_move(players)
    assert ben.state["seq"] == 2


@pytest.mark.parametrize(
    ("message", "ref"),
    [
        ({"type": "dance", "ref": "é1"}, "é1"),
        ({"type": "chat", "text": "", "ref": "r" * 64}, "r" * 64),
        ({"type": "chat", "text": [[[[[[[[[]]]]]]]]], "ref": "deep"}, "deep"),
        ({"type": "hello", "ref": "again"}, "again"),
        ({"type": "act", "seq": 1, "action": ROLL, "ref": "early"}, "early"),
        ({"type": "resume", "ref": "r" * 65}, None),
        ({"type": "resume", "ref": 7}, None),
        ({"type": "dance"}, None),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_a_refusal_carries_the_ref_of_its_message(server, message, ref):
    _, ben = await start_game(server)
    for client in (ben, await Client(ben.code).open(server)):
        if client is ben or message["type"] != "hello":
            await client.socket.send(json.dumps(message))
            assert (await client.next("error")).get("ref") == ref


async def test_a_refusal_for_going_too_fast_carries_the_ref(start_server):
    tight = "limits.MESSAGES = limits.MESSAGES._replace(per_seconds=10**6, burst=3)"
    # Set before the command is imported, since the connection takes the limit by name.
    program = f"from yourturn import limits; {tight}; from yourturn.cli import main; main()"
    server = await start_server(command=[sys.executable, "-c", program], fresh=True)
    ana, _ = await seat_players(server)
    for _ in range(2):
        await ana.ask("pong", "ping")
    error = await ana.ask("error", "resume", ref="hasty")
    assert (error["reason"], error["ref"]) == ("message_rate", "hasty")


async def test_what_was_sent_just_before_a_close_still_counts(server):
    ana, ben = await seat_players(server)
    for line in "abc":
        await ana.send("chat", text=line)
    await ana.close()
    await ben.until(lambda: [line["text"] for line in ben.all("chat")] == list("abc"))


async def test_brackets_in_a_chat_line_are_not_nesting(server):
    ana, _ = await seat_players(server)
    text = '\\"' + "[{" * 100
    assert (await ana.ask("chat", "chat", text=text))["text"] == text


@pytest.mark.parametrize("pieces", [1, 4])
async def test_a_message_past_16_kib_closes_with_1009(server, pieces):
    ana, _ = await seat_players(server)

    async def send_ping_of(size):
        text = '{"type":"ping"}'.ljust(size)
        step = -(-size // pieces)
        parts = [text[start : start + step] for start in range(0, size, step)]
        await ana.socket.send(parts if pieces > 1 else text)

    await send_ping_of(16 * 1024)
    await ana.next("pong")
    with contextlib.suppress(websockets.ConnectionClosed):
        await send_ping_of(16 * 1024 + 1)
    assert await ana.closed() == 1009


async def test_a_wrong_token_or_room_closes_with_1008(server):
    made = await server.make_room()
    for code, token, expected in [
        (made["code"], "wrong", "bad_token"),
        ("AAAAAAAAA", made["token"], "room_not_found"),
        ("x", None, "room_not_found"),
    ]:
        client = await Client(code).open(server)
        assert (await client.ask("error", "hello", token=token))["code"] == expected
        assert (await client.closed(), len(client.frames)) == (1008, 1)


async def test_nothing_is_played_before_hello(server):
    ana, _ = await start_game(server)
    early = await Client(ana.code).open(server)
    assert (await early.ask("error", "act", seq=1, action=ROLL))["code"] == "bad_message"
    assert (await early.ask("state", "hello", token=ana.token))["seq"] == 1


async def test_the_server_answers_protocol_pings_and_echoes_a_close(server):
    ana, _ = await seat_players(server)
    await (await ana.socket.ping())
    await ana.close()
    assert ana.socket.close_code == 1000


async def test_a_socket_to_any_other_address_is_refused(server):
    with pytest.raises(websockets.InvalidStatus, match="403"):
        await websockets.connect(f"ws://127.0.0.1:{server.port}/api/games", proxy=None)


@pytest.mark.parametrize(
    "headers",
    [
        b"Connection: keep-alive, Upgrade\r\nUpgrade: websocket",
        b"connection: UPGRADE\r\nupgrade: WebSocket",
        b"Connection: Upgrade\r\nUpgrade: websocket\r\nCookie: " + b"a" * 40_000,
    ],
    ids=["Firefox's", "another letter case", "many cookies"],
)
@with_picows
async def test_any_browsers_handshake_is_accepted(server, headers):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(
        b"GET /ws/AAAAAAAAA HTTP/1.1\r\nHost: play.test\r\n%b\r\nSec-WebSocket-Version: 13\r\n"
        b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n" % headers
    )
    answer = await reader.readuntil(b"\r\n\r\n")
    writer.close()
    assert answer.startswith(b"HTTP/1.1 101 ")
    assert b"s3pPLMBiTxaQ9kYGzzhZRbK+xOo=" in answer


@pytest.mark.parametrize(
    "flood",
    [b"\x8a\x80\0\0\0\0" * 10_001, b"\x01\x80\0\0\0\0" + b"\x00\x80\0\0\0\0" * 10_001],
    ids=["pongs", "empty pieces"],
)
@with_picows
async def test_a_flood_of_frames_that_are_no_messages_is_closed(server, flood):
    ana, ben = await seat_players(server)
    await ben.until(lambda: ben.room["seats"][0]["online"])
    ana.socket.transport.write(flood)
    await ana.closed()
    await ben.until(lambda: not ben.room["seats"][0]["online"])


@pytest.mark.parametrize(
    "frames",
    [
        b"\x80\x80\0\0\0\0",  # the end of a message that never began
        b"\x01\x80\0\0\0\0\x81\x80\0\0\0\0",  # a new message inside another
        b"\x81\x00",  # no mask
        b"\xc1\x80\0\0\0\0",  # compressed
    ],
)
@under_the_command
async def test_frames_that_break_the_protocol_close_with_1002(server, frames):
    ana, _ = await seat_players(server)
    ana.socket.transport.write(frames)
    assert await ana.closed() == 1002


@with_picows
async def test_a_moves_state_and_its_ok_share_one_write(server):
    ana, ben = await start_game(server)
    await ben.close()
    await ana.until(lambda: not ana.room["seats"][1]["online"])

    def segments_received():
        raw = ana.socket.transport.get_extra_info("socket")
        info = raw.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, DATA_SEGMENTS_IN + 4)
        return int.from_bytes(info[DATA_SEGMENTS_IN:], sys.byteorder)

    before = segments_received()
    await ana.ask("ok", "act", seq=1, action=ROLL, ref="move")
    assert kinds(ana.frames[-2:]) == ["state", "ok"]
    assert segments_received() == before + 1


async def test_a_burst_of_messages_is_answered_whole_and_in_order(server):
    ana, _ = await seat_players(server)
    lines = [str(number) for number in range(200)]
    for line in lines:
        await ana.send("chat", text=line)
    await ana.ask("pong", "ping")
    assert [line["text"] for line in ana.all("chat")] == lines


@on_each_transport
async def test_a_silent_client_is_pinged_and_dropped_only_if_it_does_not_answer(
    start_server, start_proxy, transport
):
    server = await start_server(
        command=yourturn_on(
            transport, "from yourturn.sockets import liveness; liveness.BEAT_SECONDS = 0.3"
        )
    )
    proxy = await start_proxy(server.port)
    ana, _ = await seat_players(server, nodes=[server, proxy])
    await ana.until(lambda: ana.room["seats"][1]["online"])
    proxy.lose()
    await ana.until(lambda: not ana.room["seats"][1]["online"])
    await ana.ask("pong", "ping")


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_frames_header_is_what_the_websockets_library_writes(size):
    payload = b"a" * size
    assert frame_header(WHOLE_TEXT, size) + payload == Frame(Opcode.TEXT, payload).serialize(
        mask=False
    )
