"""The real server behind a pretend socket."""

import asyncio
import json
from collections import Counter
from contextlib import suppress
from types import SimpleNamespace

from starlette.requests import HTTPConnection

from tests.server.simulation.memory_store import Link
from tests.server.simulation.timer_rules import MAX_SKEW_MS
from tests.server.simulation.virtual_time import millis
from yourturn.hub import Hub
from yourturn.hub.node import Node
from yourturn.limits import Limits
from yourturn.sdk.patches import Patches
from yourturn.settings import Settings
from yourturn.sockets.connection import Connection
from yourturn.stores.base import StoreError
from yourturn.web.services import Services

INTERNAL_ERROR = 1011


class WallClock:
    """A computer's time of day. It outlives the node, and may be stepped."""

    def __init__(self, chance):
        self.error_ms = chance.randint(-MAX_SKEW_MS, MAX_SKEW_MS)

    def read(self):
        return millis() + self.error_ms


class Machine:
    """One life of one node."""

    def __init__(self, world, clock):
        self.clock = clock
        self.link = Link(world.memory, world.chance)
        self.hub = Hub(Node(self.link, now=clock.read))
        self.hub.notifier.sender.send = world.push_service.send
        self.hub.node.bot_pool.run = self._think
        self.alive = True
        self.serving = asyncio.Event()
        self._chance = world.chance
        self._sockets = []
        services = Services(Settings(public_url="http://play.test/"), self.hub, Limits(False))
        self._app = SimpleNamespace(state=SimpleNamespace(services=services))
        self._life = asyncio.create_task(self._live())

    async def _live(self):
        """A node that cannot reach the store does not start, and is then tried again."""
        while True:
            with suppress(StoreError):
                async with self.hub.running():
                    self.serving.set()
                    await asyncio.Future()
            await asyncio.sleep(1)

    async def _think(self, job):
        await asyncio.sleep(self._chance.uniform(0, 1))
        return job.run()

    def accept(self, code, socket):
        request = HTTPConnection({"type": "websocket", "app": self._app, "headers": []})
        self._sockets = [other for other in self._sockets if other.open] + [socket]
        self.hub.node.spawn(Connection(request, socket).run(code))

    def kill(self):
        """Nothing more gets out, to the store, a player or a push service."""
        self.alive = False
        self.serving.clear()
        self.link.faults["down"] += 1000
        self.link.faults["full"] += 1000
        for socket in self._sockets:
            socket.close(1006)
        self.hub.notifier.sender.send = lambda *_: asyncio.Future()
        self._life.cancel()


class Socket:
    def __init__(self, person, link):
        self.link = link
        self.inbox = asyncio.Queue()
        self.latest = {}  # by type
        self.patches = Patches()
        self.seqs = Counter()  # by table
        self.open = True
        self._person = person
        # A person may come back as someone else, but a socket has one token.
        self._visitor = (person.code, person.key)
        person.referee.see_socket(*self._visitor, +1)

    def say(self, kind, **fields):
        self.inbox.put_nowait(json.dumps({"type": kind, **fields}).encode())

    def show(self, looking):
        """The tab comes into sight, or is hidden."""
        self.say("looking", looking=looking)
        self._note_sight()

    async def __aiter__(self):
        while text := await self.inbox.get():
            await asyncio.sleep(0)
            yield text

    def send_text(self, frame):
        if self.open:
            message = self._person.referee.see_frame(*self._visitor, frame, self)
            self.latest[message["type"]] = message
            if message["type"] == "state":
                self.seqs[message["table"]] = message["seq"]
            self._note_sight()
            self._person.hear(message)

    def close(self, code):
        if self.open:
            self.open = False
            self.inbox.put_nowait(None)
            self._note_sight()
            referee = self._person.referee
            referee.see_socket(*self._visitor, -1)
            referee.require(code != INTERNAL_ERROR, "no socket is closed for a fault in code")

    def _note_sight(self):
        in_sight = self.open and self._person.looking and "room" in self.latest
        self._person.referee.push.see_tab(*self._visitor, self, in_sight)
