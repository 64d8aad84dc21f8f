"""What the hub needs from a store. A store holds bytes and knows nothing of games."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeAlias

ROOM_LIFETIME_SECONDS = 30 * 24 * 3600
HEARTBEAT_SECONDS = 3
PRESENCE_LIFETIME_SECONDS = 3 * HEARTBEAT_SECONDS


class StoreError(Exception):
    """The store failed, and the message says why. A write may or may not have happened."""


class Stored(NamedTuple):
    version: int
    snapshot: bytes


class Sighting(NamedTuple):
    version: int  # 0 if the room is gone
    elsewhere: list[bytes]  # what each other living node last announced


# Called with a room's new snapshot, or with None for "read everything again".
Hint: TypeAlias = Callable[[Stored | None], None]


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
    async def load(self, code: str) -> Stored | None: ...

    @abstractmethod
    def save(
        self, code: str, stored: Stored, round_number: int, log: Sequence[bytes]
    ) -> Awaitable[bool]:
        """Write the snapshot and append to the round's log, both or neither.

        False, with nothing written, unless the room is at `stored.version - 1`. Version 1 makes
        a room. The room and all its logs then live for `ROOM_LIFETIME_SECONDS` more.
        """

    @abstractmethod
    async def log(self, code: str, round_number: int) -> list[bytes]: ...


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
