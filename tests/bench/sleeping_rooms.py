"""What 100,000 sleeping slow rooms cost a node, beside an empty store.

    python -m tests.bench.sleeping_rooms

Each is a two-seat round of Snakes & Ladders with turns of a week, and is in the index of due times.
Figures are the node's CPU time and resident memory, so other work on the machine barely moves them.
"""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import psutil

from tests.bench.many_rooms import a_played_room, copy_of, fill
from tests.support.redis import RedisServer
from tests.support.server import Server
from yourturn_engine.messages import WEEK_SECONDS

ROOMS = 100_000
SETTLING_SECONDS = 40
SECONDS = 30


async def add_sleeping_rooms(folder, url):
    """Copies of one real room, due at times spread over the week after it."""
    room = await a_played_room(folder, url, turn_seconds=WEEK_SECONDS)
    [(round_number, first_due)] = room.rounds_due_at.items()

    def copy(number):
        due_at = first_due + number * WEEK_SECONDS * 1000 // ROOMS
        return copy_of(room)._replace(rounds_due_at={round_number: due_at})

    await fill(url, ROOMS - 1, copy)


async def measure(folder, url):
    server = await Server(folder, store=url, fresh=True).start()
    try:
        process = psutil.Process(server.process.pid)
        # After a start, it checks a large SQLite file for damage.
        await asyncio.sleep(SETTLING_SECONDS)
        before = sum(process.cpu_times()[:2])
        await asyncio.sleep(SECONDS)
        share = (sum(process.cpu_times()[:2]) - before) / SECONDS
        held = await server.metric("yourturn_rooms_in_memory")
        return f"{share:.2%} | {process.memory_info().rss / 2**20:.0f} | {held:.0f}"
    finally:
        await server.close()


async def row(kind, rooms):
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = f"sqlite:///{folder / 'rooms.sqlite3'}"
        if kind == "Redis":
            redis = await RedisServer(folder).start()
            stack.push_async_callback(redis.close)
            url = redis.url
        if rooms:
            await add_sleeping_rooms(folder, url)
        return f"| {kind} | {rooms:,} | {await measure(folder, url)} |"


async def main():
    print("| Store | Slow rooms | Share of a core | Memory, MiB | Rooms in memory |")
    print("| --- | --- | --- | --- | --- |")
    for kind in ("SQLite", "Redis"):
        for rooms in (0, ROOMS):
            print(await row(kind, rooms), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
