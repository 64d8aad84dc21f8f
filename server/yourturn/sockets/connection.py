"""One connection to a room, from its hello to its close."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Protocol, TypeAlias

from pydantic_core import from_json
from starlette.requests import HTTPConnection
from websockets.frames import CloseCode

from yourturn import metrics
from yourturn.failures import log_seldom
from yourturn.hub import Hub
from yourturn.hub.clients import RETRY, Client, Clients, send_error
from yourturn.hub.live_room import LiveRoom
from yourturn.identifiers import key_of, read_code
from yourturn.limits import (
    CHAT,
    CROWDED_HELLO_SECONDS,
    GUESSES,
    LOBBIES,
    MESSAGES,
    RESERVE,
    Limits,
    address_of,
)
from yourturn.sockets.transport import Transport
from yourturn.stores.base import StoreError
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.messages import (
    CLIENT_MESSAGE,
    Act,
    Command,
    Hello,
    Looking,
    Ping,
    RoomCommand,
    Say,
    read,
)
from yourturn_engine.model import encode
from yourturn_engine.replies import Pong
from yourturn_engine.rooms.lobby import Site
from yourturn_engine.rooms.member import Key

HELLO_SECONDS = 10
# A client that is told to slow down this often, with no pause to speak of, is flooding.
FLOOD = 200
MAX_REF_LENGTH = 64
# As JavaScript and Python write it. An idle player sends nothing else, so it is not parsed.
PINGS = (b'{"type":"ping"}', b'{"type": "ping"}')
PING = Ping(type="ping")
PONG = encode(Pong())

Failure: TypeAlias = Refusal | StoreError

_numbers = count()


class Services(Protocol):
    """What a connection needs of `app.state.services`."""

    @property
    def hub(self) -> Hub: ...

    @property
    def limits(self) -> Limits: ...

    def site_of(self, request: HTTPConnection) -> Site: ...


class Connection:
    __slots__ = ("_address", "_hub", "_id", "_limits", "_site", "_strikes", "_transport")

    def __init__(self, request: HTTPConnection, transport: Transport) -> None:
        services: Services = request.app.state.services
        self._transport = transport
        self._hub = services.hub
        self._limits = services.limits
        self._site = services.site_of(request)
        self._address = address_of(request)
        self._id = str(next(_numbers))
        self._strikes = 0

    async def run(self, code: str) -> None:
        """Returns once the connection has ended and has left its room."""
        try:
            objection = self._limits.admit_socket(self._address)
            metrics.SOCKETS.inc()
            try:
                if client := await self._greet(objection):
                    await self._stay_in_room(code, client)
            finally:
                metrics.SOCKETS.dec()
                self._limits.socket_closed(self._address)
        except (Refusal, StoreError) as failure:
            self._turn_away(failure)
        except Exception:
            log_seldom("A connection met a fault in the server", trace=True)
            self._transport.close(CloseCode.INTERNAL_ERROR)

    async def _greet(self, objection: Refusal | None) -> Client | None:
        """With an `objection`, the address is past its share, and only a token gets in."""
        try:
            async with asyncio.timeout(CROWDED_HELLO_SECONDS if objection else HELLO_SECONDS):
                hello = await self._wait_for_hello()
        except TimeoutError:
            raise objection or refuse("hello_first") from None
        if hello is None:
            return None
        key = None if hello.token is None else key_of(hello.token)
        if objection and key is None:
            raise objection
        if objection:
            self._limits.spend(RESERVE, self._address)
        if key is None:
            self._limits.check(GUESSES, self._address)
        return Client(self._transport, self._site, key, hello.name, hello.looking, hello.patches)

    async def _wait_for_hello(self) -> Hello | None:
        async for text in self._transport:
            try:
                message = self._read(text)
                if type(message) is Hello:
                    return message
                if type(message) is not Ping:
                    raise refuse("hello_first")
                self._transport.send_text(PONG)
            except Refusal as refusal:
                if not self._refuse(refusal, text):
                    break
        return None

    async def _stay_in_room(self, code: str, client: Client) -> None:
        with self._hub.using(read_code(code)) as live:
            try:
                await live.attach(client, partial(self._admit, client.key))
                await self._serve(live, client)
            except (Refusal, StoreError) as failure:
                # Before detaching, which may have to wait for a store that is down.
                self._turn_away(failure)
            finally:
                await live.detach(client)

    def _admit(self, key: Key | None, clients: Clients) -> None:
        if key is None:
            # Again, since guesses sent all at once passed the first check together.
            self._limits.check(GUESSES, self._address)
            self._limits.check_count("watcher_count", len(clients.presence.watchers))
        else:
            twins = sum(other.key == key for other in clients.all)
            self._limits.check_count("seat_connections", twins)

    async def _serve(self, live: LiveRoom, client: Client) -> None:
        async for text in self._transport:
            try:
                await self._answer(live, client, text)
            except (Refusal, StoreError) as failure:
                if not self._refuse(failure, text):
                    return
                if isinstance(failure, Refusal) and failure.reason == "stale":
                    live.clients.send_state(client)

    async def _answer(self, live: LiveRoom, client: Client, text: bytes | None) -> None:
        message = self._read(text)
        if isinstance(message, RoomCommand):
            if type(message) is Say:
                self._limits.spend(CHAT, client.key or self._id)
            elif type(message) is not Act:
                await self._wait_to_change_lobby(live)
            await live.command(client, message)
        elif type(message) is Ping:
            self._transport.send_text(PONG)
        elif type(message) is Looking:
            live.set_looking(client, message.looking)
        else:
            raise refuse("hello_first")

    async def _wait_to_change_lobby(self, live: LiveRoom) -> None:
        """Or one address could fill each turn of the loop with hundreds of `room` messages."""
        if seconds := self._limits.reserve(LOBBIES, self._address, len(live.clients.all)):
            await asyncio.sleep(seconds)

    def _read(self, text: bytes | None) -> Hello | Ping | Looking | Command:
        try:
            self._limits.spend(MESSAGES, self._id)
        except Refusal:
            self._strikes += 1
            raise
        if self._strikes:
            self._strikes -= 1
        if text is None:
            raise refuse("invalid", problem="frames must be text, not binary")
        return PING if text in PINGS else read(CLIENT_MESSAGE, text)

    def _refuse(self, failure: Failure, text: bytes | None) -> bool:
        """Answers the message `text` with an error. Returns whether the socket stays open."""
        if self._strikes >= FLOOD:
            self._turn_away(failure, ref_in(text))
            return False
        return send_error(self._transport, failure, ref_in(text))

    def _turn_away(self, failure: Failure, ref: str | None = None) -> None:
        if send_error(self._transport, self._counting_guesses(failure), ref):
            self._transport.close(RETRY)

    def _counting_guesses(self, failure: Failure) -> Failure:
        """Past the limit, a wrong code and a wrong token get one answer. A right token plays on."""
        if isinstance(failure, Refusal) and failure.code in ("room_not_found", "bad_token"):
            try:
                self._limits.spend(GUESSES, self._address)
            except Refusal as limited:
                return limited
        return failure


def ref_in(text: bytes | None) -> str | None:
    """The `ref` of a message that was refused, perhaps for being malformed, if it has one."""
    with suppress(ValueError):
        match from_json(text or b""):
            case {"ref": str(ref)} if len(ref) <= MAX_REF_LENGTH:
                return ref
    return None
