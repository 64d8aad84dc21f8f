"""A client that stops reading, or never stops writing, harms only itself."""

import asyncio
import json
import socket
from pathlib import Path

import psutil

from tests.support.players import Client, play_move, start_game
from tests.support.transports import (
    on_each_transport,
    server_on_each_transport,
    with_picows,
    yourturn_on,
)
from tests.support.waiting import until

STALE = json.dumps({"type": "act", "seq": 0, "action": {"type": "roll"}}).encode()
GROWTH_ALLOWED = 40 * 1024 * 1024

server = server_on_each_transport()


def frame(payload):
    """A text frame of 125 bytes under a mask of zeros, to be sent by the thousand."""
    return bytes([0x81, 0x80 | 125, 0, 0, 0, 0]) + payload.ljust(125)


def memory(server):
    return psutil.Process(server.process.pid).memory_info().rss


async def stalled_twin(server, player):
    """Another socket to the player's seat, which reads no more after its greeting."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", server.port))
    twin = await Client(player.code).open(server, sock=narrow, ping_interval=None, compression=None)
    await twin.ask("state", "hello", token=player.token)
    twin.socket.transport.pause_reading()
    return twin.socket.transport


async def back_up(server, stalled):
    """Ask for answers until the kernel takes no more of them, so that the rest wait in the node."""
    asked, before = 0, None

    async def answered():
        return await server.metric('yourturn_refusals_total{code="bad_message"}') == asked

    while (in_kernel := unsent_bytes(server)) != before:
        asked, before = asked + 500, in_kernel
        stalled.write(frame(b"?") * 500)
        await until(answered)
    assert await server.metric("yourturn_slow_readers_total") == 0


def unsent_bytes(server):
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    return max(int(row[4][:8], 16) for row in rows if row[1].endswith(f":{server.port:04X}"))


async def test_a_stalled_reader_is_cut_off_while_its_room_plays_on(server):
    players = await start_game(server)
    stalled = await stalled_twin(server, players[0])
    before, cut = memory(server), await server.metric("yourturn_slow_readers_total")
    # Each of these is answered with a whole state: some 100 MB in all.
    stalled.write(frame(STALE) * 200_000)
    for _ in range(4):
        await play_move(players)

    async def cut_off():
        return await server.metric("yourturn_slow_readers_total") > cut

    await until(cut_off)
    await play_move(players)
    assert memory(server) - before < GROWTH_ALLOWED
    stalled.abort()


async def test_a_flood_is_left_unread_while_other_rooms_play(server):
    players, (flooder, _) = await start_game(server), await start_game(server)
    before, transport = memory(server), flooder.socket.transport
    # Answered with nothing, so this client is never a slow reader.
    transport.write(frame(b'{"type":"resume"}') * 500_000)
    for _ in range(6):
        await play_move(players)
    assert transport.get_write_buffer_size() > GROWTH_ALLOWED
    assert memory(server) - before < GROWTH_ALLOWED
    transport.abort()


@with_picows
async def test_a_client_that_pings_and_never_reads_is_cut_off(server):
    ana, ben = await start_game(server)
    stalled = await stalled_twin(server, ana)
    await ana.close()
    stalled.write((b"\x89" + frame(b"")[1:]) * 200_000)
    await ben.until(lambda: not ben.room["seats"][0]["online"])
    stalled.abort()


@on_each_transport
async def test_closing_does_not_wait_for_a_client_that_does_not_read(start_server, transport):
    patient = yourturn_on(
        transport, "from yourturn.sockets import liveness; liveness.BEAT_SECONDS = 600"
    )
    server = await start_server("--no-rate-limits", command=patient)
    ana, ben = await start_game(server)
    stalled = await stalled_twin(server, ana)
    await ana.close()
    await back_up(server, stalled)
    node = psutil.Process(server.process.pid)
    port = stalled.get_extra_info("sockname")[1]

    def is_connected():
        return any(held.raddr and held.raddr.port == port for held in node.net_connections())

    assert is_connected()
    too_big = b"\x01" + frame(b"")[1:] + (b"\x00" + frame(b"")[1:]) * 140
    stalled.write(too_big)
    await ben.until(lambda: not ben.room["seats"][0]["online"])
    # ASGI has no way to drop a socket, and uvicorn keeps one until its data has been read.
    if transport == "picows":
        await until(lambda: not is_connected())
    stalled.abort()


@on_each_transport
async def test_sigterm_ends_a_node_in_time_and_its_players_carry_on_at_another(
    redis, nodes, start_server, transport
):
    leaving = await start_server(
        "--no-rate-limits", store=redis.url, command=yourturn_on(transport)
    )
    ana, ben = await start_game(leaving, nodes=[leaving, nodes[0]])
    stalled = await stalled_twin(leaving, ana)

    await back_up(leaving, stalled)
    leaving.process.terminate()
    assert await ana.closed() == 1012
    await asyncio.to_thread(leaving.process.wait, 5)
    await ben.until(lambda: not ben.room["seats"][0]["online"])
    await play_move([await ana.connect(nodes[1]), ben])
    stalled.abort()
