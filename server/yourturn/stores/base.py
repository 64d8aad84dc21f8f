"""What the hub needs from a store. A store holds bytes and knows nothing of games.

A room is a set of named parts under one version. Each round that is on one of its tables has a
state under a version of its own, so that a move writes nothing else. Beside them are a log for
every round, a history, and the times at which a node must wake the room.

Part names are short ASCII without spaces. Parts, states and log entries hold no newline.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

ROOM_LIFETIME_SECONDS = 30 * 24 * 3600
HEARTBEAT_SECONDS = 3
PRESENCE_LIFETIME_SECONDS = 3 * HEARTBEAT_SECONDS

HistoryKind: TypeAlias = Literal["round", "match", "tournament"]
# Running time stands still while no node runs. The calendar does not.
Timeline: TypeAlias = Literal["running", "calendar"]


class StoreError(Exception):
    """The store failed, and the message says why. A write may or may not have happened."""


class StoredRound(NamedTuple):
    version: int
    state: bytes


class StoredRoom(NamedTuple):
    version: int
    parts: Mapping[str, bytes]  # the part "head" is always there
    rounds: Mapping[int, StoredRound]  # by number


class RoundWrite(NamedTuple):
    number: int
    version: int  # as the writer last saw it, or 0 if it has no state. The write adds one
    state: bytes | None  # None removes the state and its due time, and leaves the log
    log: Sequence[bytes] = ()  # to append
    due_at: int | None = None  # in running time


@dataclass(slots=True)
class Write:
    """One change to one room."""

    code: str
    version: int  # the room's, as the writer last saw it, or 0 to make the room
    keep_seconds: int  # counted from this write
    # Only those that changed, and None for one to delete. Any at all add one to `version`.
    parts: Mapping[str, bytes | None] = field(default_factory=dict)
    # The room's own due times, which a write with `parts` replaces.
    due_at: Mapping[Timeline, int] = field(default_factory=dict)
    rounds: Sequence[RoundWrite] = ()
    history: Mapping[tuple[HistoryKind, int], bytes] = field(default_factory=dict)  # add or replace
    openings: Mapping[int, bytes] = field(default_factory=dict)  # replace a log's first entry
    erases: bool = False  # what it replaces must leave the store's files too, where that can be


class PresenceReply(NamedTuple):
    version: int  # 0 if the room is gone
    round_versions: Mapping[int, int]
    elsewhere: list[bytes]  # what each other living node last announced


# Called with another node's write, of which only `version`, `parts` and each round's `number`,
# `version` and `state` are filled in. None means "read everything again".
ChangeListener: TypeAlias = Callable[[Write | None], None]

# Asked with the parts of a room that is about to expire. One that it keeps gets a new lifetime.
ShouldKeep: TypeAlias = Callable[[Mapping[str, bytes]], bool]


class Cluster(ABC):
    """How the nodes that share a store hear of each other."""

    @abstractmethod
    async def watch(self, code: str, listener: ChangeListener) -> None:
        """Notifications may be lost. One of None follows whenever the store knows that some were.

        It never fails: if the store is out of reach, the watch begins when it is back.
        """

    @abstractmethod
    def unwatch(self, code: str) -> None: ...

    @abstractmethod
    async def announce(self, presences: Mapping[str, bytes | None]) -> dict[str, PresenceReply]:
        """Say who is in each room at this node, for `PRESENCE_LIFETIME_SECONDS`. None withdraws it.

        A room's other watchers are notified with None if that differs from the last announcement.
        """


class Store(ABC):
    """Every method raises `StoreError` when the store fails, and none hangs."""

    # Those that could lose a move, as found on opening. None for one that the store hides.
    risky_settings: Mapping[str, str | None] = {}

    @property
    @abstractmethod
    def cluster(self) -> Cluster | None:
        """None if one process has the store to itself."""

    @abstractmethod
    async def open(self) -> None:
        """Migrates an older layout, and refuses, untouched, a store that a newer release wrote."""

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def check(self) -> None:
        """Returns only if a move could be stored now."""

    @abstractmethod
    async def load(self, code: str) -> StoredRoom | None:
        """None if there is no such room. A store that was emptied or replaced raises instead."""

    @abstractmethod
    async def commit(self, write: Write) -> bool:
        """All or nothing, and durable once it returns. No read sees it before then.

        False, with nothing written, unless the room and each round are at the versions given.
        """

    @abstractmethod
    async def delete(self, code: str) -> bool:
        """Erase a room and all its rounds. Returns whether there was one."""

    @abstractmethod
    async def log(self, code: str, number: int, start: int, limit: int) -> list[bytes]:
        """A round's entries, from the one at index `start`."""

    @abstractmethod
    async def history(
        self, code: str, kind: HistoryKind, before: int | None, limit: int
    ) -> list[bytes]:
        """The entries with numbers below `before`, or with any, highest first."""

    @abstractmethod
    async def due(self, timeline: Timeline, until: int, limit: int) -> list[str]:
        """The rooms that have a due time of `until` or earlier, earliest first, each once."""

    @abstractmethod
    async def get_value(self, name: str) -> bytes | None:
        """One of the server's own few values, which belong to no room."""

    @abstractmethod
    async def set_value(
        self, name: str, value: bytes, *, replace: bool = True, seconds: int | None = None
    ) -> bool:
        """False if the name is in use and not to be replaced. No backup has one with `seconds`."""

    @abstractmethod
    async def serve_operator(self, answer: Callable[[bytes], Awaitable[bytes]]) -> None:
        """Answers, until cancelled, the operator's commands that cannot use the store directly."""
