"""Handshakes and frames, byte by byte, against RFC 6455."""

import asyncio
import json
import struct

import pytest

from tests.support.transports import server_on_each_transport
from tests.support.waiting import PATIENCE

server = server_on_each_transport(["picows"])

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0x0, 0x1, 0x2, 0x8, 0x9, 0xA
FIN, RSV1, RSV2, RSV3 = 0x80, 0x40, 0x20, 0x10
KEY = "dGhlIHNhbXBsZSBub25jZQ=="
HEADERS = {
    "Host": "play.test",
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": KEY,
}
JSON_PING = b'{"type":"ping"}'
JSON_PONG = (TEXT, b'{"type":"pong"}')


def request(first_line="GET /ws/AAAAAAAAA HTTP/1.1", changes=()):
    fields = [f"{name}: {value}" for name, value in (HEADERS | dict(changes)).items() if value]
    return "\r\n".join([first_line, *fields, "", ""]).encode()


def frame(opcode, payload=b"", flags=FIN):
    """Under a mask of zeros."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
    return bytes([flags | opcode]) + length + bytes(4) + payload


def close(code, reason=b""):
    return frame(CLOSE, struct.pack("!H", code) + reason)


async def exchange(server, opening, frames=b""):
    """Sends `frames` once the opening is answered. Gives the answer's head, and all after it."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    try:
        async with asyncio.timeout(PATIENCE):
            writer.write(opening)
            head = await reader.readuntil(b"\r\n\r\n")
            writer.write(frames)
            return head.decode().lower(), await reader.read()
    finally:
        writer.close()


def parse(data):
    """The server's frames as (opcode, payload), with a close frame's code for its payload."""
    frames = []
    while data:
        opcode, size, start = data[0] & 0xF, data[1], 2
        if size == 126:
            size, start = int.from_bytes(data[2:4]), 4
        payload, data = data[start : start + size], data[start + size :]
        frames.append((opcode, int.from_bytes(payload[:2]) if opcode == CLOSE else payload))
    return frames


async def answers_to(server, frames):
    """Every frame that the server sends before it hangs up."""
    _, data = await exchange(server, request(), frames)
    return parse(data)


async def first_answers(server, opening, frames, count):
    """The first frames that the server sends, on a socket that it keeps open."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    answers = []
    async with asyncio.timeout(PATIENCE):
        writer.write(opening)
        assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 101 ")
        writer.write(frames)
        while len(answers) < count:
            head = await reader.readexactly(2)
            answers += parse(head + await reader.readexactly(head[1]))
    writer.close()
    return answers


@pytest.mark.parametrize(
    ("opening", "status", "header", "words"),
    [
        (request("POST /ws/AAAAAAAAA HTTP/1.1"), 405, "allow: get", "GET"),
        (request("DELETE /ws/AAAAAAAAA HTTP/1.1"), 405, "allow: get", "GET"),
        (request("GET /ws/AAAAAAAAA HTTP/1.0"), 400, "", "HTTP/1.1"),
        (request(changes={"Host": None}), 400, "", "Host"),
        (request(changes={"Sec-WebSocket-Version": "8"}), 426, "sec-websocket-version: 13", "13"),
        (request(changes={"Sec-WebSocket-Version": None}), 426, "sec-websocket-version: 13", "13"),
        (request(changes={"Sec-WebSocket-Key": None}), 400, "", "Key"),
        (request(changes={"Sec-WebSocket-Key": "c2hvcnQ="}), 400, "", "Key"),
        (request(changes={"Sec-WebSocket-Key": "*" * 22 + "=="}), 400, "", "Key"),
        (request(changes={"Sec-WebSocket-Key": "é" * 12}), 400, "", "Key"),
        (request(changes={"sec-websocket-key": KEY}), 400, "", "Key"),
        (request(changes={"Content-Length": "2"}) + b"{}", 400, "", "body"),
    ],
    ids=range(12),
)
async def test_a_bad_handshake_is_refused_with_its_cause(server, opening, status, header, words):
    head, body = await exchange(server, opening)
    assert head.startswith(f"http/1.1 {status} ")
    assert header in head
    assert words in json.loads(body)["message"]


async def test_no_extension_or_subprotocol_is_agreed(server):
    offers = {"Sec-WebSocket-Extensions": "permessage-deflate", "Sec-WebSocket-Protocol": "chat"}
    head, _ = await exchange(server, request(changes=offers), close(1000))
    assert head.startswith("http/1.1 101 ")
    assert "sec-websocket-extensions" not in head
    assert "sec-websocket-protocol" not in head


@pytest.mark.parametrize("early_bytes", [1, 10, 21, 21 * 40])
async def test_frames_right_behind_the_handshake_are_not_lost(server, early_bytes):
    frames = frame(TEXT, JSON_PING) * 40
    opening = request() + frames[:early_bytes]
    assert await first_answers(server, opening, frames[early_bytes:], 40) == [JSON_PONG] * 40


BROKEN = {
    "RSV1": frame(TEXT, JSON_PING, FIN | RSV1),
    "RSV2": frame(TEXT, JSON_PING, FIN | RSV2),
    "RSV3": frame(TEXT, JSON_PING, FIN | RSV3),
    "RSV2 on a ping": frame(PING, flags=FIN | RSV2),
    "RSV3 on a close": frame(CLOSE, flags=FIN | RSV3),
    "RSV3 on a fragment": frame(TEXT, b"{", 0) + frame(CONTINUATION, b"}", FIN | RSV3),
    "a reserved data opcode": frame(0x3),
    "a reserved control opcode": frame(0xB),
    "a long ping": frame(PING, bytes(126)),
    "a long close": close(1000, b"a" * 124),
    "a fragmented ping": frame(PING, flags=0) + frame(CONTINUATION),
    "a fragmented close": frame(CLOSE, flags=0),
    "half a close code": frame(CLOSE, b"\x03"),
    **{f"close {code}": close(code) for code in (0, 999, 1004, 1005, 1006, 1015, 2999, 5000)},
}
NOT_UTF8 = {
    "a stray byte": frame(TEXT, b'"\xff"'),
    "an overlong form": frame(TEXT, b'"\xc0\xaf"'),
    "a surrogate": frame(TEXT, b'"\xed\xa0\x80"'),
    "past U+10FFFF": frame(TEXT, b'"\xf4\x90\x80\x80"'),
    "cut short": frame(TEXT, b"\xe2\x82"),
    "in fragments": frame(TEXT, b"\xe2", 0) + frame(CONTINUATION, b"("),
    "a close reason": close(1000, b"\xff"),
}


@pytest.mark.parametrize("frames", BROKEN.values(), ids=BROKEN)
async def test_a_broken_frame_closes_with_1002_and_nothing_after_it_counts(server, frames):
    assert await answers_to(server, frames + frame(TEXT, JSON_PING)) == [(CLOSE, 1002)]


@pytest.mark.parametrize("frames", NOT_UTF8.values(), ids=NOT_UTF8)
async def test_text_that_is_not_utf8_closes_with_1007(server, frames):
    assert await answers_to(server, frames + frame(TEXT, JSON_PING)) == [(CLOSE, 1007)]


@pytest.mark.parametrize("code", [1000, 1001, 1011, 1013, 3000, 4999])
async def test_a_close_is_echoed_and_ends_the_talk(server, code):
    frames = close(code, "adiós".encode()) + frame(PING) + close(1000)
    assert await answers_to(server, frames) == [(CLOSE, code)]


async def test_nothing_follows_the_close_frame(server):
    answers = await answers_to(server, frame(PING) * 2 + frame(TEXT, JSON_PING) + frame(0x3))
    assert answers.index((CLOSE, 1002)) == len(answers) - 1


async def test_a_character_may_be_split_between_fragments_with_a_ping_between_them(server):
    text = '{"type":"ping","mood":"€"}'.encode()
    middle = text.index(b"\x82")
    frames = (
        frame(TEXT, text[:middle], 0)
        + frame(PING, b"\xff" * 125)
        + frame(PONG, b"unasked")
        + frame(CONTINUATION, text[middle:])
    )
    assert await first_answers(server, request(), frames, 2) == [(PONG, b"\xff" * 125), JSON_PONG]
