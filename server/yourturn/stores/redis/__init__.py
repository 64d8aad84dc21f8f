"""Rooms in Redis or Valkey, shared by any number of nodes. `layout.py` says where things are."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass
from pathlib import Path

from yourturn.stores.base import ShouldKeep, Store
from yourturn.stores.location import Location, Source, Target
from yourturn.stores.redis.checks import Markers, refuse_the_wrong_server
from yourturn.stores.redis.client import RedisClient
from yourturn.stores.redis.dumps import RedisSource, RedisTarget
from yourturn.stores.redis.store import RedisStore
from yourturn.stores.redis.url import RedisUrl, read_redis_url


@dataclass
class RedisLocation(Location):
    url: RedisUrl

    def __str__(self) -> str:
        return str(self.url)

    def store(self, should_keep: ShouldKeep | None = None) -> Store:
        return RedisStore(self.url, should_keep)

    @asynccontextmanager
    async def source(self) -> AsyncIterator[Source]:
        async with self._connected() as client:
            await Markers(client).refuse_a_newer_format()
            with closing(sqlite3.connect("")) as scratch:
                yield RedisSource(client, scratch)

    @asynccontextmanager
    async def target(self) -> AsyncIterator[Target]:
        async with self._connected() as client:
            await Markers(client).place()
            with closing(sqlite3.connect("")) as scratch:
                yield RedisTarget(client, scratch)

    def copy_to_file(self, empty_file: Path) -> bool:
        return False

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[RedisClient]:
        client = RedisClient(self.url)
        try:
            await refuse_the_wrong_server(client)
            await client.open()
            yield client
        finally:
            await client.close()


def locate(url: str) -> Location:
    return RedisLocation(read_redis_url(url))
