"""Rooms at their largest, and sockets that keep them busy, for `one_address`."""

import asyncio
import contextlib
import json
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import cycle

import websockets

from tests.support.players import Client
from yourturn.limits import COUNTS
from yourturn.stores import store_at
from yourturn.stores.base import ROOM_LIFETIME_SECONDS, Write
from yourturn_engine.model import encode
from yourturn_engine.replies import Result
from yourturn_engine.rooms.membership import MAX_MEMBERS

ROOMS = COUNTS["connection_count"] // MAX_MEMBERS
NEXT_EVENING = (datetime.now(UTC) + timedelta(days=7)).isoformat()


async def full_room(server):
    """Forty members at twenty tables. Gives its code and their tokens, the owner's first."""
    made = await server.make_room(open_seating=True)
    code, tokens = made["code"], [made["token"]]
    while len(tokens) < MAX_MEMBERS:
        joined = await server.http.post(f"/api/rooms/{code}/members", json={"name": "Guest"})
        tokens.append(joined.json()["token"])
    owner, *others = [await Client(code, token).connect(server) for token in tokens]
    await owner.send("split", size=2)
    await owner.ask("ok", "set_details", next_at=NEXT_EVENING, ref="date")
    for client in (owner, *others):
        await client.close()
    return code, tokens


async def add_history(database, code, rounds):
    store = store_at(str(database))
    await store.open()
    places = [["1"], ["2"]]
    result = Result(round=0, game="snakes", ended_at=None, places=places, winners=places[0])
    history = {("round", n): encode(result.but(round=n)) for n in range(1, rounds + 1)}
    version = (await store.load(code)).version
    assert await store.commit(Write(code, version, ROOM_LIFETIME_SECONDS, history=history))
    await store.close()


def keep_commanding(source, seconds, rooms, owners, guests, port):
    """Each member has a socket, and sends the next of their commands once the last is answered."""
    answers = Counter()

    async def member(code, token, commands):
        url = f"ws://127.0.0.1:{port}/ws/{code}"
        options = {"proxy": None, "local_addr": source, "open_timeout": None}
        socket = await websockets.connect(url, **options)
        await socket.send(json.dumps({"type": "hello", "token": token, "patches": True}))
        for number, command in enumerate(cycle(commands)):
            await socket.send(json.dumps({**command, "ref": f"{id(socket)} {number}"}))
            async for text in socket:
                if text.startswith(('{"type":"ok"', '{"type":"error"')):
                    answers[json.loads(text).get("reason", "ok")] += 1
                    break
        async for _ in socket:
            pass

    async def crowd():
        members = [
            member(code, token, guests if seat else owners)
            for code, tokens in rooms
            for seat, token in enumerate(tokens)
        ]
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*members)

    asyncio.run(crowd())
    return dict(answers)
