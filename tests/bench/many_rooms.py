"""The operator's commands on a store of many rooms, and the moves that are made during a delete.

python -m tests.bench.many_rooms 200000
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.support.long_rounds import SNAKES
from tests.support.players import play_move, start_game
from tests.support.redis import RedisServer
from tests.support.server import YOURTURN, Server
from yourturn.identifiers import new_code
from yourturn.stores import location_of

MOVES = 10
ROOMS_PER_WRITE = 500
MOVES_BEFORE_A_DELETE = 500


async def a_played_room(folder, store=None, **terms):
    server = await Server(folder, "--no-rate-limits", store=store).start()
    try:
        players = await start_game(server, **terms)
        await players[0].ask("chat", "chat", text="Good luck!")
        for _ in range(MOVES):
            await play_move(players)
    finally:
        await server.close()
    async with location_of(store or str(server.database)).source() as source:
        (room,) = await source.read([players[0].code], with_past=True)
    return room


def copy_of(room):
    code, parts = new_code(), room.stored.parts
    head = parts["head"].replace(room.code.encode(), code.encode())
    return room._replace(code=code, stored=room.stored._replace(parts={**parts, "head": head}))


async def fill(store, count, make_room):
    """`make_room` is given each one's number."""
    async with location_of(store).target() as target:
        for start in range(0, count, ROOMS_PER_WRITE):
            numbers = range(start, min(start + ROOMS_PER_WRITE, count))
            assert len(await target.add(list(map(make_room, numbers)))) == len(numbers)


def measure(title, *words):
    started = time.monotonic()
    process = subprocess.Popen([*YOURTURN, *words], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, title
    cpu, wall = usage.ru_utime + usage.ru_stime, time.monotonic() - started
    print(f"{title}: {cpu:.1f} s of CPU, {wall:.1f} s, {usage.ru_maxrss // 1024} MiB", flush=True)


async def time_moves(title, players, is_done):
    times = []
    while not is_done(times):
        started = time.monotonic()
        await play_move(players)
        times.append(1000 * (time.monotonic() - started))
    print(f"{len(times)} moves {title}: median {median(times):.0f} ms, most {max(times):.0f} ms")


async def delete_during_play(folder, file, code):
    server = await Server(folder, "--no-rate-limits", store=file).start()
    try:
        players = await start_game(server, options={"jumps": SNAKES})
        await time_moves("before it", players, lambda times: len(times) == MOVES_BEFORE_A_DELETE)
        words = ("rooms", "delete", code, "--yes", "--store", file)
        deleting = asyncio.create_task(asyncio.to_thread(measure, "rooms delete, SQLite", *words))
        await time_moves("during it", players, lambda _: deleting.done())
        await deleting
    finally:
        await server.close()


async def main(count, folder):
    room, file = await a_played_room(folder), folder / "many.sqlite3"
    await fill(str(file), count, lambda number: copy_of(room) if number else room)
    print(f"{count} rooms in {file.stat().st_size // 2**20} MiB")
    redis = await RedisServer(folder, config=["--save", ""]).start()
    try:
        measure("--version", "--version")
        measure("rooms list, SQLite", "rooms", "list", "--store", file)
        measure("copy-store, to Redis", "copy-store", file, redis.url)
        measure("backup, Redis", "backup", folder / "backup.sqlite3", "--store", redis.url)
    finally:
        await redis.close()
    await delete_during_play(folder, str(file), room.code)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(int(sys.argv[1]), Path(scratch)))
