"""How long another room's move waits while one address asks for the most that it may.

    python -m tests.bench.one_address [TEXT ...]

Given any TEXT, it runs only the loads with that in their names.
Each load meets a fresh server on loopback, with its limits on and its address space capped at
512 MiB. Waits go by the wall clock, so they include whatever else the machine is doing. The longest
turn of the server's loop is in CPU time, which does not. Linux only.
"""

import asyncio
import contextlib
import json
import re
import resource
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from tests.bench import club
from tests.support.long_rounds import SNAKES, long_round
from tests.support.players import Client, play_move, start_game
from tests.support.server import Server, yourturn_with
from yourturn.cli.listening import raise_open_files_limit
from yourturn.limits import HTTP_CONNECTIONS, LONGEST_REPLAY, MAX_BODY_BYTES

MEMORY_CAP = 512 * 1024 * 1024
SECONDS = 5
BETWEEN_MOVES = 0.025
ASKER = ("127.0.0.2", 0)
TIMING_ITS_LOOP = yourturn_with("import tests.bench.loop_turns as turns; turns.report_long_ones()")


def request(method, path, body=b"", token=None):
    head = f"{method} {path} HTTP/1.1\r\nHost: play.test\r\nConnection: close\r\n"
    head += f"Authorization: Bearer {token}\r\n" if token else ""
    head += "Content-Type: application/json\r\n" if body else ""
    return f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body


def requests(short, longest, full, hinted):
    """For each name, a request and how many connections keep sending it."""
    emoji = json.dumps({"text": "🎲" * 400}).encode()
    pipelined = (b"GET /healthz HTTP/1.1\r\n" + b"a: b\r\n" * 90 + b"\r\n") * 100
    room = f"/api/rooms/{full[0][0]}"
    held = [{"code": code, "token": token} for code, tokens in full for token in tokens[:5]]
    return {
        "nothing": (b"", 0),
        "replays of 720 moves": (request("GET", f"/api/rooms/{short}/rounds/1/replay"), 150),
        "replays of 20,000 moves": (request("GET", f"/api/rooms/{longest}/rounds/1/replay"), 150),
        "records of 20,000 moves": (request("GET", f"/api/rooms/{longest}/rounds/1"), 150),
        "leaderboards of 10,000 rounds": (request("GET", f"{room}/leaderboard"), 150),
        "a full room's lobby": (request("GET", room), 150),
        "lists of 50 rooms": (
            request("POST", "/api/my-rooms", json.dumps({"rooms": held}).encode()),
            150,
        ),
        "calendar events": (request("GET", f"{room}/next.ics"), 150),
        "hints": (request("GET", f"/api/rooms/{hinted.code}/hint", token=hinted.token), 150),
        "QR codes of 400 emoji": (request("POST", "/api/qr", emoji), 150),
        "64 KiB bodies": (request("POST", "/api/rooms", b"[]" * (MAX_BODY_BYTES // 2)), 500),
        "the page": (request("GET", "/"), HTTP_CONNECTIONS),
        "pipelined requests": (pipelined, HTTP_CONNECTIONS),
        "the API's description": (request("GET", "/openapi.json"), HTTP_CONNECTIONS),
    }


def commands():
    """For each name, what the owners of ten full rooms keep sending, and what their guests do."""
    watching = [{"type": "watch", "table": 1}]
    moving = [{"type": "sit", "table": 1}, {"type": "open_table"}]
    splitting = [{"type": "merge_tables"}, {"type": "split", "size": 2}]
    league = {"type": "start_tournament", "format": "league", "game": "snakes", "size": 2}
    return {
        "watching tables": (watching, watching),
        "changing tables": (moving, moving),
        "splits and tournaments": ([*splitting, league, {"type": "end_tournament"}], []),
    }


def ask(message, connections, port):
    """Runs in a process of its own, so that it cannot delay the players' loop."""
    statuses = Counter()

    async def keep_asking():
        while True:
            with contextlib.suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=ASKER)
                with contextlib.closing(writer):
                    writer.write(message)
                    statuses[(await reader.readline())[9:12].decode() or "cut off"] += 1
                    while await reader.read(65536):
                        pass

    async def crowd():
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(SECONDS):
                await asyncio.gather(asyncio.Future(), *(keep_asking() for _ in range(connections)))

    asyncio.run(crowd())
    return dict(statuses)


@contextlib.asynccontextmanager
async def running(folder, *flags):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    server = Server(folder, *flags, command=TIMING_ITS_LOOP, preexec_fn=cap_memory)
    try:
        yield await server.start()
    finally:
        await server.close()


async def measure(server, pool, name, load):
    players = await start_game(server, options={"jumps": SNAKES})
    asking = asyncio.get_running_loop().run_in_executor(pool, load, server.port)
    waits = []
    while not asking.done():
        started = time.perf_counter()
        await play_move(players)
        waits.append((time.perf_counter() - started) * 1000)
        await asyncio.sleep(BETWEEN_MOVES)
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    peak = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) // 1024
    turn = max(map(int, re.findall(r"^turn (\d+)", server.output, re.MULTILINE)))
    figures = f"{statistics.median(waits):.0f} | {max(waits):.0f} | {turn} | {peak}"
    print(f"| {name} | {figures} | {asking.result()} |", flush=True)


async def against_a_bot(server):
    made = await server.make_room("four")
    player = await Client(made["code"], made["token"]).connect(server)
    await player.send("add_bot")
    await player.ready()
    await player.reach(1)
    return player


async def main(folder, wanted):
    raise_open_files_limit()
    async with running(folder, "--no-rate-limits") as server:
        # The longest takes a minute to play.
        names = "replays of 20,000 moves, records of 20,000 moves"
        most = LONGEST_REPLAY if any(part in names for part in wanted) else 1
        codes = [await long_round(server, moves) for moves in (720, most)]
        full = [await club.full_room(server) for _ in range(club.ROOMS)]
        hinted = await against_a_bot(server)
    await club.add_history(server.database, full[0][0], 10_000)
    loads = {name: partial(ask, *one) for name, one in requests(*codes, full, hinted).items()}
    for name, sent in commands().items():
        loads[name] = partial(club.keep_commanding, ASKER, 3 * SECONDS, full, *sent)
    print("| load | median wait, ms | longest wait | longest turn | peak MiB | answers |")
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for name, load in loads.items():
            if any(part in name for part in wanted):
                async with running(folder) as server:
                    await measure(server, pool, name, load)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), sys.argv[1:] or [""]))
