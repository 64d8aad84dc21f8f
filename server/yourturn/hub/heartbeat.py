"""Keeping in touch with the other nodes: hearing of their changes, and swapping presence.

Every few seconds a node renews the presence of all its rooms, many in one call. Only a room for
which that brings news, or fails, then makes a call of its own.
"""

import asyncio
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from yourturn.stores.base import HEARTBEAT_SECONDS, Cluster, PresenceReply, StoreError, Write

if TYPE_CHECKING:
    from yourturn.hub.live_room import LiveRoom

ROOMS_PER_CALL = 200


class Heartbeat:
    """One room's."""

    def __init__(self, live: "LiveRoom", cluster: Cluster) -> None:
        self.code = live.code
        self.is_running = False
        self._live = live
        self._cluster = cluster
        self._announcements = 0
        self._elsewhere: list[bytes] = []

    async def start(self) -> None:
        """Before the room is loaded, or a change could fall between the two."""
        if not self.is_running:
            self.is_running = True
            await self._cluster.watch(self.code, self._hear)

    def stop(self) -> None:
        if self.is_running:
            self.is_running = False
            self._cluster.unwatch(self.code)

    async def announce(self) -> bool:
        """Swap presence with the other nodes. Returns whether the room's copy is current."""
        live, cache = self._live, self._live.cache
        if not cache.version:
            return True
        self._announcements += 1
        reply = (await self._cluster.announce({self.code: live.clients.announcement()}))[self.code]
        self._elsewhere = sorted(reply.elsewhere)
        if live.clients.hear_of(reply.elsewhere):
            live.scheduler.after_change()
        return (reply.version, reply.round_versions) == (cache.version, cache.round_versions)

    def begin_beat(self) -> tuple[bytes | None, Callable[[PresenceReply | None], None]]:
        """What to announce for this room, and what to call with the reply, or None on failure."""
        cache, announcements = self._live.cache, self._announcements
        version, rounds = cache.version, dict(cache.round_versions)

        def end_beat(reply: PresenceReply | None) -> None:
            # If the room made its own announcement meanwhile, this older one may have replaced it.
            nothing_new = (
                reply is not None
                and announcements == self._announcements
                and version <= reply.version <= cache.version
                and all(
                    rounds.get(number, 0) <= found <= cache.round_versions.get(number, found)
                    for number, found in reply.round_versions.items()
                )
                and sorted(reply.elsewhere) == self._elsewhere
            )
            if self.is_running and not nothing_new:
                self._live.background.soon(self._check_versions)

        return self._live.clients.announcement(), end_beat

    def _hear(self, write: Write | None) -> None:
        if write is None:
            self._live.background.soon(self._resync)
        elif self._live.cache.note(write):
            self._live.background.soon(self._catch_up)

    async def _catch_up(self) -> None:
        async with self._live.lock:
            await self._live.cache.catch_up()

    async def _resync(self) -> None:
        async with self._live.lock:
            await self._live.cache.reload()
            await self.announce()

    async def _check_versions(self) -> None:
        async with self._live.lock:
            if not await self.announce():
                await self._live.cache.reload()


async def beat_for_ever(
    cluster: Cluster, heartbeats: Callable[[], Iterable[Heartbeat]], spawn: Callable[[Any], object]
) -> None:
    while True:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        rooms = list(heartbeats())
        for start in range(0, len(rooms), ROOMS_PER_CALL):
            spawn(_beat(cluster, rooms[start : start + ROOMS_PER_CALL]))
            await asyncio.sleep(0)


async def _beat(cluster: Cluster, rooms: list[Heartbeat]) -> None:
    beats = {room.code: room.begin_beat() for room in rooms if room.is_running}
    try:
        replies = await cluster.announce({code: said for code, (said, _) in beats.items()})
    except StoreError:
        replies = {}
    for code, (_, end_beat) in beats.items():
        end_beat(replies.get(code))
