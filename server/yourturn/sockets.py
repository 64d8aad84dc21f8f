"""`/ws/{code}`: one connection, from its hello to its close."""

import asyncio
from itertools import count

from fastapi import APIRouter, WebSocket

from yourturn import metrics
from yourturn.addresses import site_for
from yourturn.identifiers import key_of, read_code
from yourturn.limits import CHAT, GUESSES, MESSAGES, REQUESTS, address_of
from yourturn.live_room import LiveRoom
from yourturn.peers import RETRY, Peer, Peers, Wire, send_error
from yourturn.services import services_of
from yourturn.stores.base import StoreError
from yourturn.wire import WIRE
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.messages import CLIENT_MESSAGE, ClientMessage, Hello, Ping, Say, read
from yourturn_engine.replies import Pong
from yourturn_engine.room import Room
from yourturn_engine.snapshot import encode

HELLO_SECONDS = 10
# A client that is told to slow down this often, with no pause to speak of, is flooding.
FLOOD = 200
# Frames that are already queued arrive with no wait, in which other rooms could have run.
FRAMES_PER_TURN = 16
PONG = encode(Pong())

router = APIRouter()
_numbers = count()


class Gone(Exception):
    """The socket has closed."""


@router.websocket("/ws/{code}")
async def play(websocket: WebSocket, code: str) -> None:
    # Accept first: a refusal before that reaches a browser as a bare 1006.
    await websocket.accept()
    await Connection(websocket).run(code)


class Connection:
    def __init__(self, websocket: WebSocket) -> None:
        self._websocket = websocket
        self._wire: Wire = websocket.scope["extensions"][WIRE]
        self._services = services_of(websocket)
        self._limits = self._services.limits
        self._address = address_of(websocket)
        self._id = str(next(_numbers))
        self._strikes = 0
        self._frames = 0

    async def run(self, code: str) -> None:
        try:
            self._limits.spend(REQUESTS, self._address)
            self._limits.socket_opened(self._address)
            try:
                with metrics.SOCKETS.track_inprogress():
                    await self._visit(code, await self._hello())
            finally:
                self._limits.socket_closed(self._address)
        except (Refusal, StoreError) as failure:
            self._turn_away(failure)
        except Gone:
            pass

    def _turn_away(self, failure: Refusal | StoreError) -> None:
        if send_error(self._wire, self._counting_guesses(failure)):
            self._wire.close(RETRY)

    def _counting_guesses(self, failure: Refusal | StoreError) -> Refusal | StoreError:
        """Past the limit, a wrong code and a wrong token get one answer. A right token plays on."""
        if isinstance(failure, Refusal) and failure.code in ("room_not_found", "bad_token"):
            try:
                self._limits.spend(GUESSES, self._address)
            except Refusal as limited:
                return limited
        return failure

    async def _hello(self) -> Hello:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                while not isinstance(message := await self._receive(), Hello):
                    send_error(self._wire, refuse("hello_first"))
                return message
        except TimeoutError:
            raise refuse("hello_first") from None

    async def _visit(self, code: str, hello: Hello) -> None:
        key = None if hello.token is None else key_of(hello.token)
        if key is None:
            self._limits.check(GUESSES, self._address)
        peer = Peer(self._wire, site_for(self._services.settings, self._websocket), key, hello.name)

        def admit(peers: Peers, room: Room) -> None:
            if key is None:
                # Again, since guesses sent all at once passed the first check together.
                self._limits.check(GUESSES, self._address)
                self._limits.check_count("watcher_count", len(peers.presence.watchers))
            else:
                twins = sum(other.key == key for other in peers.all)
                self._limits.check_count("seat_connections", twins)

        with self._services.hub.using(read_code(code)) as live:
            try:
                await live.attach(peer, admit)
                while True:
                    await self._obey(await self._receive(), live, peer)
            except (Refusal, StoreError) as failure:
                # Before detaching, which may have to wait for a store that is down.
                self._turn_away(failure)
            finally:
                await live.detach(peer)

    async def _obey(self, message: ClientMessage, live: LiveRoom, peer: Peer) -> None:
        try:
            if type(message) is Hello:
                raise refuse("hello_first")
            if type(message) is Say:
                self._limits.spend(CHAT, peer.key or self._id)
            assert not isinstance(message, Hello | Ping)
            await live.command(peer, message)
        except Refusal as refusal:
            if not send_error(self._wire, refusal):
                raise Gone from None
            if refusal.reason == "stale":
                live.resend_state(peer)

    async def _receive(self) -> ClientMessage:
        """The next message that needs a room. Pings and unreadable frames are answered here."""
        while True:
            self._frames += 1
            if self._frames % FRAMES_PER_TURN == 0:
                await asyncio.sleep(0)
            event = await self._websocket.receive()
            if event["type"] != "websocket.receive":
                raise Gone
            try:
                self._count_message()
                if event.get("text") is None:
                    raise refuse("invalid", problem="frames must be text, not binary")
                message = read(CLIENT_MESSAGE, event["text"])
            except Refusal as refusal:
                if self._strikes >= FLOOD:
                    raise
                send_error(self._wire, refusal)
                continue
            if type(message) is not Ping:
                return message
            self._wire.send_text(PONG)

    def _count_message(self) -> None:
        try:
            self._limits.spend(MESSAGES, self._id)
        except Refusal:
            self._strikes += 1
            raise
        if self._strikes:
            self._strikes -= 1
