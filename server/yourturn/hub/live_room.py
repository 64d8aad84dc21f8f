"""One room at this node. It takes commands, and joins up the parts that deal with them:

`work_queue` puts them in order, `cached_room` judges and stores them, `peers` tells the sockets,
`timekeeper` plays for bots and timers, `heartbeat` keeps in touch with other nodes, and
`background` runs what no client is waiting for. A plain move shares its work with other rooms',
in the node's `move_batch`.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from yourturn.failures import log_seldom
from yourturn.hub.background import Background
from yourturn.hub.cached_room import CachedRoom, Decide
from yourturn.hub.heartbeat import Heartbeat
from yourturn.hub.move_batch import NEXT_STEP, Steps
from yourturn.hub.node import Node
from yourturn.hub.peers import Peer, Peers
from yourturn.hub.room_clock import RoomClock
from yourturn.hub.running_clock import steady_clock
from yourturn.hub.timekeeper import Timekeeper
from yourturn.hub.work_queue import Work, WorkQueue
from yourturn.identifiers import new_secret
from yourturn.stores.base import PRESENCE_LIFETIME_SECONDS, StoreError
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.messages import Act, Command, DeleteRoom, Leave, ResignRound, SetTimer
from yourturn_engine.records.encoding import encode
from yourturn_engine.replies import Ok, RoomMessage
from yourturn_engine.rooms import audience, commands, play, timers
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Key
from yourturn_engine.rooms.room import Change, Room

Admit: TypeAlias = Callable[[Peers, Room], None]
Done: TypeAlias = Callable[[Refusal | StoreError | None], None]

GAME_FAILED = "A game's code failed in room %s, which costs no more than its round"
# Telling of these closes the sender's socket, so they are confirmed first.
CLOSE_THE_SENDER = (Leave, DeleteRoom)


class LiveRoom:
    def __init__(self, code: str, node: Node, tidy: Callable[[str], None] | None = None) -> None:
        """`tidy` is called with the code when the room has left work for `archive.tidy`."""
        self.code = code
        self.users = 0
        self.clock = RoomClock(node.now(), node.running_time)
        self.peers = Peers(self.clock, node.chat_limit, node.invitation_site)
        self._node = node
        self._tidy = tidy
        self._cache = CachedRoom(
            code, node.store, self._changed, self._went_back, node, self.peers.looking
        )
        self._work = WorkQueue()
        self._background = Background(code, node, self.peers, self._in_turn)
        self._timekeeper = Timekeeper(self, node.bot_pace)
        self.heartbeat = node.shared and Heartbeat(
            code, node.shared, self._cache, self.peers, self._background.soon
        )

    @property
    def room(self) -> Room:
        return self._cache.room

    def context(self) -> Context:
        node = self._node
        present = self.peers.presence.keys
        return Context(self.clock.now(), present, new_secret, node.date, node.chat_limit)

    def message_for(self, key: Key | None, site: audience.Site) -> RoomMessage:
        now, limit = self.clock.now(), self._node.chat_limit
        return audience.room_message(self.room, key, self.peers.presence, site, now, limit)

    def close(self) -> None:
        self._cache.stop_telling()
        self._background.close()
        self._timekeeper.stop()
        if self.heartbeat:
            self.heartbeat.stop()
            self.heartbeat = None

    # Coming and going.

    async def read(self) -> Room:
        """The room as the store has it now, with presence brought up to date."""

        async def refresh() -> None:
            await self._load()
            await self._announce()

        await self._in_turn(refresh)
        return self.room

    async def attach(self, peer: Peer, admit: Admit) -> None:
        """Greet a peer with the current room, unless `admit` refuses it."""
        await self._in_turn(partial(self._attach, peer, admit))

    async def detach(self, peer: Peer) -> None:
        if not self._cache.version:
            return
        self.guard(lambda: self.peers.remove(peer, self.room))
        self.guard(self._timekeeper.after_change)
        if self.heartbeat:
            await self._background.run(self.heartbeat.announce)
        # A write that is under way must land before the room can leave memory and be read again.
        await self._work.drain()

    def set_looking(self, peer: Peer, looking: bool) -> None:
        if peer.looking != looking:
            peer.looking = looking
            self.guard(lambda: self.peers.recount(self.room))
            self._background.soon(self._announce)

    async def _attach(self, peer: Peer, admit: Admit) -> None:
        def arrive(room: Room) -> Change:
            _check_token(peer, room)
            return commands.arrive(room, peer.key, self.clock.now(), self._was_asleep())

        if self.heartbeat:
            await self.heartbeat.start()
        await self._load()
        # Before any more work, whose duration would show a guesser that the room exists.
        _check_token(peer, self.room)
        await self._announce()
        admit(self.peers, self.room)
        await self._play(arrive)
        newly_here = peer.key not in self.peers.presence.keys
        self.guard(lambda: self.peers.welcome(peer, self.room, self.clock.now()))
        self.guard(self._timekeeper.after_change)
        await self._announce()
        if peer.is_member:
            self._background.soon(partial(self._note_visit, peer.key, newly_here))

    async def _note_visit(self, key: Key | None, newly_here: bool) -> None:
        def note(room: Room) -> Change:
            return commands.note_visit(room, key, self.clock.now(), newly_here)

        if note(self.room).room is not self.room:
            await self._cache.change(note)

    async def _load(self) -> None:
        first = not self._cache.version
        await self._cache.refresh()
        self.clock.catch_up_with(self.room)
        if first:
            self._ask_for_tidying()

    async def _announce(self) -> None:
        if self.heartbeat:
            await self.heartbeat.announce()

    def _was_asleep(self) -> bool:
        """Whether no member can have been playing just now."""
        node = self._node
        # Just after a restart, presence elsewhere may be what this node left before it died.
        restarted = steady_clock() - node.started_at < PRESENCE_LIFETIME_SECONDS * 1000
        present = self.peers.here if restarted else self.peers.presence
        if all(self.room.member_with(key) is None for key in present.keys):
            return True
        failed_at = node.failed_at
        return failed_at is not None and timers.was_interrupted(self.room, self.clock.at(failed_at))

    # Commands.

    def submit(self, peer: Peer, command: Command, done: Done) -> None:
        """As `command`, but by callback. A plain move in a room that is not busy needs no task."""
        has_lock = self._work.try_enter()
        if has_lock and type(command) is Act:
            self._node.moves.add(self._short_way(peer, command, done))
        else:
            self._node.spawn(self._long_way(peer, command, done, has_lock))

    async def command(self, peer: Peer, command: Command, has_lock: bool = False) -> None:
        """Carries it out and confirms its `ref`, or raises `Refusal` or `StoreError`."""
        decide = partial(self._judge, peer, command)
        confirm = partial(_confirm, peer, command)
        if type(command) in CLOSE_THE_SENDER:
            await self._in_turn(partial(self._cache.change, decide, confirm), has_lock)
            return
        is_move = isinstance(command, Act | ResignRound)
        await self._in_turn(partial(self._command, decide, is_move), has_lock)
        confirm()

    async def change(self, decide: Decide) -> Room:
        await self._in_turn(partial(self._cache.change, decide))
        return self.room

    async def play_due_move(self) -> None:
        await self._in_turn(partial(self._play, self._timekeeper.make_due_move))

    def resend_room(self) -> None:
        if self.peers.all:
            self.guard(lambda: self.peers.send_rooms(self.room))

    def resend_state(self, peer: Peer) -> None:
        if peer in self.peers.all:
            self.guard(lambda: self.peers.send_state([peer], self.room, self.clock.now()))

    def _short_way(self, peer: Peer, request: Act, done: Done) -> Steps[None]:
        """The caller has taken the room's lock. A move that is not stored here goes the long way,
        which judges it again and deals with a refusal or a fault."""
        peers, cache, events = self.peers, self._cache, None
        try:
            if peer in peers.all:
                events = yield from cache.move(peer.key, request, self.clock.now())
        except StoreError as failure:
            self._work.leave(failure)
            self._note_store_failure()
            done(failure)
            return
        except Refusal:
            pass
        except Exception:
            log_seldom(GAME_FAILED, self.code, trace=True)
        if events is None:
            # It keeps the lock, or a command that came after it would be judged first.
            self._node.spawn(self._long_way(peer, request, done, has_lock=True))
            return
        self._work.leave()
        try:
            yield NEXT_STEP
            frames = cache.frames_after_move(peers.seats(), self.clock.now(), events)
            yield NEXT_STEP
            peers.tell_move(frames, cache)
            yield NEXT_STEP
            self._timekeeper.after_move()
        except Exception:
            self._abandon_soon()
        _confirm(peer, request)
        done(None)

    async def _long_way(self, peer: Peer, command: Command, done: Done, has_lock: bool) -> None:
        try:
            await self.command(peer, command, has_lock)
        except (Refusal, StoreError) as failure:
            done(failure)
        except Exception:
            log_seldom("Room %s met a fault in the server", self.code, trace=True)
            done(refuse("game_failed"))
        else:
            done(None)

    async def _command(self, decide: Decide, is_move: bool) -> None:
        if not await self._play(decide, ends_round=is_move):
            raise refuse("game_failed")

    def _judge(self, peer: Peer, command: Command, room: Room) -> Change:
        if peer not in self.peers.all:
            # It was dismissed, and this was meant for a room that it no longer sees.
            raise refuse("store_down")
        context = self.context()
        if type(command) is SetTimer:
            context = context._replace(now=self.clock.now_under(command.turn_seconds))
        return commands.handle(room, peer.key, command, context)

    # Telling.

    def _changed(self, old: Room, new: Room) -> None:
        if new.deleted:
            self.peers.dismiss_all(refuse("room_deleted"))
            return
        try:
            self.clock.catch_up_with(new)
            self.peers.tell(old, new, self.clock.now(), self._cache.events)
            self._timekeeper.after_change()
        except Exception:
            self._abandon_soon()
        if new.erasures and (old.erasures != new.erasures or old.status != new.status):
            self._ask_for_tidying()

    def _went_back(self) -> None:
        # Only a new connection may be shown an earlier state.
        self.peers.dismiss_all(refuse("store_down"))

    def _ask_for_tidying(self) -> None:
        if self._tidy and (self.room.unfiled_rounds or self.room.erasures):
            self._tidy(self.code)

    # A game's code may fail, and must then cost no more than its round.

    def guard(self, call: Callable[[], object]) -> None:
        try:
            call()
        except Exception:
            self._abandon_soon()

    def play_soon(self, decide: Decide, then: Callable[[], None]) -> None:
        async def play_and_go_on() -> None:
            await self._background.run(partial(self._play, decide))
            if self.users:
                self.guard(then)

        self._node.spawn(play_and_go_on())

    async def _play(self, decide: Decide, ends_round: bool = True) -> bool:
        """Returns False if the game's code failed."""
        try:
            await self._cache.change(decide)
        except (Refusal, StoreError):
            raise
        except Exception:
            log_seldom(GAME_FAILED, self.code, trace=True)
            if ends_round:
                await self._abandon(self.room.round)
            return False
        return True

    def _abandon_soon(self) -> None:
        log_seldom(GAME_FAILED, self.code, trace=True)
        self._background.soon(partial(self._abandon, self.room.round))

    async def _abandon(self, round_number: int) -> None:
        def abandon(room: Room) -> Change:
            is_on_the_table = room.table is not None and room.round == round_number
            return play.abandon(room, self.context()) if is_on_the_table else Change(room)

        await self._cache.change(abandon)

    # Taking turns at the store.

    async def _in_turn(self, work: Work, has_lock: bool = False) -> None:
        try:
            await self._work.run(work, has_lock)
        except StoreError:
            self._note_store_failure()
            raise

    def _note_store_failure(self) -> None:
        self._node.failed_at = steady_clock()
        if self._cache.version and self.users:
            self.guard(self._timekeeper.after_store_failure)


def _confirm(peer: Peer, command: Command) -> None:
    if command.ref is not None:
        peer.wire.send_text(encode(Ok(ref=command.ref)))


def _check_token(peer: Peer, room: Room) -> None:
    if peer.key is not None and not room.knows(peer.key):
        raise audience.dismissal(room, peer.key)
