"""The indexes of due times in Redis, whose entries read "CODE TIME FIELD".

In a cluster no script can change both a room and an index. So the room's own field is the truth,
and the index holds at least that: an entry is added before the write that it stands for, and when
it comes due it is dropped unless the room still agrees.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress

from yourturn.stores.base import StoreError, Timeline
from yourturn.stores.redis.client import RedisClient
from yourturn.stores.redis.layout import DUE_FIELDS, key_for

# Format 2's entries name no field. Its nodes would drop ours, so we only read there.
FORMAT_2_INDEX = "yourturn:due"
INDEXES: dict[Timeline, list[str]] = {
    "running": ["yourturn:due:running", FORMAT_2_INDEX],
    "calendar": ["yourturn:due:calendar"],
}
ENTRIES_AT_ONCE = 100


class DueTimes:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    @asynccontextmanager
    async def adding(
        self, code: str, of_room: Mapping[Timeline, int], of_rounds: Mapping[int, int]
    ) -> AsyncIterator[None]:
        """Goes around the write that gives a room these times."""
        times = [(timeline, at, DUE_FIELDS[timeline]) for timeline, at in of_room.items()]
        times += [("running", at, f"due:{number}") for number, at in of_rounds.items()]
        entries = [(INDEXES[timeline][0], f"{code} {at} {field}") for timeline, at, field in times]
        for entry in entries:
            await self._add(*entry)
        yield
        # Again, since one that came due before its write was dropped. The write stands anyway.
        with suppress(StoreError):
            for entry in entries:
                await self._add(*entry)

    async def due(self, timeline: Timeline, until: int, limit: int) -> list[str]:
        entries = [
            entry.split()
            for index in INDEXES[timeline]
            for entry in await self._earliest(index, until, limit)
        ]
        entries.sort(key=lambda words: int(words[1]))
        return list(dict.fromkeys(words[0] for words in entries))[:limit]

    async def _earliest(self, index: str, until: int, rooms: int) -> list[str]:
        """True entries, for that many rooms if there are so many."""
        true: list[str] = []
        while len({entry.partition(" ")[0] for entry in true}) < rooms:
            query = ("ZRANGEBYSCORE", index, "-inf", until, "LIMIT", len(true), ENTRIES_AT_ONCE)
            entries = [entry.decode() for entry in await self._client.call(index, *query)]
            kept = await asyncio.gather(*(self._keep_if_true(index, entry) for entry in entries))
            true += [entry for entry, is_true in zip(entries, kept, strict=True) if is_true]
            if len(entries) < ENTRIES_AT_ONCE:
                break
        return true

    async def _keep_if_true(self, index: str, entry: str) -> bool:
        if await self._is_true(entry):
            return True
        await self._client.call(index, "ZREM", index, entry)
        # A write of that very time may have come in between.
        if is_true := await self._is_true(entry):
            await self._add(index, entry)
        return is_true

    async def _is_true(self, entry: str) -> bool:
        code, at, field, *_ = *entry.split(), DUE_FIELDS["running"]
        return await self._client.fields(key_for(code), field) == [at.encode()]

    async def _add(self, index: str, entry: str) -> None:
        await self._client.call(index, "ZADD", index, entry.split()[1], entry)
