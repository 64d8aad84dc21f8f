"""How long a move waits, alone and while bots in other rooms think for a second at a time.

python -m tests.bench.thinking [--rooms N] [--seconds N]
"""

import argparse
import asyncio
import tempfile
import time
from pathlib import Path
from statistics import quantiles

from tests.games import YOURTURN_WITH_TEST_GAMES
from tests.server.test_thinking_bots import against_a_bot, bots_squares
from tests.support.players import play_move, start_game, start_round
from tests.support.server import Server

BETWEEN_MOVES = 0.02


async def keep_a_bot_thinking(server):
    while True:
        player = await against_a_bot(server, "ponder", habit="a_second")
        await bots_squares(player)
        await player.close()


async def time_moves(players, seconds):
    """In milliseconds, from sending each until both players have seen it."""
    waits, end = [], time.monotonic() + seconds
    while (sent := time.monotonic()) < end:
        await play_move(players)
        waits.append((time.monotonic() - sent) * 1000)
        await asyncio.sleep(BETWEEN_MOVES)
        if players[0].state["view"]["places"]:
            await start_round(players)
    return waits


async def measure(folder, rooms, seconds):
    flags = ("--no-rate-limits", "--bot-pace", "0")
    server = await Server(folder, *flags, command=YOURTURN_WITH_TEST_GAMES).start()
    print("| rooms that think | moves | median | 99th percentile | longest |")
    print("| --- | --- | --- | --- | --- |")
    try:
        players = await start_game(server)
        for count in (0, rooms):
            async with asyncio.TaskGroup() as group:
                thinking = [group.create_task(keep_a_bot_thinking(server)) for _ in range(count)]
                waits = await time_moves(players, seconds)
                for task in thinking:
                    task.cancel()
            cuts = quantiles(waits, n=100, method="inclusive")
            figures = " | ".join(f"{one:.1f} ms" for one in (cuts[49], cuts[98], max(waits)))
            print(f"| {count} | {len(waits)} | {figures} |")
    finally:
        await server.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=4)
    parser.add_argument("--seconds", type=float, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), arguments.rooms, arguments.seconds))


if __name__ == "__main__":
    main()
