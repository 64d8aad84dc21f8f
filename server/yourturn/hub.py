"""The rooms that this node has in memory: those that somebody is using right now."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from yourturn import metrics
from yourturn.identifiers import new_code, new_secret
from yourturn.live_room import LiveRoom, Node
from yourturn.stores.base import HEARTBEAT_SECONDS, Stored
from yourturn_engine import seating, snapshot
from yourturn_engine.messages import NewRoom
from yourturn_engine.room import Key, Room

logger = logging.getLogger(__name__)

HEARTBEATS_AT_ONCE = 32


class Hub:
    def __init__(self, node: Node) -> None:
        self.node = node
        self._rooms: dict[str, LiveRoom] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.node.store.open()
        if self.node.shared:
            self.node.spawn(self._beat_for_ever())
        try:
            yield
        finally:
            for task in self.node.tasks:
                task.cancel()
            await asyncio.gather(*self.node.tasks, return_exceptions=True)
            await self.node.store.close()

    async def create(self, request: NewRoom, key: Key) -> Room:
        while True:
            room = seating.new_room(request, new_code(), key, new_secret())
            if await self.node.store.save(room.code, Stored(1, snapshot.dump(room)), 0, ()):
                metrics.ROOMS_MADE.inc()
                logger.info("A room was made for %s with %d seats", room.game, len(room.seats))
                return room

    @contextmanager
    def using(self, code: str) -> Iterator[LiveRoom]:
        """The room stays in memory for as long as anyone is inside this block."""
        live = self._rooms.get(code)
        if live is None:
            live = self._rooms[code] = LiveRoom(code, self.node)
            metrics.ROOMS_IN_MEMORY.inc()
        live.users += 1
        try:
            yield live
        finally:
            live.users -= 1
            if not live.users:
                del self._rooms[code]
                metrics.ROOMS_IN_MEMORY.dec()
                live.close()

    async def _beat_for_ever(self) -> None:
        async def beat(rooms: Iterator[LiveRoom]) -> None:
            for live in rooms:
                if live.peers.all:
                    try:
                        await live.heartbeat()
                    except Exception:
                        # One room's fault must not stop the heartbeat of all the others.
                        logger.exception("The heartbeat of room %s failed", live.code)

        while True:
            rooms = iter(list(self._rooms.values()))
            workers = [beat(rooms) for _ in range(HEARTBEATS_AT_ONCE)]
            await asyncio.gather(asyncio.sleep(HEARTBEAT_SECONDS), *workers)
