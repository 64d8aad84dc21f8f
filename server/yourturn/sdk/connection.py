"""A member's socket to a room. It reconnects by itself, and each command takes effect once.

One command is under way at a time. It carries a `ref`, and is sent again until that is answered.
"""

import json
import secrets
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any, Protocol, TypeAlias, TypeVar

from pydantic_core import to_json
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.frames import CloseCode
from websockets.sync.client import ClientConnection

from yourturn.sdk.errors import ClientError, Refused, Unreachable
from yourturn.sdk.pacing import Pacer
from yourturn.sdk.patches import Patches
from yourturn.sdk.site import ANSWER_SECONDS, Site

T = TypeVar("T")
Message: TypeAlias = dict[str, Any]

# The server closes the socket after each of these.
CLOSING_CODES = ("bad_token", "room_not_found", "unavailable")


class Listener(Protocol):
    def connected(self) -> None: ...

    def heard(self, message: Message) -> None: ...


class Connection:
    def __init__(self, site: Site, code: str, token: str, listener: Listener) -> None:
        self._site = site
        self._code = code
        self._token = token
        self._listener = listener
        self._socket: ClientConnection | None = None
        self._closer = ExitStack()
        self._pacer = Pacer()
        self._patches = Patches()
        self._was_open = False
        self._closed = False

    def command(self, command: Mapping[str, object]) -> None:
        """Returns once it has taken effect, or raises `Refused`."""
        ref = secrets.token_hex(8)

        def is_answer(message: Message) -> bool:
            return message.get("ref") == ref

        self._persist(lambda socket: self._ask(socket, {**command, "ref": ref}, is_answer))

    def catch_up(self) -> None:
        """Hear all that the server has sent until now."""
        self._persist(self._ping)

    def listen(self, seconds: float) -> None:
        """Wait this long for a message, and hear it and any others that have come."""
        current = self._socket

        def hear_all(socket: ClientConnection) -> None:
            # A new socket has just brought its greeting, which is news enough.
            heard = self._read(socket, seconds if socket is current else 0)
            while heard:
                heard = self._read(socket, 0)

        self._persist(hear_all)

    def close(self) -> None:
        self._closed = True
        self._drop()

    def _persist(self, attempt: Callable[[ClientConnection], T]) -> T:
        if self._closed:
            raise ClientError("This player has been closed.")
        backoff = self._site.backoff()
        while True:
            try:
                return attempt(self._socket or self._connect())
            except Refused as refusal:
                if refusal.code in CLOSING_CODES:
                    self._drop()
                if not refusal.is_temporary:
                    raise
                backoff.wait(refusal, self._site.patience)
            except (OSError, WebSocketException) as failure:
                self._drop()
                self._raise_if_hopeless(failure)
                backoff.wait(failure, self._site.patience)

    def _raise_if_hopeless(self, failure: Exception) -> None:
        match failure:
            case ConnectionClosed(rcvd=close) if close and close.code == CloseCode.MESSAGE_TOO_BIG:
                raise ClientError("That command is larger than the server takes.") from None
            case InvalidStatus(response=response) if not self._was_open:
                if response.status_code < 500 and response.status_code != 429:
                    raise Unreachable(
                        f"{self._site.url} answered a websocket with HTTP {response.status_code}. "
                        "A proxy in front of it must carry websockets."
                    ) from None

    def _connect(self) -> ClientConnection:
        try:
            socket = self._closer.enter_context(self._site.open_socket(self._code))
            self._was_open = True
            self._pacer, self._patches = Pacer(), Patches()
            self._listener.connected()
            self._send(socket, {"type": "hello", "token": self._token, "patches": True})
            # The greeting has no end of its own, but the pong comes after all of it.
            self._ping(socket)
        except BaseException:
            self._drop()
            raise
        self._socket = socket
        return socket

    def _drop(self) -> None:
        self._socket = None
        self._closer.close()

    def _ping(self, socket: ClientConnection) -> None:
        self._ask(socket, {"type": "ping"}, lambda message: message["type"] == "pong")

    def _ask(
        self, socket: ClientConnection, question: Message, is_answer: Callable[[Message], bool]
    ) -> None:
        self._send(socket, question)
        deadline = time.monotonic() + ANSWER_SECONDS
        while message := self._read(socket, max(0, deadline - time.monotonic())):
            if is_answer(message):
                if message["type"] == "error":
                    raise Refused(message)
                return
        raise TimeoutError(f"no answer in {ANSWER_SECONDS:.0f} s")

    def _send(self, socket: ClientConnection, message: Message) -> None:
        self._pacer.wait()
        try:
            socket.send(to_json(message), text=True)
        except ConnectionClosed:
            # The server's reason for closing may still be waiting to be read.
            while self._read(socket, 0):
                pass
            raise

    def _read(self, socket: ClientConnection, seconds: float) -> Message | None:
        try:
            message = self._patches.whole(json.loads(socket.recv(seconds)))
        except TimeoutError:
            return None
        if message["type"] == "error" and "ref" not in message:
            refusal = Refused(message)
            if refusal.is_temporary or refusal.code in CLOSING_CODES:
                raise refusal
        self._listener.heard(message)
        return message
