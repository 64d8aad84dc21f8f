"""Rooms in Redis or Valkey, shared by any number of nodes. `redis_scripts.py` has the layout.

A room's channel carries a notice of each write, and "0 NODE" when a node's presence changes.
Whatever else a node hears there makes it read the room again. A format 1 node takes our notices
that way, finds a room that is too new for it, and lets go of it.

A move that no other node would hear of gets no notice.
"""

import asyncio
import re
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress

from yourturn.stores import redis_scripts as scripts
from yourturn.stores.base import (
    NO_PARTS,
    PRESENCE_LIFETIME_SECONDS,
    USUAL_FILING,
    Answer,
    Filing,
    Hint,
    SharedStore,
    Sighting,
    Spares,
    Stored,
    StoredMove,
    StoreError,
)
from yourturn.stores.packing import Pieces, split_parts
from yourturn.stores.redis_checks import (
    FORMAT_KEY,
    Markers,
    refuse_the_wrong_server,
    warn_of_risks,
)
from yourturn.stores.redis_client import RedisClient
from yourturn.stores.redis_due_times import DueTimes
from yourturn.stores.redis_moves import KeyedMove, MoveCalls
from yourturn.stores.redis_pubsub import PubSub
from yourturn.stores.redis_rounds import Rounds
from yourturn.stores.redis_scripts import VALUES_KEY, key_for
from yourturn.stores.redis_sparing import start_sparing
from yourturn.stores.redis_url import RedisUrl

__all__ = ["FORMAT_KEY", "RedisStore", "key_for"]

ROOMS_ANNOUNCED_AT_ONCE = 200
NOTICE_HEADER = re.compile(rb"v2 (\d+) (\d+)\n")
# One damaged room is no failure of the store. The hub will find that this does not parse.
DAMAGED_ROOM = Stored(1, b"")


def _read_notice(message: bytes) -> Stored | None:
    header = NOTICE_HEADER.match(message)
    if header is None:
        return None
    end = header.end() + int(header[2])
    parts = split_parts(message[end:]) or NO_PARTS
    return Stored(int(header[1]), message[header.end() : end], parts)


LEASE_PREFIX = "yourturn:lease:"


class RedisStore(SharedStore):
    def __init__(self, url: RedisUrl, spares: Spares | None = None) -> None:
        self._spares = spares
        self._url = url
        self._client = RedisClient(url)
        self._pubsub = PubSub(self._client)
        self._markers = Markers(self._client)
        self._rounds = Rounds(self._client)
        self._due_times = DueTimes(self._client)
        self._node_id = secrets.token_hex(8).encode()
        self._moves = MoveCalls(self._client, self._node_id, super().save_moves)
        self._chores: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        try:
            await refuse_the_wrong_server(self._client)
            await self._client.open()
            await self._markers.place()
        except StoreError:
            await self.close()
            raise
        shards = self._client.key_on_each_shard(FORMAT_KEY)
        await asyncio.gather(*(warn_of_risks(self._client, shard) for shard in shards))
        self._chores = [asyncio.create_task(self._markers.watch())]
        if self._spares:
            self._chores.append(await start_sparing(self._client, self._spares))

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
            await asyncio.wait([chore])
        await self._moves.close()
        await self._rounds.close()
        await self._pubsub.close()
        await self._client.close()

    async def check(self) -> None:
        keys = self._client.key_on_each_shard(FORMAT_KEY).values()
        await asyncio.gather(*(self._client.run(scripts.PROBE, key) for key in keys))
        await self._markers.confirm()

    async def load(self, code: str) -> Stored | None:
        key = key_for(code)
        names: list[str] = []
        # One call must read it all, so ask again until we asked for the parts that it has.
        while True:
            version, snapshot, listed, *values = await self._client.fields(
                key, "version", "snapshot", "parts", *(f"part:{name}" for name in names)
            )
            asked, names = names, (listed or b"").decode(errors="replace").split()
            if asked == names:
                break
        if version is None and snapshot is None:
            await self._markers.confirm_absence(key)
            return None
        if not (version and version.isdigit() and snapshot):
            return DAMAGED_ROOM
        parts = {name: value for name, value in zip(names, values, strict=True) if value}
        return Stored(int(version), snapshot, parts or NO_PARTS)

    async def save(
        self,
        code: str,
        stored: Stored,
        round_number: int,
        log: Sequence[bytes],
        filing: Filing = USUAL_FILING,
    ) -> bool:
        if self._markers.missing:
            # A room that was made now would be wiped by the restore.
            await self._markers.confirm()
        key, channel = key_for(code), self._channel(code)
        notice, entries = scripts.write_notice(*stored), b"\n".join(log)
        lifetime, due_at, summary = filing
        if due_at is not None:
            await self._due_times.add(code, due_at)
        change: list[bytes | int] = [
            round_number,
            entries,
            lifetime,
            b"" if due_at is None else due_at,
        ]
        if summary is not None:
            change.append(summary)
        was_due = await self._client.run(scripts.SAVE, key, channel, notice, *change)
        if was_due is None:
            return False
        if summary is not None:
            self._rounds.pack_soon(key)
        # The write stands whatever becomes of this.
        with suppress(StoreError):
            await self._due_times.settle(code, int(was_due) if was_due else None, due_at)
        return True

    def save_moves(self, moves: Sequence[StoredMove], answer: Answer) -> None:
        together = []
        for move in moves:
            if self._url.cluster or self._markers.missing or move.filing.due_at is not None:
                super().save_moves([move], answer)
            else:
                is_subscribed = self._pubsub.is_subscribed(self._channel(move.code))
                together.append(KeyedMove(move, key_for(move.code), is_subscribed))
        self._moves.send(together, answer)

    async def log(self, code: str, round_number: int) -> list[bytes]:
        return [entry async for piece in self.log_pieces(code, round_number) for entry in piece]

    def log_pieces(self, code: str, round_number: int) -> Pieces:
        return self._rounds.log_pieces(key_for(code), round_number)

    async def history(self, code: str, before: int | None, limit: int) -> list[bytes]:
        return await self._rounds.history(key_for(code), before, limit)

    async def rewrite_round(
        self, code: str, round_number: int, summary: bytes | None, log: Sequence[bytes] | None
    ) -> None:
        await self._rounds.rewrite(key_for(code), round_number, summary, log)

    async def due(self, until_ms: int, limit: int) -> list[str]:
        return await self._due_times.due(until_ms, limit)

    async def values(self) -> dict[str, bytes]:
        values = await self._client.call(VALUES_KEY, "HGETALL", VALUES_KEY)
        return {name.decode(): value for name, value in values.items()}

    async def set_value(self, name: str, value: bytes, replace: bool = True) -> None:
        # A store that was emptied must stay so, for a backup to be restored into it.
        await self._markers.confirm()
        command = "HSET" if replace else "HSETNX"
        await self._client.call(VALUES_KEY, command, VALUES_KEY, name, value)

    async def lease(self, name: str, value: bytes, seconds: int) -> bool:
        key = LEASE_PREFIX + name
        return bool(await self._client.call(key, "SET", key, value, "NX", "EX", seconds))

    async def leased(self, name: str) -> bytes | None:
        key = LEASE_PREFIX + name
        value: bytes | None = await self._client.call(key, "GET", key)
        return value

    async def delete(self, code: str) -> bool:
        return bool(await self._client.run(scripts.DELETE, key_for(code), self._channel(code)))

    async def watch(self, code: str, hint: Hint) -> None:
        own_presence = b"0 " + self._node_id

        def listen(message: bytes | None) -> None:
            if message != own_presence:
                hint(_read_notice(message or b""))

        await self._pubsub.subscribe(self._channel(code), listen)

    def unwatch(self, code: str) -> None:
        self._pubsub.unsubscribe(self._channel(code))

    async def announce(self, code: str, presence: bytes | None) -> Sighting:
        (sighting,) = await self._announce([(code, presence)])
        return sighting

    async def announce_all(self, presences: Mapping[str, bytes | None]) -> dict[str, Sighting]:
        if self._url.cluster:
            # There, a script may touch only one slot.
            return await super().announce_all(presences)
        rooms = list(presences.items())
        sightings: list[Sighting] = []
        for start in range(0, len(rooms), ROOMS_ANNOUNCED_AT_ONCE):
            sightings += await self._announce(rooms[start : start + ROOMS_ANNOUNCED_AT_ONCE])
        return dict(zip(presences, sightings, strict=True))

    async def _announce(self, rooms: list[tuple[str, bytes | None]]) -> list[Sighting]:
        keys = [key_for(code) for code, _ in rooms]
        words: list[str | bytes | int] = [self._node_id, PRESENCE_LIFETIME_SECONDS]
        for code, presence in rooms:
            words += [self._channel(code), presence or b""]
        replies = await self._client.call(
            keys[0], "EVAL", scripts.ANNOUNCE, len(keys), *keys, *words
        )
        return [Sighting(*reply) for reply in replies]

    def _channel(self, code: str) -> str:
        # Channels span databases, and another may hold a copy of this room.
        return f"{key_for(code)}:{self._url.database}"
