import asyncio
import contextlib
import random

import websockets

from tests.support.players import start_game

# Snakes wall in all but one narrow way up, so a round outlasts every kill.
ENDLESS = {start: 1 for start in range(10, 100) if start % 6}


async def roll_until_cut_off(player):
    with contextlib.suppress(ConnectionError, websockets.ConnectionClosed):
        while True:
            await player.until(lambda: player.state["legal"])
            await player.act()


async def test_every_move_that_anyone_saw_survives_kill_9_at_any_moment(start_server):
    server = await start_server("--no-rate-limits")
    rooms = [await start_game(server, options={"jumps": ENDLESS}) for _ in range(5)]
    everyone = [player for room in rooms for player in room]
    chance = random.Random(1)
    for _ in range(4):
        playing = asyncio.gather(*map(roll_until_cut_off, everyone))
        await everyone[0].reach(everyone[0].state["seq"] + chance.randint(1, 30))
        server.kill()
        await playing
        await server.start()
        for room in rooms:
            seen = max(player.state["seq"] for player in room)
            for player in room:
                await player.connect(server)
                assert player.state["seq"] >= seen

    for ana, ben in rooms:
        assert (await ana.ask("error", "act", seq=1, action={"type": "roll"}))["code"] == "stale"
        await ana.ask("room", "resign")
        moves = (await server.record(ana.code))["moves"]
        assert len(moves) == ana.state["seq"] - 1
        for state in ana.all("state") + ben.all("state"):
            assert state["seq"] == 1 or state["events"] == moves[state["seq"] - 2]["events"]
