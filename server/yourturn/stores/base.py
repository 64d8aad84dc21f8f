"""What the hub needs from a store. A store holds bytes and knows nothing of games.

A room is a head (`snapshot`), named parts, a log for each round, a summary of each finished round,
and a due time. Part names are short ASCII, without spaces. Parts and log entries hold no newline.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple, TypeAlias

from yourturn.stores.leases import MemoryLeases

ROOM_LIFETIME_SECONDS = 30 * 24 * 3600
HEARTBEAT_SECONDS = 3
PRESENCE_LIFETIME_SECONDS = 3 * HEARTBEAT_SECONDS
ENTRIES_PER_PIECE = 256
CALLS_AT_ONCE = 16


class StoreError(Exception):
    """The store failed, and the message says why. A write may or may not have happened."""


class _NoParts(Mapping[str, bytes]):
    """An empty mapping that can be hashed, and so can a `Stored` that has no parts."""

    def __getitem__(self, name: str) -> bytes:
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(())

    def __len__(self) -> int:
        return 0

    def __hash__(self) -> int:
        return 0


NO_PARTS: Mapping[str, bytes] = _NoParts()


class Stored(NamedTuple):
    """A whole room, from `load`. A write or a hint holds only what changed."""

    version: int
    snapshot: bytes  # in a write or a hint, b"" means unchanged
    parts: Mapping[str, bytes] = NO_PARTS  # in a write or a hint, b"" deletes that part


class Filing(NamedTuple):
    """How to keep a room after a write."""

    keep_seconds: int = ROOM_LIFETIME_SECONDS  # counted from this write
    due_at: int | None = None  # when a node must wake the room, in ms since the epoch
    summary: bytes | None = None  # the history entry of the round that this write ends


USUAL_FILING = Filing()


@dataclass(slots=True)
class StoredMove:
    """The usual write: one log entry and some parts, with the head as it was."""

    code: str
    version: int
    parts: Mapping[str, bytes]
    round: int
    entry: bytes
    filing: Filing
    saved: bool | StoreError = False  # the store's answer: what `save` would return or raise

    def as_write(self) -> tuple[str, Stored, int, list[bytes], Filing]:
        """The arguments for `Store.save`."""
        stored = Stored(self.version, b"", self.parts)
        return self.code, stored, self.round, [self.entry], self.filing


class Sighting(NamedTuple):
    version: int  # 0 if the room is gone
    elsewhere: list[bytes]  # what each other living node last announced


# Called with what a write changed, or with None for "read everything again".
Hint: TypeAlias = Callable[[Stored | None], None]

# Called with moves whose `saved` has been set.
Answer: TypeAlias = Callable[[Sequence[StoredMove]], None]

# Asked with the head of a room that is about to expire. One that it spares gets a new lifetime.
Spares: TypeAlias = Callable[[bytes], bool]


class Store(ABC):
    """Every method raises `StoreError` when the store fails, and none hangs."""

    @abstractmethod
    async def open(self) -> None:
        """Refuses, untouched, a store that a newer release wrote."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def check(self) -> None:
        """Returns only if a move could be stored now."""

    @abstractmethod
    async def load(self, code: str) -> Stored | None:
        """None if there is no such room. A store that was emptied or replaced raises instead."""

    @abstractmethod
    def save(
        self,
        code: str,
        stored: Stored,
        round_number: int,
        log: Sequence[bytes],
        filing: Filing = USUAL_FILING,
    ) -> Awaitable[bool]:
        """Write what changed and append to the round's log, all or nothing.

        False, with nothing written, unless the room is at `stored.version - 1`. Version 1 makes
        a room.
        """

    def save_moves(self, moves: Sequence[StoredMove], answer: Answer) -> None:
        """`save` for one move in each of several rooms, which a store may write together.

        Each move is in exactly one call of `answer`, perhaps before this has returned.
        """
        for move in moves:
            saving = asyncio.create_task(self._save_move(move))
            _saving.add(saving)
            saving.add_done_callback(partial(_report, answer, move))

    async def _save_move(self, move: StoredMove) -> bool:
        """`save` need not be a coroutine, and may raise as it is called."""
        return await self.save(*move.as_write())

    @abstractmethod
    async def log(self, code: str, round_number: int) -> list[bytes]: ...

    async def log_pieces(self, code: str, round_number: int) -> AsyncIterator[list[bytes]]:
        """The round's log, up to `ENTRIES_PER_PIECE` at a time, without holding the loop."""
        entries = await self.log(code, round_number)
        for start in range(0, len(entries), ENTRIES_PER_PIECE):
            yield entries[start : start + ENTRIES_PER_PIECE]

    async def history(self, code: str, before: int | None, limit: int) -> list[bytes]:
        """The summaries of the rounds below `before`, or of all rounds, newest first."""
        raise self._lacks("history")

    async def rewrite_round(
        self, code: str, round_number: int, summary: bytes | None, log: Sequence[bytes] | None
    ) -> None:
        """Replace a finished round's summary, its log or both. None keeps what is there.

        It does nothing if the room is gone.
        """
        raise self._lacks("rewrite_round")

    async def due(self, until_ms: int, limit: int) -> list[str]:
        """The rooms whose due time is `until_ms` or earlier, earliest first."""
        raise self._lacks("due")

    async def delete(self, code: str) -> bool:
        """Erase a room and all its rounds. Returns whether there was one."""
        raise self._lacks("delete")

    async def values(self) -> dict[str, bytes]:
        """The server's own few values, by name. They belong to no room, and never expire."""
        raise self._lacks("values")

    async def set_value(self, name: str, value: bytes, replace: bool = True) -> None:
        """Without `replace`, a value that is there already stays."""
        raise self._lacks("set_value")

    async def lease(self, name: str, value: bytes, seconds: int) -> bool:
        """Hold a value under a name for a while. False if the name is in use.

        Leases are in no backup. Unless a store is shared, they end with the process too.
        """
        return self._leases.take(name, value, seconds)

    async def leased(self, name: str) -> bytes | None:
        return self._leases.find(name)

    @cached_property
    def _leases(self) -> MemoryLeases:
        return MemoryLeases()

    def _lacks(self, method: str) -> StoreError:
        return StoreError(f"{type(self).__name__} does not implement {method}()")


# The event loop holds its tasks only weakly.
_saving: set[asyncio.Future[bool]] = set()


def _report(answer: Answer, move: StoredMove, saving: asyncio.Future[bool]) -> None:
    _saving.discard(saving)
    failure = StoreError("The node is stopping") if saving.cancelled() else saving.exception()
    if failure is None:
        move.saved = saving.result()
    else:
        move.saved = failure if isinstance(failure, StoreError) else StoreError(repr(failure))
    answer([move])


def fail_moves(moves: Sequence[StoredMove], cause: str) -> None:
    for move in moves:
        move.saved = StoreError(cause)


class SharedStore(Store):
    """A store that several nodes use at once, and through which they hear of each other."""

    @abstractmethod
    async def watch(self, code: str, hint: Hint) -> None:
        """Hints may be lost. One of None follows whenever the store knows that some were.

        It never fails: if the store is out of reach, the watch begins when it is back.
        """

    @abstractmethod
    def unwatch(self, code: str) -> None: ...

    @abstractmethod
    async def announce(self, code: str, presence: bytes | None) -> Sighting:
        """Say who is at this node, for `PRESENCE_LIFETIME_SECONDS`. None withdraws that.

        The room's other watchers get a hint of None if it differs from the last announcement.
        """

    async def announce_all(self, presences: Mapping[str, bytes | None]) -> dict[str, Sighting]:
        """`announce` for many rooms, by code, in as few calls as the store allows."""
        rooms = list(presences.items())
        sightings: list[Sighting] = []
        for start in range(0, len(rooms), CALLS_AT_ONCE):
            some = rooms[start : start + CALLS_AT_ONCE]
            sightings += await asyncio.gather(*(self.announce(*room) for room in some))
        return dict(zip(presences, sightings, strict=True))
