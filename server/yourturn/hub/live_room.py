"""One room at this node, and `change`, the function that every change to it goes through.

`cached_room` keeps it in step with the store, `clients` sends to its sockets, `scheduler` plays for
bots and timers, `heartbeat` keeps in touch with other nodes, and `background` runs what no client
is waiting for.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from yourturn.failures import log_seldom
from yourturn.hub import archive
from yourturn.hub.background import Background
from yourturn.hub.cached_room import CachedRoom
from yourturn.hub.clients import Client, Clients
from yourturn.hub.heartbeat import Heartbeat
from yourturn.hub.node import Node
from yourturn.hub.room_clock import RoomClock
from yourturn.hub.room_lock import RoomLock
from yourturn.hub.running_clock import steady_clock
from yourturn.hub.scheduler import Scheduler
from yourturn.identifiers import new_secret
from yourturn.stores.base import PRESENCE_LIFETIME_SECONDS, StoreError
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.messages import Act, Command, DeleteRoom, Leave, ResignRound, TableId, Watch
from yourturn_engine.model import encode
from yourturn_engine.replies import Ok, RoomMessage
from yourturn_engine.rooms import audience, commands
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.invariants import BrokenModel
from yourturn_engine.rooms.lobby import Lobby, Site
from yourturn_engine.rooms.member import Key
from yourturn_engine.rooms.room import Change, Room, RoomState
from yourturn_engine.storage import old_logs
from yourturn_engine.tables import ending

Rule: TypeAlias = Callable[[Change, Context], Change]

MAX_ATTEMPTS = 100
# Broadcasting these closes the sender's socket, so they are confirmed first.
CLOSE_THE_SENDER = (Leave, DeleteRoom)


class LiveRoom:
    def __init__(self, code: str, node: Node, unused: Callable[[str], None]) -> None:
        """`unused` is called with the code when the last `hold` is released."""
        self.code = code
        self.node = node
        self._holds = 0
        self._unused = unused
        self.clock = RoomClock(node.now(), node.running_clock)
        self.lock = RoomLock(self._store_failed)
        self.cache = CachedRoom(code, node, self)
        self.clients = Clients(self)
        self.background = Background(self)
        self.scheduler = Scheduler(self)
        self.heartbeat = node.cluster and Heartbeat(self, node.cluster)

    @property
    def state(self) -> RoomState:
        return self.cache.state

    @property
    def room(self) -> Room:
        return self.cache.state.room

    def context(self, watching: TableId | None = None) -> Context:
        (now, running), node, presence = self.clock.now(), self.node, self.clients.presence
        return Context(now, running, presence, new_secret, node.date, node.chat_limit, watching)

    async def change(
        self,
        rule: Rule,
        watching: TableId | None = None,
        committed: Callable[[], None] | None = None,
    ) -> None:
        """Lock, decide, commit, broadcast, reschedule. It raises `Refusal` or `StoreError`.

        If another node wrote first, the room is read again and `rule` is asked afresh.
        """
        cache = self.cache
        async with self.lock:
            for _ in range(MAX_ATTEMPTS):
                if not cache.is_certain:
                    await cache.reload()
                old = cache.state
                try:
                    change = self._decide(old, rule, watching)
                except Refusal:
                    if await cache.was_behind():
                        continue
                    raise
                if await cache.commit(change):
                    if committed:
                        committed()
                    if change.deletes_room:
                        self.clients.dismiss_all(refuse("room_deleted"))
                    elif cache.state is not old:
                        self._publish(old)
                    return
            raise StoreError(f"A room lost {MAX_ATTEMPTS} writes in a row to other nodes")

    def changed(self, old: RoomState) -> None:
        """Another node's change has been taken on."""
        self.clock.catch_up_with(self.cache.state.rounds.values())
        self._publish(old)

    def _publish(self, old: RoomState) -> None:
        """Broadcast and reschedule."""
        new = self.cache.state
        rounds = [one for number, one in new.rounds.items() if one is not old.rounds.get(number)]
        self.clients.broadcast(old, rounds)
        if new.room is old.room:
            self.scheduler.after_moves(rounds)
        else:
            self.scheduler.after_change()

    def went_back(self) -> None:
        # Only a new connection may be shown an earlier state.
        self.clients.dismiss_all(refuse("store_down"))

    async def command(self, client: Client, command: Command) -> None:
        """Carries it out and confirms its `ref`, or raises `Refusal` or `StoreError`."""

        def handle(change: Change, context: Context) -> Change:
            if client.is_dismissed:
                # This was meant for a room that it no longer sees.
                raise refuse("store_down")
            return commands.handle(change, client.key, command, context)

        def confirm() -> None:
            if command.ref is not None:
                client.transport.send_text(encode(Ok(ref=command.ref)))

        kind = type(command)
        try:
            if type(command) is Watch:
                self.clients.follow(client, command.table)
            elif kind in CLOSE_THE_SENDER:
                erases = type(command) is Leave and command.erase
                rule = await self._erasing_old_names(client.key, handle) if erases else handle
                await self.change(rule, client.watching, confirm)
                return
            else:
                await self.change(handle, client.watching)
        except (Refusal, StoreError):
            raise
        except Exception:
            member = self.room.member_with(client.key)
            is_move = member is not None and kind in (Act, ResignRound)
            self.game_failed(self.room.table_followed(member, None).id if is_move else None)
            raise refuse("game_failed") from None
        confirm()

    def game_failed(self, table_id: TableId | None) -> None:
        """For an exception in hand. A game's code that fails costs no more than its round."""
        log_seldom(
            "A game's code failed in room %s, and costs only its round", self.code, trace=True
        )
        table = self.room.tables.get(table_id or 0)
        number = table.setup.number if table and table.setup else 0

        def abandon(change: Change, context: Context) -> Change:
            round_ = change.rounds.get(number)
            return ending.abandon(change, round_, context) if round_ else change

        if number:
            self.background.soon(partial(self.change, abandon))

    def message_for(self, key: Key | None, site: Site) -> RoomMessage:
        return Lobby(self.state, self.context()).message(key, site)

    async def read(self) -> Room:
        """The room as the store has it now, with presence brought up to date."""
        async with self.lock:
            await self._load()
            await self._announce()
        return self.room

    async def attach(self, client: Client, admit: Callable[[Clients], None]) -> None:
        """Greet a client with the current room, unless `admit` refuses it."""

        def arrive(change: Change, context: Context) -> Change:
            _check_token(client, change.room)
            admit(self.clients)
            return commands.arrive(change, client.key, context, self._awake_keys())

        def note(change: Change, context: Context) -> Change:
            return commands.note_visit(change, client.key, context, newly_here)

        async with self.lock:
            if self.heartbeat:
                await self.heartbeat.start()
            await self._load()
            # Before any more work, whose duration would show a guesser that the room exists.
            _check_token(client, self.room)
            await self._announce()
        await self.change(arrive)
        newly_here = client.key not in self.clients.presence.keys
        self.clients.welcome(client)
        self.scheduler.after_change()
        await self.announce()
        if client.member:
            self.background.soon(partial(self.change, note))

    async def detach(self, client: Client) -> None:
        if self.cache.version:
            self.clients.remove(client)
            self.scheduler.after_change()
            await self.background.run(self.announce)

    def set_looking(self, client: Client, looking: bool) -> None:
        if client.looking != looking:
            client.looking = looking
            self.clients.recount()
            self.background.soon(self.announce)

    async def announce(self) -> None:
        if self.heartbeat:
            async with self.lock:
                await self._announce()

    def hold(self) -> None:
        """Keep it in memory. A second copy beside one that still writes would go out of date."""
        self._holds += 1

    def release(self) -> None:
        self._holds -= 1
        if self._holds:
            return
        self._unused(self.code)
        # Its parts let go of it, so that it leaves memory without the garbage collector.
        self.background.close()
        self.scheduler.close()
        self.clients.close()
        self.cache.listener = self.lock.on_failure = None
        if self.heartbeat:
            self.heartbeat.stop()
            self.heartbeat = None

    def _decide(self, state: RoomState, rule: Rule, watching: TableId | None) -> Change:
        try:
            return commands.decide(state, rule, self.context(watching))
        except BrokenModel as fault:
            log_seldom("A change to room %s was refused: %s", self.code, fault, trace=True)
            raise refuse("change_refused") from fault

    async def _load(self) -> None:
        await self.cache.refresh()
        self.clock.catch_up_with(self.state.rounds.values())

    async def _announce(self) -> None:
        if self.heartbeat:
            await self.heartbeat.announce()

    def _awake_keys(self) -> frozenset[Key]:
        # Just after a restart, presence elsewhere may be what this node left before it died.
        restarted = steady_clock() - self.node.started_at < PRESENCE_LIFETIME_SECONDS * 1000
        if any(map(self.scheduler.was_interrupted, self.state.rounds.values())):
            return frozenset()
        return (self.clients.here if restarted else self.clients.presence).keys

    async def _erasing_old_names(self, key: Key | None, leave: Rule) -> Rule:
        member = self.room.member_with(key)
        if member is None or member.first_round is None or not self.room.named_logs:
            return leave
        erasure = old_logs.Erasure(member.id, member.name, member.first_round)
        rounds = await archive.named_rounds(self.node.store, self.room, erasure)
        return lambda change, context: leave(
            old_logs.without_name(change, erasure, *rounds), context
        )

    def _store_failed(self) -> None:
        self.node.failed_at = steady_clock()
        if self.cache.version:
            self.scheduler.after_store_failure()


def _check_token(client: Client, room: Room) -> None:
    if client.key is not None and not room.knows(client.key):
        raise audience.dismissal(room, client.key)
