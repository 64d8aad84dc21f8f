"""This node's copy of a stored room, and the versions by which it is kept in step with the store.

Calls must not overlap, but for `note`.
"""

import logging
from collections.abc import Callable, Mapping
from typing import Protocol

from yourturn import metrics
from yourturn.failures import log_seldom
from yourturn.hub import upgrades
from yourturn.hub.node import Node
from yourturn.hub.writes import write_for
from yourturn.stores.base import StoredRoom, Write
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.rooms.room import Change, RoomState
from yourturn_engine.storage import reading

logger = logging.getLogger(__name__)

NOTIFICATIONS_KEPT = 64


class Listener(Protocol):
    def changed(self, old: RoomState) -> None:
        """The copy has taken on a write that was made elsewhere."""

    def went_back(self) -> None: ...


class CachedRoom:
    state: RoomState  # once `version` is above 0

    def __init__(self, code: str, node: Node, listener: Listener) -> None:
        self.version = 0
        self.round_versions: dict[int, int] = {}
        self.listener: Listener | None = listener
        self._code = code
        self._node = node
        self._in_doubt = False
        # Of each part and round, to tell a store that lost writes and has made others since.
        self._hashes: dict[str | int, int] = {}
        self._notified: list[Write] = []

    @property
    def is_certain(self) -> bool:
        """Whether the copy is loaded, and no write of this node's has been lost or beaten."""
        return self.version > 0 and not self._in_doubt

    async def commit(self, change: Change) -> bool:
        """False if it was decided on what is out of date, and is to be decided again."""
        node = self._node
        write = write_for(self.state, change, self.version, self.round_versions, node)
        if change.deletes_room or not (write.rounds or write.parts):
            # Neither is a compare-and-swap, so the copy has to be checked.
            if await self.was_behind():
                return False
            if change.deletes_room:
                self._in_doubt = True
                await node.store.delete(self._code)
            return True
        written = (change.rounds[one.number] for one in write.rounds if one.state)
        if any(round_.is_slow for round_ in written) and node.running_clock.has_stopped:
            # Other nodes may have run on, and would find a turn that began now already part gone.
            await node.running_clock.sync()
            return False
        # Until the store answers, the write may or may not have happened.
        self._in_doubt = True
        if not await self._node.store.commit(write):
            metrics.CONFLICTS.inc()
            return False
        self._in_doubt = False
        if change.log:
            metrics.MOVES.inc()
        self._adopt(write, RoomState(change.room, change.rounds))
        return True

    async def refresh(self) -> None:
        """On a store that this node has to itself, only its own writes can change the room."""
        if self._node.cluster or not self.is_certain:
            await self.reload()

    async def was_behind(self) -> bool:
        """A "no" or a "nothing to do" stands only if the copy is current."""
        return self._node.cluster is not None and await self.reload()

    async def reload(self) -> bool:
        """Returns whether the store held something other than the copy."""
        before = self.state if self.version else None
        self._follow_notifications()
        # What we are about to read is at least as new as these, or else it has lost them.
        self._notified.clear()
        while not await self._take_on(await self._load()):
            pass
        self._in_doubt = False
        return self.state is not before

    def note(self, write: Write) -> bool:
        """Of a notification. Returns whether it is news, for `catch_up`."""
        if not self._is_news(write):
            return False
        self._notified = [*self._notified, write][-NOTIFICATIONS_KEPT:]
        return True

    async def catch_up(self) -> None:
        self._follow_notifications()
        if self._notified:
            await self.reload()

    async def _load(self) -> StoredRoom:
        stored = await self._node.store.load(self._code)
        if stored is None:
            raise refuse("room_deleted" if self.version else "room_not_found")
        return stored

    async def _take_on(self, stored: StoredRoom) -> bool:
        """False if it was of an older format, and is to be read again."""
        versions = {number: one.version for number, one in stored.rounds.items()}
        self._follow_notifications(lambda write: _is_within(write, stored.version, versions))
        hashes: dict[str | int, int] = {name: hash(part) for name, part in stored.parts.items()}
        hashes |= {number: hash(one.state) for number, one in stored.rounds.items()}
        if (stored.version, versions, hashes) == (self.version, self.round_versions, self._hashes):
            return True
        try:
            document = upgrades.document_in(stored)
            state = reading.state_in(document)
        except Refusal as refusal:
            # A game's author needs to see where their migration raised.
            trace = refusal.reason == "migration_failed"
            log_seldom(f"Room {self._code} cannot be opened: %s", refusal.message, trace=trace)
            raise
        if document.unfinished:
            await upgrades.rewrite(self._node, stored, document, state.unchanged())
            return False
        old = self.state if self.version else None
        if old and self.listener and self._has_gone_back(stored.version, versions, hashes):
            logger.warning("Room %s went back to version %d", self._code, stored.version)
            self.listener.went_back()
        self.state, self._hashes = state, hashes
        self.version, self.round_versions = stored.version, versions
        if old and self.listener:
            self.listener.changed(old)
        return True

    def _has_gone_back(
        self, version: int, versions: Mapping[int, int], hashes: Mapping[str | int, int]
    ) -> bool:
        """Whether the store has lost writes, or been restored from a backup."""
        if version < self.version:
            return True
        parts = (name for name in hashes.keys() | self._hashes.keys() if isinstance(name, str))
        if version == self.version and any(hashes.get(n) != self._hashes.get(n) for n in parts):
            return True
        return any(
            versions[number] <= known and hashes[number] != self._hashes[number]
            for number, known in self.round_versions.items()
            if number in versions
        )

    def _is_news(self, write: Write) -> bool:
        if write.version != self.version:
            return write.version > self.version
        known = self.round_versions
        return bool(write.parts) or any(
            one.version >= known.get(one.number, 0) for one in write.rounds
        )

    def _follow_notifications(self, allowed: Callable[[Write], bool] = bool) -> None:
        """Take on those that come next, so that clients see every state in turn."""
        for write in list(self._notified):
            known = self.round_versions
            is_next = all(one.version == known.get(one.number, 0) for one in write.rounds)
            # A write of the room does not say which moves came before it, but they were sent first.
            if self.version and write.version == self.version and is_next and allowed(write):
                old = self.state
                states = {one.number: one.state for one in write.rounds if one.state}
                self._adopt(write, reading.after_write(old, write.parts, states))
                if self.listener:
                    self.listener.changed(old)
        self._notified = list(filter(self._is_news, self._notified))

    def _adopt(self, write: Write, state: RoomState) -> None:
        self.state = state
        self.version += bool(write.parts)
        for name, part in write.parts.items():
            if part is None:
                self._hashes.pop(name, None)
            else:
                self._hashes[name] = hash(part)
        for number, version, stored, _, _ in write.rounds:
            if stored is None:
                self.round_versions.pop(number, None)
                self._hashes.pop(number, None)
            else:
                self.round_versions[number], self._hashes[number] = version + 1, hash(stored)


def _is_within(write: Write, version: int, round_versions: Mapping[int, int]) -> bool:
    """Whether a room that was read at these versions already holds the write."""
    if write.parts or write.version != version:
        return write.version < version
    return all(one.version < round_versions.get(one.number, 0) for one in write.rounds)
