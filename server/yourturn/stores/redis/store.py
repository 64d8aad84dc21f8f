"""The hub's interface, on Redis."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable

from yourturn.stores.base import (
    Cluster,
    HistoryKind,
    ShouldKeep,
    Store,
    StoredRoom,
    StoreError,
    Timeline,
    Write,
)
from yourturn.stores.location import RoomDump
from yourturn.stores.redis import scripts
from yourturn.stores.redis.batches import Batches
from yourturn.stores.redis.checks import Markers, refuse_the_wrong_server, warn_of_risks
from yourturn.stores.redis.client import RedisClient
from yourturn.stores.redis.cluster import RedisNodes
from yourturn.stores.redis.commits import request_for
from yourturn.stores.redis.due_times import DueTimes
from yourturn.stores.redis.dumps import read_room
from yourturn.stores.redis.layout import (
    EXPIRING_VALUE_PREFIX,
    FORMAT_KEY,
    HISTORY_FIELDS,
    VALUES_KEY,
    key_for,
)
from yourturn.stores.redis.ttl_renewal import start_renewing
from yourturn.stores.redis.url import RedisUrl

FIELDS_AT_ONCE = 512


class RedisStore(Store):
    def __init__(self, url: RedisUrl, should_keep: ShouldKeep | None = None) -> None:
        node_id = secrets.token_hex(8).encode()
        self._should_keep = should_keep
        self._client = RedisClient(url)
        self._nodes = RedisNodes(self._client, node_id)
        self._markers = Markers(self._client)
        self._due_times = DueTimes(self._client)
        self._commits = Batches(self._client, scripts.COMMIT, url.database, node_id)

    @property
    def cluster(self) -> Cluster:
        return self._nodes

    async def open(self) -> None:
        try:
            await refuse_the_wrong_server(self._client)
            await self._client.open()
            await self._markers.place()
        except StoreError:
            await self.close()
            raise
        shards = self._client.key_on_each_shard(FORMAT_KEY)
        risks = await asyncio.gather(*(warn_of_risks(self._client, shard) for shard in shards))
        self.risky_settings = {name: value for risk in risks for name, value in risk.items()}
        self._client.start(self._markers.watch())
        if self._should_keep:
            await start_renewing(self._client, self._should_keep)

    async def close(self) -> None:
        await self._client.close()

    async def check(self) -> None:
        keys = self._client.key_on_each_shard(FORMAT_KEY).values()
        await asyncio.gather(*(self._client.run(scripts.PROBE, key) for key in keys))
        await self._markers.confirm()

    async def load(self, code: str) -> StoredRoom | None:
        room = await read_room(self._client, code, with_past=False)
        if room is None:
            await self._markers.confirm_absence(key_for(code))
        return room.stored if room else None

    async def commit(self, write: Write) -> bool:
        if self._markers.missing:
            # A room that was made now would be wiped by the restore.
            await self._markers.confirm()
        rounds_due_at = {one.number: one.due_at for one in write.rounds if one.due_at is not None}
        async with self._due_times.adding(write.code, write.due_at, rounds_due_at):
            outcome = await self._send(write)
            if outcome == scripts.OLD_LAYOUT:
                old_room = await read_room(self._client, write.code, with_past=True)
                outcome = await self._send(write, old_room)
        if isinstance(outcome, bytes):
            raise StoreError(f"{self._client.url}: {outcome.decode(errors='replace')}")
        return outcome == scripts.WRITTEN

    def _send(self, write: Write, old_room: RoomDump | None = None) -> Awaitable[int | bytes]:
        request = request_for(write, self._nodes.is_subscribed(write.code), old_room)
        return self._commits.run(key_for(write.code), request)

    async def delete(self, code: str) -> bool:
        channel = self._nodes.channel_of(code)
        return bool(await self._client.run(scripts.DELETE, key_for(code), channel))

    async def log(self, code: str, number: int, start: int, limit: int) -> list[bytes]:
        layout, count = await self._client.fields(key_for(code), "layout", f"entries:{number}")
        if layout is None:
            old_room = await read_room(self._client, code, with_past=True)
            return list(old_room.logs.get(number, ())[start : start + limit]) if old_room else []
        positions = range(start, min(start + limit, int(count or 0)))
        return await self._numbered(code, f"entry:{number}", positions, limit)

    async def history(
        self, code: str, kind: HistoryKind, before: int | None, limit: int
    ) -> list[bytes]:
        (last,) = await self._client.fields(key_for(code), f"last_{HISTORY_FIELDS[kind]}")
        highest = int(last or -1) if before is None else min(int(last or -1), before - 1)
        return await self._numbered(code, HISTORY_FIELDS[kind], range(highest, -1, -1), limit)

    async def _numbered(self, code: str, kind: str, numbers: range, limit: int) -> list[bytes]:
        """The first `limit` of those fields that exist."""
        values: list[bytes] = []
        count = min(limit, FIELDS_AT_ONCE)
        while numbers and len(values) < limit:
            names = [f"{kind}:{number}" for number in numbers[:count]]
            found = await self._client.fields(key_for(code), *names)
            values += [value for value in found if value is not None]
            numbers, count = numbers[count:], FIELDS_AT_ONCE
        return values[:limit]

    async def due(self, timeline: Timeline, until: int, limit: int) -> list[str]:
        return await self._due_times.due(timeline, until, limit)

    async def get_value(self, name: str) -> bytes | None:
        (value,) = await self._client.fields(VALUES_KEY, name)
        key = EXPIRING_VALUE_PREFIX + name
        return await self._client.call(key, "GET", key) if value is None else value

    async def set_value(
        self, name: str, value: bytes, *, replace: bool = True, seconds: int | None = None
    ) -> bool:
        if seconds is not None:
            key, condition = EXPIRING_VALUE_PREFIX + name, () if replace else ("NX",)
            return bool(await self._client.call(key, "SET", key, value, "EX", seconds, *condition))
        # A store that was emptied must stay so, for a backup to be restored into it.
        await self._markers.confirm()
        command = "HSET" if replace else "HSETNX"
        return (
            bool(await self._client.call(VALUES_KEY, command, VALUES_KEY, name, value)) or replace
        )

    async def serve_operator(self, answer: Callable[[bytes], Awaitable[bytes]]) -> None:
        """Every command can use Redis directly, so none comes."""
        await asyncio.Event().wait()
