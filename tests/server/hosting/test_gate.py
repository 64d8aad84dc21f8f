"""HTTP clients that never finish, never stop, or come in crowds."""

import asyncio
import json

import pytest

from tests.support.players import seat_players
from tests.support.server import yourturn_with
from tests.support.waiting import until

BRIEF_EXCHANGES = yourturn_with(
    "from yourturn.web import bounded_http; bounded_http.EXCHANGE_SECONDS = 2"
)


async def answer_to(server, request):
    """All that the server says before it hangs up."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(request)
    try:
        return await reader.read()
    finally:
        writer.close()


async def test_an_unfinished_request_is_cut_off_and_a_websocket_is_not(start_server):
    server = await start_server(command=BRIEF_EXCHANGES)
    ana, _ = await seat_players(server)
    unfinished = [
        b"",
        b"GET / HTTP/1.1\r\n",
        b"POST /api/rooms HTTP/1.1\r\nHost: play.test\r\nContent-Length: 50\r\n\r\n{",
    ]
    answers = await asyncio.gather(*(answer_to(server, request) for request in unfinished))
    assert answers == [b""] * 3
    await ana.ask("pong", "ping")
    assert "Traceback" not in server.output


async def test_headers_without_end_are_refused(server):
    start = b"GET /healthz HTTP/1.1\r\nHost: play.test\r\nX: "
    answer = await answer_to(server, start.ljust(64 * 1024 + 1, b"a"))
    head, _, body = answer.partition(b"\r\n\r\n")
    assert head.startswith(b"HTTP/1.1 431 ")
    assert json.loads(body)["details"] == {"limit": 64}


@pytest.mark.parametrize(("proxies", "status"), [("127.0.0.2", b"429"), ("127.0.0.1/8", b"200")])
async def test_only_a_trusted_proxy_may_hold_many_connections(start_server, proxies, status):
    few = yourturn_with("limits.HTTP_CONNECTIONS = 3")
    server = await start_server("--trusted-proxies", proxies, command=few)
    await server.http.aclose()
    held = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(5)]

    async def status_now():
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: play.test\r\n\r\n")
        line = await reader.readline()
        writer.close()
        return line.split()[1]

    async def is_served():
        return await status_now() == b"200"

    assert await status_now() == status
    for _, writer in held:
        writer.close()
    await until(is_served)


@pytest.mark.parametrize(
    ("request_bytes", "status", "words"),
    [
        (b"GET / HTTP/1.1\r\n" + b"a: b\r\n" * 5000, b"431", "100 headers"),
        (b"GET /healthz HTTP/1.1\r\n\r\n" * 2000, b"400", "4 requests"),
        (
            b"POST /api/qr HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n" + b"1\r\n \r\n" * 5000,
            b"400",
            "2000 pieces",
        ),
        (b"\x16\x03\x01 a TLS greeting", b"400", "not valid HTTP"),
    ],
    ids=["headers", "pipelined", "chunks", "not HTTP"],
)
async def test_a_request_of_countless_small_parts_is_refused(server, request_bytes, status, words):
    head, _, body = (await answer_to(server, request_bytes)).partition(b"\r\n\r\n")
    assert head.split()[1] == status
    assert words in json.loads(body)["message"]


async def test_a_trusted_proxys_idle_connection_outlasts_anyone_elses(start_server):
    # Short, to show that the time for an exchange does not end an idle connection either.
    server = await start_server("--trusted-proxies", "127.0.0.1", command=BRIEF_EXCHANGES)

    async def exchange(reader, writer):
        writer.write(b"HEAD /healthz HTTP/1.1\r\nHost: play.test\r\n\r\n")
        assert (await reader.readuntil(b"\r\n\r\n")).startswith(b"HTTP/1.1 200")

    proxy = await asyncio.open_connection("127.0.0.1", server.port)
    other = await asyncio.open_connection("127.0.0.1", server.port, local_addr=("127.0.0.2", 0))
    await exchange(*proxy)
    await exchange(*other)
    assert await other[0].read() == b""
    await exchange(*proxy)
    for _, writer in (proxy, other):
        writer.close()


async def test_requests_that_arrive_at_one_moment_are_each_answered_whole(server):
    """Most of them are held back, in two parts, before they are parsed."""
    request = b"POST /api/qr HTTP/1.1\r\nConnection: close\r\nContent-Length: 40000\r\n\r\n"
    links = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(50)]
    for part in (request, b'{"text":"hi"}'.ljust(40_000)):
        for _, writer in links:
            writer.write(part)
    for reader, writer in links:
        assert (await reader.read()).startswith(b"HTTP/1.1 200 ")
        writer.close()
