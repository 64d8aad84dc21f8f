"""One room as this node holds it: a cache of the store, and the way every change gets there.

A change is judged on the cached room, stored by compare-and-swap, and only then told to the
peers. If the store has moved on, the room is read again and the change is judged afresh.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import partial, reduce
from typing import Any

from yourturn import metrics
from yourturn.failures import note_store_error
from yourturn.identifiers import new_secret
from yourturn.peers import NOBODY, Peer, Peers
from yourturn.stores.base import PRESENCE_LIFETIME_SECONDS, SharedStore, Store, Stored, StoreError
from yourturn_engine import clock, commands, snapshot
from yourturn_engine.audience import Presence
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.messages import Command
from yourturn_engine.model import Millis
from yourturn_engine.room import Change, Room

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 25
# Longer than `clock.DOWNTIME`, so that a timer which the store held up starts again.
ALARM_RETRY_SECONDS = 2


def wall_clock() -> Millis:
    return time.time_ns() // 1_000_000


@dataclass
class Node:
    """What all the rooms of one process share."""

    store: Store
    bot_pace: float = 1.0
    now: Callable[[], Millis] = wall_clock
    tasks: set[asyncio.Task[object]] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.shared = self.store if isinstance(self.store, SharedStore) else None
        self.started_at = self.now()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)


class LiveRoom:
    room: Room

    def __init__(self, code: str, node: Node) -> None:
        self.code = code
        self.users = 0
        self.peers = Peers()
        self._node = node
        self._version = 0
        self._lock = asyncio.Lock()
        self._alarm: asyncio.TimerHandle | None = None
        self._watching = False
        self._hints: list[Stored] = []
        self._resync_queued = False

    async def read(self) -> Room:
        """The room as the store has it now, with presence brought up to date."""
        async with self._lock:
            await self._reload()
            await self._announce()
            return self.room

    async def attach(self, peer: Peer, admit: Callable[[Peers, Room], None]) -> None:
        """Greet a peer with the current room, unless `admit` refuses it."""
        async with self._lock:
            if self._node.shared and not self._watching:
                # Before loading, or a change could fall between the two.
                self._watching = True
                await self._node.shared.watch(self.code, self._hear)
            await self._reload()
            await self._announce()
            admit(self.peers, self.room)
            asleep = self._asleep()
            await self._change(
                lambda room: commands.arrive(room, peer.key, self._node.now(), asleep)
            )
            if peer.key is not None and not self.room.knows(peer.key):
                raise refuse("bad_token")
            self.peers.welcome(peer, self.room, self._node.now())
            self._set_alarm()
            await self._announce()

    async def detach(self, peer: Peer) -> None:
        if self._version:
            self.peers.remove(peer, self.room)
            self._set_alarm()
            await self.heartbeat()

    def close(self) -> None:
        if self._node.shared and self._watching:
            self._node.shared.unwatch(self.code)

    async def command(self, peer: Peer, command: Command) -> None:
        def decide(room: Room) -> Change:
            context = commands.Context(self._node.now(), self.peers.presence.keys, new_secret())
            return commands.handle(room, peer.key, command, context)

        await self.change(decide)

    async def change(self, decide: Callable[[Room], Change]) -> Room:
        async with self._lock:
            await self._change(decide)
            return self.room

    def resend_state(self, peer: Peer) -> None:
        if peer in self.peers.all:
            self.peers.send_state([peer], self.room, self._node.now())

    async def heartbeat(self) -> None:
        """Keep this node's presence alive, and catch whatever the hints missed."""
        if self._node.shared:
            await self._in_background(self._check_version)

    async def _change(self, decide: Callable[[Room], Change]) -> None:
        for _ in range(MAX_ATTEMPTS):
            try:
                room, log = decide(self.room)
            except Refusal:
                # It may only be our cache that is behind.
                if self._node.shared and await self._reload():
                    continue
                raise
            if room is self.room:
                if self._node.shared and await self._reload():
                    continue
                return
            stored = Stored(self._version + 1, snapshot.dump(room))
            entries = [snapshot.encode(entry) for entry in log]
            if await self._node.store.save(self.code, stored, room.round, entries):
                if log:
                    metrics.MOVES.inc()
                self._adopt(stored.version, room)
                return
            metrics.CONFLICTS.inc()
            await self._reload()
        raise StoreError(f"Room {self.code} lost {MAX_ATTEMPTS} writes in a row to other nodes")

    def _adopt(self, version: int, room: Room) -> None:
        if self._version:
            self.peers.tell(self.room, room, self._node.now())
        self._version, self.room = version, room
        self._set_alarm()

    async def _reload(self) -> bool:
        """Returns whether the store held something other than the cache."""
        before = self._version
        self._follow_hints()
        stored = await self._node.store.load(self.code)
        if stored is None:
            raise refuse("room_not_found")
        self._follow_hints(up_to=stored.version)
        room = self._parse(stored)
        if stored.version <= self._version:
            if (stored.version, room) == (self._version, self.room):
                return self._version != before
            # The store has lost writes or been restored. Only a new connection may go back.
            logger.warning("Room %s went back to version %d", self.code, stored.version)
            self.peers.dismiss_all(refuse("store_down"))
            self._hints.clear()
        self._adopt(stored.version, room)
        return True

    def _parse(self, stored: Stored) -> Room:
        try:
            return snapshot.load(stored.snapshot)
        except Refusal as refusal:
            logger.error("Room %s cannot be opened: %s", self.code, refusal.message)
            raise

    def _hear(self, stored: Stored | None) -> None:
        if stored is not None:
            if stored.version <= self._version:
                return
            self._hints = [*self._hints[-15:], stored]
            self._node.spawn(self._in_background(self._catch_up))
        elif not self._resync_queued:
            self._resync_queued = True
            self._node.spawn(self._in_background(self._resync))

    def _follow_hints(self, up_to: float = float("inf")) -> None:
        """Adopt the hinted versions that come next, so that peers see every state in turn."""
        for stored in sorted(self._hints):
            if self._version and stored.version == self._version + 1 <= up_to:
                self._adopt(stored.version, self._parse(stored))
        self._hints = [stored for stored in self._hints if stored.version > self._version]

    async def _catch_up(self) -> None:
        self._follow_hints()
        if self._hints:
            await self._reload()

    async def _resync(self) -> None:
        self._resync_queued = False
        await self._reload()
        await self._announce()

    async def _check_version(self) -> None:
        if await self._announce() != self._version:
            await self._reload()

    async def _announce(self) -> int:
        """Swap presence with the other nodes. Returns the room's version in the store."""
        if not (self._node.shared and self._version):
            return self._version
        here = snapshot.encode(self.peers.here) if self.peers.all else None
        sighting = await self._node.shared.announce(self.code, here)
        others = map(Presence.model_validate_json, sorted(sighting.elsewhere))
        self.peers.elsewhere = reduce(Presence.joined_with, others, NOBODY)
        self.peers.recount(self.room)
        return sighting.version

    async def _in_background(self, work: Callable[[], Coroutine[Any, Any, None]]) -> bool:
        """Run work that no client is waiting for. Returns whether the store answered."""
        try:
            async with self._lock:
                await work()
        except Refusal as refusal:
            self.peers.dismiss_all(refusal)
        except StoreError as error:
            note_store_error(error)
            return False
        return True

    def _asleep(self) -> bool:
        # Just after a restart, presence elsewhere may be what this node left before it died.
        fresh = self._node.now() - self._node.started_at < PRESENCE_LIFETIME_SECONDS * 1000
        present = self.peers.here if fresh else self.peers.presence
        return all(self.room.seat_of(key) is None for key in present.keys)

    def _set_alarm(self) -> None:
        """Only a node with a player connected keeps time, so an empty room sleeps."""
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
        deadline = clock.next_deadline(self.room, self._node.bot_pace)
        if deadline and any(peer.seat is not None for peer in self.peers.all):
            self._ring_in(max(1, deadline.at - self._node.now()) / 1000)

    def _ring_in(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        self._alarm = loop.call_later(seconds, lambda: self._node.spawn(self._ring()))

    async def _ring(self) -> None:
        def fire(room: Room) -> Change:
            return clock.fire(room, self._node.now(), self._node.bot_pace)

        answered = await self._in_background(partial(self._change, fire))
        self._set_alarm()
        if self._alarm and not answered:
            self._alarm.cancel()
            self._ring_in(ALARM_RETRY_SECONDS)
