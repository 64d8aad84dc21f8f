"""Runs a script once for the rooms that ask in the same turn of the loop.

Most of what a call costs is the call's own.
"""

import asyncio
from collections.abc import Mapping
from typing import Any, NamedTuple

from yourturn.stores.base import StoreError
from yourturn.stores.redis.client import RedisClient

# Bounds how long one call can hold the loop, and Redis.
LARGEST = 200
CALLS_AT_ONCE = 16


class Request(NamedTuple):
    key: str
    argument: bytes
    reply: asyncio.Future[Any]


class Batches:
    def __init__(self, client: RedisClient, script: str, *last_arguments: bytes | float) -> None:
        """The script takes one argument for each key, then `last_arguments`, and gives a list."""
        self._client = client
        self._script = script
        self._last_arguments = last_arguments
        self._next: list[Request] = []

    def run(self, key: str, argument: bytes) -> asyncio.Future[Any]:
        # In a cluster, a script may touch only one slot.
        if not self._next or len(self._next) >= LARGEST or self._client.url.cluster:
            self._next = []
            self._client.start(self._send(self._next))
        request = Request(key, argument, asyncio.get_running_loop().create_future())
        self._next.append(request)
        return request.reply

    async def run_all(self, arguments: Mapping[str, bytes]) -> dict[str, Any]:
        """By key. One batch at a time, so that moves can come in between."""
        keys, replies = list(arguments), []
        step = CALLS_AT_ONCE if self._client.url.cluster else LARGEST
        for start in range(0, len(keys), step):
            some = keys[start : start + step]
            replies += await asyncio.gather(*(self.run(key, arguments[key]) for key in some))
        return dict(zip(keys, replies, strict=True))

    async def _send(self, batch: list[Request]) -> None:
        if batch is self._next:
            self._next = []
        keys, arguments, replies = zip(*batch, strict=True)
        cause = "The store is closing"
        try:
            values = await self._client.call(
                keys[0], "EVAL", self._script, len(keys), *keys, *arguments, *self._last_arguments
            )
            for reply, value in zip(replies, values, strict=True):
                if not reply.done():
                    reply.set_result(value)
        except Exception as error:
            cause = str(error)
        finally:
            for reply in replies:
                if not reply.done():
                    reply.set_exception(StoreError(cause))
