"""Players on real websockets."""

import asyncio
import contextlib
import json
import secrets

import websockets

from tests.support.waiting import PATIENCE

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Eva", "Femi", "Gil", "Hana", "Ivo", "Jo"]
NAMES += [f"{name} {initial}." for initial in "KLM" for name in NAMES]


class Client:
    """Keeps every frame that it is sent. `room` and `state` are the latest of their kind."""

    def __init__(self, code, token=None):
        self.code = code
        self.token = token
        self.frames = []
        self.room = self.state = self.socket = None
        self._taken = 0
        self._arrived = asyncio.Event()

    async def open(self, server, **options):
        """Opens the socket without saying hello. `server` is anything with a `port`."""
        url = f"ws://127.0.0.1:{server.port}/ws/{self.code}"
        self.socket = await websockets.connect(url, proxy=None, **options)
        self.room = self.state = None
        self._taken = len(self.frames)
        self._reader = asyncio.create_task(self._read(self.socket))
        return self

    async def connect(self, server, **hello):
        await self.open(server)
        await self.send("hello", token=self.token, **hello)
        await self.until(lambda: self.room and (self.room["status"] == "waiting" or self.state))
        return self

    async def _read(self, socket):
        with contextlib.suppress(websockets.ConnectionClosed):
            async for text in socket:
                frame = json.loads(text)
                self.frames.append(frame)
                if frame["type"] in ("room", "state"):
                    setattr(self, frame["type"], frame)
                self._arrived.set()
        self._arrived.set()

    async def send(self, kind, /, **fields):
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def until(self, condition):
        """Waits for `condition()` to give something true. ConnectionError if the socket closes."""
        async with asyncio.timeout(PATIENCE):
            while not (result := condition()):
                if self._reader.done():
                    raise ConnectionError(f"Closed {self.socket.close_code}: {self.frames[-2:]}")
                self._arrived.clear()
                await self._arrived.wait()
        return result

    async def next(self, kind):
        """The first frame of this kind after the last one that `next` or `ask` gave."""

        def take():
            while self._taken < len(self.frames):
                self._taken += 1
                if self.frames[self._taken - 1]["type"] == kind:
                    return self.frames[self._taken - 1]
            return None

        return await self.until(take)

    async def ask(self, answer, kind, /, **fields):
        """Sends a message, and gives the first later frame of the kind `answer`."""
        self._taken = len(self.frames)
        await self.send(kind, **fields)
        return await self.next(answer)

    async def ready(self):
        await self.send("ready", entropy=secrets.token_hex(16))

    async def reach(self, seq):
        await self.until(lambda: self.state and self.state["seq"] >= seq)

    async def act(self, action=None):
        """Plays `action`, or the first legal one, and waits for the next state."""
        seq = self.state["seq"]
        await self.send("act", seq=seq, action=action or self.state["legal"][0])
        await self.reach(seq + 1)

    async def closed(self):
        """Waits for the server to close the socket, and gives the close code."""
        await asyncio.wait_for(self._reader, PATIENCE)
        return self.socket.close_code

    async def close(self):
        await self.socket.close()

    def all(self, kind):
        return [frame for frame in self.frames if frame["type"] == kind]


async def seat_players(server, game="snakes", seats=None, nodes=None, **more):
    """A full room with everyone connected, spread over `nodes` if given, and nobody ready."""
    seats = seats or (4 if game == "spades" else 2)
    if game == "bingo":
        more.setdefault("options", {"pace": 2})
    made = await server.make_room(game, seats=seats, **more)
    tokens = [made["token"]]
    tokens += [(await server.join(made["code"], name))["token"] for name in NAMES[1:seats]]
    nodes = nodes or [server]
    return [
        await Client(made["code"], token).connect(nodes[seat % len(nodes)])
        for seat, token in enumerate(tokens)
    ]


async def start_round(players):
    seq = players[0].state["seq"] if players[0].state else 0
    for player in players:
        await player.ready()
    for player in players:
        await player.reach(seq + 1)
    return players


async def start_game(server, game="snakes", seats=None, **more):
    return await start_round(await seat_players(server, game, seats, **more))


async def play_move(players, choose=lambda legal: legal[0]):
    """The player on turn moves, or else the game's clock does, and everyone sees it."""
    turn = players[0].state["view"]["turn"]
    mover = players[turn or 0]
    if turn is None:
        await mover.reach(mover.state["seq"] + 1)
    else:
        await mover.act(choose(mover.state["legal"]))
    for player in players:
        await player.reach(mover.state["seq"])


async def play_to_end(players, choose=lambda legal: legal[0]):
    while players[0].state["view"]["turn"] is not None:
        await play_move(players, choose)
    for player in players:
        await player.until(lambda player=player: player.room["status"] == "finished")
