"""Sharded pub/sub that owns up to its gaps.

redis-py's own resubscribes in silence, and never notices a link that has died without a reset.
Here each shard has one link, which must answer pings. When a link fails its channels are
subscribed again, and each listener is told that it may have missed something.
"""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeAlias

from redis.asyncio import Connection

from yourturn.stores.redis.client import FAILURES, RedisClient, Shard

logger = logging.getLogger(__name__)

PING_SECONDS = 1
SILENCE_SECONDS = 3
RETRY_SECONDS = 0.5
CONFIRM_SECONDS = 1

# Called with a message, or with None when some may have been lost.
Listener: TypeAlias = Callable[[bytes | None], None]
Outbox: TypeAlias = asyncio.Queue[tuple[str, ...]]


@dataclass(eq=False)
class Subscription:
    listener: Listener
    shard: Shard | None = None  # None while it waits for a link
    confirmed: asyncio.Event = field(default_factory=asyncio.Event)
    missed_some: bool = False

    def lose(self) -> None:
        self.shard = None
        self.confirmed.clear()
        self.missed_some = True


class PubSub:
    def __init__(self, client: RedisClient) -> None:
        self._client = client
        self._subscriptions: dict[str, Subscription] = {}
        self._outboxes: dict[Shard, Outbox] = {}
        self._broken: set[Shard] = set()

    async def subscribe(self, channel: str, listener: Listener) -> None:
        """Waits for the server's word, but not for long: play can go on without pub/sub."""
        subscription = self._subscriptions[channel] = Subscription(listener)
        self._place(channel, subscription)
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(CONFIRM_SECONDS):
                await subscription.confirmed.wait()
        subscription.missed_some = not subscription.confirmed.is_set()

    def is_subscribed(self, channel: str) -> bool:
        subscription = self._subscriptions.get(channel)
        return subscription is not None and subscription.confirmed.is_set()

    def unsubscribe(self, channel: str) -> None:
        subscription = self._subscriptions.pop(channel, None)
        if subscription and subscription.shard in self._outboxes:
            self._outboxes[subscription.shard].put_nowait(("SUNSUBSCRIBE", channel))

    def _place(self, channel: str, subscription: Subscription) -> None:
        shard = subscription.shard = self._client.shard_of(channel)
        if shard not in self._outboxes:
            self._outboxes[shard] = asyncio.Queue()
            self._client.start(self._link(shard))
        self._outboxes[shard].put_nowait(("SSUBSCRIBE", channel))

    async def _link(self, shard: Shard) -> None:
        connection = self._client.connection_to(shard)
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                await connection.connect()  # type: ignore[no-untyped-call]
            async with asyncio.TaskGroup() as both:
                both.create_task(self._send(connection, self._outboxes[shard]))
                both.create_task(self._listen(connection, shard))
        except* FAILURES as errors:
            if shard not in self._broken:
                self._broken.add(shard)
                cause = self._client.failure(errors.exceptions[0])
                logger.warning("News from other nodes is cut off, so it will be late. %s", cause)
        finally:
            del self._outboxes[shard]
            for subscription in self._subscriptions.values():
                if subscription.shard == shard:
                    subscription.lose()
            await connection.disconnect(nowait=True)
        await asyncio.sleep(RETRY_SECONDS)
        for channel, subscription in self._subscriptions.items():
            if subscription.shard is None:
                self._place(channel, subscription)

    async def _send(self, connection: Connection, outbox: Outbox) -> None:
        while True:
            try:
                async with asyncio.timeout(PING_SECONDS):
                    command = await outbox.get()
            except TimeoutError:
                command = ("PING",)
            await connection.send_command(*command)

    async def _listen(self, connection: Connection, shard: Shard) -> None:
        clock, renew_at = asyncio.get_running_loop().time, 0.0
        async with asyncio.timeout(SILENCE_SECONDS) as silence:
            while True:
                reply = await connection.read_response()
                # A timer for each message would cost as much as reading it.
                if clock() > renew_at:
                    silence.reschedule(clock() + SILENCE_SECONDS)
                    renew_at = clock() + PING_SECONDS / 2
                if shard in self._broken:
                    self._broken.remove(shard)
                    logger.info("News from other nodes is arriving again")
                if isinstance(reply, list) and reply[0] != b"pong":
                    self._hear(reply[0], reply[1].decode(), reply[2])

    def _hear(self, kind: bytes, channel: str, message: bytes) -> None:
        subscription = self._subscriptions.get(channel)
        if subscription is None:
            return
        if kind == b"smessage":
            subscription.listener(message)
        elif kind == b"ssubscribe":
            subscription.confirmed.set()
            if subscription.missed_some:
                subscription.listener(None)
        elif subscription.confirmed.is_set():
            # The server unsubscribed us, as it does when a slot moves to another shard.
            subscription.lose()
            self._place(channel, subscription)
