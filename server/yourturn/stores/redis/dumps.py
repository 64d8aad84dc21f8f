"""Whole rooms, out of a Redis and into one."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator, Mapping, Sequence

from yourturn.stores.location import ROOMS_PER_BATCH, RoomDump, Source, Target
from yourturn.stores.redis import scripts
from yourturn.stores.redis.client import RedisClient
from yourturn.stores.redis.due_times import DueTimes
from yourturn.stores.redis.layout import (
    FORMAT_KEY,
    VALUES_KEY,
    code_in,
    dump_from,
    fields_of,
    key_for,
)

KEYS_SCANNED_AT_ONCE = "1000"


async def read_room(client: RedisClient, code: str, *, with_past: bool) -> RoomDump | None:
    seconds_left, words = await client.run(scripts.READ, key_for(code), int(with_past))
    names = (name.decode(errors="replace") for name in words[::2])
    fields = dict(zip(names, words[1::2], strict=True))
    return dump_from(code, fields, seconds_left) if fields else None


async def scan_codes(client: RedisClient) -> AsyncIterator[list[str]]:
    """A batch at a time, from each shard. A code may come twice."""
    for shard in client.key_on_each_shard(FORMAT_KEY):
        cursor = 0
        while True:
            command = ("SCAN", str(cursor), "MATCH", key_for("*"), "COUNT", KEYS_SCANNED_AT_ONCE)
            if client.url.cluster:
                following, keys = await client.ask(shard, *command)
            else:
                following, keys = await client.call(FORMAT_KEY, *command)
            yield [code_in(key) for key in keys]
            if not (cursor := int(following)):
                break


class RedisSource(Source):
    def __init__(self, client: RedisClient, scratch: sqlite3.Connection) -> None:
        self._client = client
        # To give each code once, they are gathered first, in a table that spills to disk.
        self._scratch = scratch
        self._scanned = False

    async def count(self) -> int:
        await self._scan_once()
        return int(self._scratch.execute("SELECT count(*) FROM codes").fetchone()[0])

    async def codes(self) -> AsyncIterator[list[str]]:
        await self._scan_once()
        rows = self._scratch.execute("SELECT code FROM codes ORDER BY code")
        while batch := rows.fetchmany(ROOMS_PER_BATCH):
            yield [code for (code,) in batch]

    async def read(self, codes: Sequence[str], *, with_past: bool) -> list[RoomDump]:
        reads = (read_room(self._client, code, with_past=with_past) for code in codes)
        return [room for room in await asyncio.gather(*reads) if room]

    async def server_values(self) -> dict[str, bytes]:
        values = await self._client.call(VALUES_KEY, "HGETALL", VALUES_KEY)
        return {name.decode(): value for name, value in values.items()}

    async def is_erasing(self) -> bool:
        """Redis's files are its own business."""
        return False

    async def _scan_once(self) -> None:
        if not self._scanned:
            self._scratch.execute("CREATE TABLE codes (code TEXT PRIMARY KEY) WITHOUT ROWID")
            async for codes in scan_codes(self._client):
                self._scratch.executemany("INSERT OR IGNORE INTO codes VALUES (?)", zip(codes))
            self._scanned = True


class RedisTarget(RedisSource, Target):
    async def add(self, rooms: Sequence[RoomDump]) -> set[str]:
        written = await asyncio.gather(*map(self._add, rooms))
        return {room.code for room, is_new in zip(rooms, written, strict=True) if is_new}

    async def set_server_values(self, values: Mapping[str, bytes]) -> None:
        for name, value in values.items():
            await self._client.call(VALUES_KEY, "HSET", VALUES_KEY, name, value)

    async def _add(self, room: RoomDump) -> bool:
        words = [word for field in fields_of(room).items() for word in field]
        lifetime = room.expires_at - int(time.time())
        async with DueTimes(self._client).adding(room.code, room.due_at, room.rounds_due_at):
            return bool(await self._client.run(scripts.ADD, key_for(room.code), lifetime, *words))
