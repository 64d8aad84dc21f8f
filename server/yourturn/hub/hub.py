"""The rooms that this node has in memory: those that somebody is using right now."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial

from yourturn import metrics
from yourturn.failures import OUTAGE
from yourturn.hub import operations
from yourturn.hub.heartbeat import Heartbeat, beat_for_ever
from yourturn.hub.live_room import LiveRoom
from yourturn.hub.node import Node
from yourturn.hub.notifier import Notifier
from yourturn.hub.running_clock import steady_clock
from yourturn.hub.waker import Waker
from yourturn.hub.writes import write_for
from yourturn.identifiers import new_code
from yourturn.stores.base import StoreError
from yourturn_engine.messages import NewRoom
from yourturn_engine.rooms import commands
from yourturn_engine.rooms.member import Key, origin_of
from yourturn_engine.rooms.room import Room
from yourturn_engine.testing.watchdog import stopping_hangs

logger = logging.getLogger(__name__)

RECOVERY_CHECK_SECONDS = 1
# A store that hangs must not keep a stopping node alive.
CLOSING_SECONDS = 1
# Then other rooms get a turn, even if only bots are left in this one.
MOVES_PER_WAKING = 20
LONGEST_RULE_SECONDS = 3


class Hub:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.notifier = Notifier(node, self.using)
        self._rooms: dict[str, LiveRoom] = {}

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.node.store.open()
        self.node.started_at = steady_clock()
        self.node.spawn(self._look_for_recovery())
        if self.node.cluster:
            self.node.spawn(beat_for_ever(self.node.cluster, self._heartbeats, self.node.spawn))
        self.node.spawn(self.node.store.serve_operator(partial(operations.answer, self)))
        try:
            await self.node.running_clock.start(self.node.now())
            self.node.spawn(self.node.running_clock.run())
            self.node.spawn(Waker(self.node, self._wake).run())
            with stopping_hangs(LONGEST_RULE_SECONDS):
                yield
        finally:
            await self.notifier.finish()
            for task in self.node.tasks:
                task.cancel()
            self.node.bot_pool.close()
            with suppress(TimeoutError):
                async with asyncio.timeout(CLOSING_SECONDS):
                    await asyncio.gather(*self.node.tasks, return_exceptions=True)
                    await self.node.store.close()
                    await self.notifier.sender.close()

    async def create(self, request: NewRoom, key: Key, address: str) -> Room:
        node = self.node
        while True:
            code = new_code()
            made = commands.new_room(request, code, key, origin_of(address, code), node.context())
            if await node.store.commit(write_for(None, made, 0, {}, node)):
                metrics.ROOMS_MADE.inc()
                table = made.room.first_table
                logger.info(
                    "A room was made for %s with %d seats", table.choice.game, table.seat_limit
                )
                return made.room

    @contextmanager
    def using(self, code: str) -> Iterator[LiveRoom]:
        """The room stays in memory for as long as anyone is inside this block."""
        live = self._rooms.get(code)
        if live is None:
            live = self._rooms[code] = LiveRoom(code, self.node, self._forget)
            metrics.ROOMS_IN_MEMORY.inc()
        live.hold()
        try:
            yield live
        finally:
            live.release()

    def resend_rooms(self) -> None:
        """For when `node.invitation_site` has changed its answer."""
        for live in list(self._rooms.values()):
            live.clients.send_rooms()

    def _heartbeats(self) -> list[Heartbeat]:
        return [live.heartbeat for live in self._rooms.values() if live.heartbeat]

    def _forget(self, code: str) -> None:
        del self._rooms[code]
        metrics.ROOMS_IN_MEMORY.dec()

    async def _wake(self, code: str) -> bool:
        """Returns whether anything was due."""
        with self.using(code) as live:
            await live.read()
            found = live.state
            for number in [number for number, one in found.rounds.items() if one.is_slow]:
                for _ in range(MOVES_PER_WAKING):
                    before = live.state
                    await live.scheduler.play_due_move(number)
                    if live.state is before:
                        break
            await self.notifier.send_due(live)
            return live.state is not found

    async def _look_for_recovery(self) -> None:
        """Tell the host when an outage is over, even if nobody is playing."""
        while True:
            await asyncio.sleep(RECOVERY_CHECK_SECONDS)
            if OUTAGE.ongoing:
                with suppress(StoreError):
                    await self.node.store.check()
                    OUTAGE.end()
