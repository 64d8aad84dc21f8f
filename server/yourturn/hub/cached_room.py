"""This node's copy of a stored room, and the way every change reaches the store.

A change is judged on the copy, stored by compare-and-swap, and only then told. If the store has
moved on, the room is read again and the change is judged afresh. Calls must not overlap.
"""

import logging
from collections.abc import Awaitable, Callable, Iterable, Set
from typing import NamedTuple, TypeAlias

from yourturn import metrics
from yourturn.failures import log_seldom
from yourturn.hub.filing import due_time_of, lifetime_of
from yourturn.hub.move_batch import NEXT_STEP, Steps
from yourturn.hub.node import Node
from yourturn.stores.base import USUAL_FILING, Filing, Store, Stored, StoredMove, StoreError
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.messages import Act
from yourturn_engine.model import Millis, Seat
from yourturn_engine.records import parts, snapshot
from yourturn_engine.records.record import Ending
from yourturn_engine.rooms import alerts, history, timers
from yourturn_engine.rooms.frames import Frames
from yourturn_engine.rooms.member import Key
from yourturn_engine.rooms.plain_moves import PlainMove, RoundInPlay
from yourturn_engine.rooms.room import Change, Room

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 100
HINTS_KEPT = 64
HEAD = ""

Decide: TypeAlias = Callable[[Room], Change]


class Commit(NamedTuple):
    """A change, ready for the store."""

    room: Room
    stored: Stored
    log: list[bytes]
    filing: Filing
    events: bytes | None  # of a new table, as encoded for the store


class CachedRoom:
    _room: Room  # once `version` is above 0

    def __init__(
        self,
        code: str,
        store: Store,
        changed: Callable[[Room, Room], None],
        went_back: Callable[[], None],
        node: Node | None = None,
        looking: Callable[[], Set[Key]] = frozenset,
    ) -> None:
        self.version = 0
        self.events: bytes | None = None  # while `changed` is called: the table's, if encoded
        self._code = code
        self._store = store
        self._node = node or Node(store)
        self._looking = looking
        self._changed = changed
        self._went_back = went_back
        # A store written for the first release holds no parts, so it is given whole rooms.
        self._store_has_parts = type(store).history is not Store.history
        self._in_parts = False
        self._in_doubt = False
        # Of the head and each part, to tell a store that lost writes and has made others since.
        self._hashes: dict[str, int] = {}
        self._hints: list[Stored] = []
        self._in_play: RoundInPlay | None = None
        self._filing = USUAL_FILING  # of every move in `_in_play`
        self._last_move: PlainMove | None = None
        self._room_lacks_moves = False

    @property
    def room(self) -> Room:
        """Plain moves are taken into it only when it is asked for."""
        if self._room_lacks_moves and self._in_play and self._last_move:
            self._room = self._in_play.room_after(self._last_move)
            self._room_lacks_moves = False
        return self._room

    async def change(self, decide: Decide, stored: Callable[[], None] | None = None) -> None:
        """`stored` is called once the change is safe, before anyone is told."""
        for _ in range(MAX_ATTEMPTS):
            if self._in_doubt:
                await self.reload()
            try:
                commit = self.prepare(decide(self.room))
            except Refusal:
                if await self._was_behind():
                    continue
                raise
            if commit is None:
                if await self._was_behind():
                    continue
                return
            if commit.room.deleted and await self._was_behind():
                # Deleting is no compare-and-swap, so the right to it must be current.
                continue
            saved = await self.save(commit)
            if saved and stored:
                stored()
            if self.finish(commit, saved):
                return
        raise StoreError(f"A room lost {MAX_ATTEMPTS} writes in a row to other nodes")

    def prepare(self, change: Change) -> Commit | None:
        """None if the change changes nothing."""
        room, log = change
        old = self.room if self.version else None
        if room is old or (not log and room == old):
            return None
        if old is not None and room.table is not old.table and timers.is_slow(room):
            self._node.confirm_running_time()
        if old is not None and room.subscribers:
            room = alerts.after_change(old, room, self._looking())
        summary = None
        last = log[-1] if log else None
        if type(last) is Ending and (entry := history.summary_of(room, last, self._node.date())):
            summary = snapshot.encode(entry)
        write = parts.write_for(old if self._in_parts else None, room, log)
        if self._store_has_parts:
            stored = Stored(self.version + 1, write.head, write.parts)
        else:
            stored = Stored(self.version + 1, snapshot.dump(room))
        may_fall_due = room.subscribers or (room.turn_seconds and timers.is_slow(room))
        due_at = due_time_of(room, self._node.bot_pace) if may_fall_due else None
        filing = Filing(lifetime_of(room, self._node.keep_days), due_at, summary)
        return Commit(room, stored, write.log, filing, write.events)

    def save(self, commit: Commit) -> Awaitable[bool]:
        """Follow it with `finish`. Until then, the write may or may not have happened."""
        self._in_doubt = True
        room, stored, log, filing, _ = commit
        if room.deleted:
            return self._store.delete(self._code)
        if self._store_has_parts:
            return self._store.save(self._code, stored, room.round, log, filing)
        return self._store.save(self._code, stored, room.round, log)

    def finish(self, commit: Commit, saved: bool) -> bool:
        if not saved:
            metrics.CONFLICTS.inc()
            return False
        self._in_doubt = commit.room.deleted
        if commit.log:
            metrics.MOVES.inc()
        self._adopt(commit.stored, commit.room, commit.events)
        return True

    def move(self, key: Key | None, request: Act, now: Millis) -> Steps[bytes | None]:
        """As `change`, for a plain move, of which the caller tells. Gives its events, encoded.

        None, with nothing changed, if it is no plain move or another node wrote first.
        """
        in_play = self._in_play or self._begin_plain_moves()
        if in_play is None or self._in_doubt:
            return None
        move = in_play.judge(self._last_move, key, request, now)
        if move is None:
            return None
        yield NEXT_STEP

        changed, entry, events = parts.write_for_move(in_play.referee.rules, move)
        version = self.version + 1
        write = StoredMove(self._code, version, changed, in_play.number, entry, self._filing)
        self._in_doubt = True
        yield write  # and go on once the store has set `write.saved`

        if isinstance(write.saved, StoreError):
            raise write.saved
        if not write.saved:
            metrics.CONFLICTS.inc()
            return None
        metrics.MOVES.inc()
        self.version, self._last_move = version, move
        self._room_lacks_moves, self._in_doubt = True, False
        for name, value in changed.items():
            self._hashes[name] = hash(value)
        return events

    def frames_after_move(self, seats: Iterable[Seat | None], now: Millis, events: bytes) -> Frames:
        assert self._in_play
        assert self._last_move
        return self._in_play.frames.at(self._last_move.progress, seats, now, events)

    def _begin_plain_moves(self) -> RoundInPlay | None:
        if self._in_parts:
            self._in_play = RoundInPlay.of(self._room)
            self._filing = Filing(lifetime_of(self._room, self._node.keep_days))
        return self._in_play

    @property
    def is_certain(self) -> bool:
        """Whether the copy is loaded, and no write of this node's has been lost or beaten."""
        return self.version > 0 and not self._in_doubt

    async def refresh(self) -> None:
        """On a store that this node has to itself, only its own writes can change the room."""
        if self._node.shared or not self.is_certain:
            await self.reload()

    async def reload(self) -> bool:
        """Returns whether the store held something other than the copy."""
        before = self.room if self.version else None
        self._follow_hints()
        # What we are about to read is at least as new as these, or else it has lost them.
        self._hints.clear()
        stored = await self._store.load(self._code)
        if stored is None:
            raise refuse("room_deleted" if self.version else "room_not_found")
        self._follow_hints(up_to=stored.version)
        if stored.version != self.version or _hashes_of(stored) != self._hashes:
            room = self._parse(stored, None)
            if stored.version <= self.version:
                # The store has lost writes, or been restored from a backup.
                logger.warning("Room %s went back to version %d", self._code, stored.version)
                self._went_back()
            self._hashes = {}
            self._adopt(stored, room)
        self._in_doubt = False
        return self.room is not before

    def note_hint(self, stored: Stored) -> bool:
        """Returns whether it is news, for `catch_up`. This one call may overlap any other."""
        if stored.version <= self.version:
            return False
        self._hints = [*self._hints, stored][-HINTS_KEPT:]
        return True

    async def catch_up(self) -> None:
        self._follow_hints()
        if self._hints:
            await self.reload()

    def stop_telling(self) -> None:
        """Lets go of the listener, which can then leave memory without the garbage collector."""
        self._changed = lambda _old, _new: None
        self._went_back = lambda: None

    async def _was_behind(self) -> bool:
        """A "no" or a "nothing to do" stands only if the copy is current."""
        return self._node.shared is not None and await self.reload()

    def _follow_hints(self, up_to: float = float("inf")) -> None:
        """Adopt the hinted versions that come next, so that peers see every state in turn."""
        for stored in sorted(self._hints, key=lambda hint: hint.version):
            if self.version and stored.version == self.version + 1 <= up_to:
                self._adopt(stored, self._parse(stored, self.room if self._in_parts else None))
        self._hints = [stored for stored in self._hints if stored.version > self.version]

    def _adopt(self, stored: Stored, room: Room, events: bytes | None = None) -> None:
        old = self.room if self.version else None
        self.version, self._room = stored.version, room
        self._in_play = self._last_move = None
        if stored.snapshot:
            self._in_parts = not parts.is_whole(stored.snapshot)
            self._hashes[HEAD] = hash(stored.snapshot)
        for name, value in stored.parts.items():
            if value:
                self._hashes[name] = hash(value)
            else:
                self._hashes.pop(name, None)
        if old is not None:
            self.events = events
            self._changed(old, room)
            self.events = None

    def _parse(self, stored: Stored, old: Room | None) -> Room:
        try:
            return parts.read(stored.snapshot, stored.parts, old)
        except Refusal as refusal:
            self._hints.clear()
            # A game's author needs to see where their migration raised.
            trace = refusal.reason == "migration_failed"
            log_seldom(f"Room {self._code} cannot be opened: %s", refusal.message, trace=trace)
            raise


def _hashes_of(stored: Stored) -> dict[str, int]:
    return {name: hash(value) for name, value in {HEAD: stored.snapshot, **stored.parts}.items()}
