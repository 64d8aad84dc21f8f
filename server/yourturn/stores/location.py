"""What the operator's commands need from a kind of store: whole rooms, out of it and into it."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from typing import NamedTuple

from yourturn.stores.base import HistoryKind, ShouldKeep, Store, StoredRoom, StoreError, Timeline

ROOMS_PER_BATCH = 32


class StoreInUse(StoreError):
    """One process at a time may open this store. `ask` reaches its `serve_operator`."""

    def __init__(self, message: str, ask: Callable[[bytes], bytes]) -> None:
        super().__init__(message)
        self.ask = ask


class RoomDump(NamedTuple):
    code: str
    stored: StoredRoom
    expires_at: int  # in seconds since the epoch
    due_at: Mapping[Timeline, int]
    rounds_due_at: Mapping[int, int]
    # These two are empty unless the past was asked for.
    history: Mapping[tuple[HistoryKind, int], bytes]
    logs: Mapping[int, Sequence[bytes]]

    def matches(self, other: "RoomDump") -> bool:
        """In all but the expiry, which each store counts by its own clock."""
        return self._replace(expires_at=other.expires_at) == other


class Source(ABC):
    """Reads any format, changes nothing, and is safe beside a server. Raises `StoreError`."""

    @abstractmethod
    async def count(self) -> int: ...

    @abstractmethod
    def codes(self) -> AsyncIterator[list[str]]:
        """Each room's code once, in batches of `ROOMS_PER_BATCH`."""

    @abstractmethod
    async def read(self, codes: Sequence[str], *, with_past: bool) -> list[RoomDump]:
        """Those that exist, each as it was at one moment."""

    @abstractmethod
    async def server_values(self) -> dict[str, bytes]:
        """Those that never expire."""

    @abstractmethod
    async def is_erasing(self) -> bool:
        """Whether the store has yet to wipe something that was erased from its files."""


class Target(Source):
    @abstractmethod
    async def add(self, rooms: Sequence[RoomDump]) -> set[str]:
        """Writes each room whole, unless its code is taken. Gives the codes that it wrote."""

    @abstractmethod
    async def set_server_values(self, values: Mapping[str, bytes]) -> None: ...


class Location(ABC):
    """A store's address. Two are equal if they lead to the same store."""

    @abstractmethod
    def __str__(self) -> str:
        """For messages, so without a password."""

    @abstractmethod
    def store(self, should_keep: ShouldKeep | None = None) -> Store:
        """Not opened yet."""

    @abstractmethod
    def source(self) -> AbstractAsyncContextManager[Source]: ...

    @abstractmethod
    def target(self) -> AbstractAsyncContextManager[Target]:
        """Makes the store if there is none."""

    @abstractmethod
    def copy_to_file(self, empty_file: Path) -> bool:
        """Copy the store as it is into a SQLite file. False if that must go room by room."""
