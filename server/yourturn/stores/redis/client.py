"""redis-py, for one server or a cluster, set up so that no call is repeated and none hangs."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeAlias

from redis.asyncio import Connection, Redis, RedisCluster, SSLConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import InvalidResponse, ReadOnlyError, RedisClusterException, RedisError

from yourturn.stores.base import StoreError
from yourturn.stores.redis.url import RedisUrl

CALL_SECONDS = 3
CLOSE_SECONDS = 1
CALLS_PER_SHARD = 32
SLOTS = 16384
FAILURES = (RedisError, RedisClusterException, OSError)

# A server's host and port. A lone server is its own only shard.
Shard: TypeAlias = tuple[str, int]

# It would log a line for each failed call. We report an outage ourselves.
logging.getLogger("redis").setLevel(logging.CRITICAL)


@contextmanager
def _keeping_cancellation() -> Iterator[None]:
    """redis-py sends through `asyncio.wait_for`, which on Python 3.11 can swallow one."""
    task = asyncio.current_task()
    assert task
    before = task.cancelling()
    try:
        yield
    finally:
        if task.cancelling() > before:
            raise asyncio.CancelledError


class RedisClient:
    def __init__(self, url: RedisUrl) -> None:
        self.url = url
        self._tasks: set[asyncio.Task[None]] = set()
        self._options: dict[str, Any] = {
            **url.access,
            # A write whose reply was lost may have happened, so it must not be sent again.
            "retry": Retry(NoBackoff(), 0),
            "protocol": 2,
            "socket_connect_timeout": CALL_SECONDS - 1,
        }
        options = {**self._options, "host": url.host, "port": url.port, "ssl": url.tls}
        self._redis: Any
        if url.cluster:
            # Only after a timeout of its own does the client look for a shard's new primary.
            self._redis = RedisCluster(
                **options, socket_timeout=CALL_SECONDS - 1, require_full_coverage=False
            )
        else:
            self._redis = Redis(**options, socket_timeout=None, db=url.database)
        # redis-py's pools raise when they run out. Calls wait here, where a shard that
        # hangs holds up no other.
        self._pools: dict[Shard, asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(CALLS_PER_SHARD)
        )

    async def open(self) -> None:
        try:
            async with asyncio.timeout(CALL_SECONDS):
                with _keeping_cancellation():
                    await self._redis.initialize()
        except FAILURES as error:
            raise self.failure(error) from None

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs it in the background, until it ends or the client is closed."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def close(self) -> None:
        """Waits for a short while at most, whatever Redis and redis-py are doing."""
        # A task that is cancelled before its first step could not tell those who wait for it.
        await asyncio.sleep(0)
        for task in self._tasks:
            task.cancel()
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=CLOSE_SECONDS)
        with suppress(*FAILURES):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._redis.aclose()

    async def call(self, key: str, *command: str | bytes | float) -> Any:
        """Run a command that names `key`, on the shard that holds it."""
        try:
            async with asyncio.timeout(CALL_SECONDS), self._pools[self.shard_of(key)]:
                try:
                    return await self._execute(command)
                except ReadOnlyError:
                    if self.url.cluster:
                        raise
                    await self._leave_demoted_primary()
                    # A refused command did nothing, so it can be sent again.
                    return await self._execute(command)
        except FAILURES as error:
            raise self.failure(error) from None

    async def _execute(self, command: tuple[str | bytes | float, ...]) -> Any:
        with _keeping_cancellation():
            return await self._redis.execute_command(*command)

    async def _leave_demoted_primary(self) -> None:
        """The address may lead to the new primary by now, but only for new connections."""
        await self._redis.connection_pool.update_active_connections_for_reconnect()
        await self._redis.connection_pool.disconnect(inuse_connections=False)

    async def fields(self, key: str, *names: str) -> list[bytes | None]:
        values: list[bytes | None] = await self.call(key, "HMGET", key, *names)
        return values

    async def run(self, script: str, key: str, *arguments: str | bytes | int) -> Any:
        # Sent whole each time, so a server that has just restarted needs no preparing.
        return await self.call(key, "EVAL", script, 1, key, *arguments)

    async def ask(self, shard: Shard, *command: str) -> Any:
        """Put a question to one server, and give its answer unparsed."""
        connection = self.connection_to(shard)
        try:
            async with asyncio.timeout(CALL_SECONDS):
                with _keeping_cancellation():
                    await connection.send_command(*command)
                    return await connection.read_response()
        except FAILURES as error:
            raise self.failure(error) from None
        finally:
            await connection.disconnect(nowait=True)

    def connection_to(self, shard: Shard) -> Connection:
        kind = SSLConnection if self.url.tls else Connection
        return kind(host=shard[0], port=shard[1], socket_timeout=None, **self._options)

    def shard_of(self, key: str) -> Shard:
        if self.url.cluster:
            try:
                node = self._redis.get_node_from_key(key)
                return node.host, node.port
            except RedisClusterException:
                pass  # No shard has that slot just now, as the call itself will find.
        return self.url.host, self.url.port

    def key_on_each_shard(self, prefix: str) -> dict[Shard, str]:
        shards = len(self._redis.get_primaries()) if self.url.cluster else 1
        keys: dict[Shard, str] = {}
        for number in range(SLOTS):
            key = f"{prefix}:{number}"
            keys.setdefault(self.shard_of(key), key)
            if len(keys) >= shards:
                break
        return keys

    def failure(self, error: BaseException) -> StoreError:
        if isinstance(error, InvalidResponse):
            return StoreError(f"{self.url}: what answers on that port is not Redis")
        cause = self.url.without_password(str(error)) or "no answer in time"
        return StoreError(f"{self.url}: {cause}")
