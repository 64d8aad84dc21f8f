"""uvicorn's protocol class for websockets: it routes the request, then hands over to picows."""

import asyncio
import logging
from functools import partial
from typing import Any, cast
from urllib.parse import unquote

from picows import WSAutoPingStrategy
from picows.picows import WSProtocol  # type: ignore[attr-defined]
from starlette.types import Message, Scope
from uvicorn.config import Config
from uvicorn.protocols.utils import get_local_addr, get_remote_addr
from uvicorn.server import ServerState
from websockets.frames import CloseCode

from yourturn.limits import MAX_FRAME_BYTES
from yourturn.sockets.handshake import Handshake
from yourturn.sockets.picows_transport import PicowsTransport
from yourturn.sockets.transport import FAST_TRANSPORT

NO_SUCH_ROUTE = b"HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"

# It has nothing to say but that some client broke the protocol, which the client is told.
# Given a plain logger, picows would make a child of it for each socket, and never free it.
_silent = logging.LoggerAdapter(logging.Logger("picows", logging.CRITICAL))


class PicowsProtocol(asyncio.Protocol):
    def __init__(self, config: Config, server_state: ServerState, app_state: object) -> None:
        self._app = config.loaded_app
        self._server = server_state
        self._routing = False
        self._accepted = False
        self._early_frames = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._socket = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        """Called with the whole request, and again if frames came right behind it."""
        if self._routing:
            self._early_frames += data
            return
        self._routing = True
        self._socket.pause_reading()
        task = asyncio.create_task(self._route(Handshake.parse(data)))
        self._server.tasks.add(task)
        task.add_done_callback(self._server.tasks.discard)

    async def _route(self, handshake: Handshake) -> None:
        """The request is not kept on `self`, which lives as long as the socket."""
        transport = PicowsTransport(self._socket, self._server)
        scope = self._scope_of(handshake, transport)
        try:
            await self._app(scope, self._receive, partial(self._send, handshake, transport))
        except Exception:
            # No connection will ever read from the socket.
            transport.close(CloseCode.INTERNAL_ERROR)
            raise
        finally:
            if not self._accepted and not self._socket.is_closing():
                self._socket.write(NO_SUCH_ROUTE)
                self._socket.close()

    def _scope_of(self, handshake: Handshake, transport: PicowsTransport) -> Scope:
        path, _, query = handshake.target.partition(b"?")
        return {
            "type": "websocket",
            "asgi": {"version": "3.0"},
            "scheme": "ws",
            "server": get_local_addr(self._socket),
            "client": get_remote_addr(self._socket),
            "root_path": "",
            "path": unquote(path),
            "raw_path": path,
            "query_string": query,
            "headers": handshake.headers,
            "extensions": {FAST_TRANSPORT: transport},
        }

    async def _receive(self) -> Message:
        return {"type": "websocket.connect"}

    async def _send(self, handshake: Handshake, transport: PicowsTransport, event: Message) -> None:
        if event["type"] != "websocket.accept" or self._socket.is_closing():
            return
        self._accepted = True
        parser = _parser_for(transport)
        self._socket.set_protocol(parser)
        parser.connection_made(self._socket)
        self._socket.resume_reading()
        self._feed(parser, handshake.essentials() + self._early_frames)
        self._early_frames = b""

    def _feed(self, parser: Any, unread: bytes) -> None:
        while unread and not self._socket.is_closing():
            buffer = parser.get_buffer(-1)
            piece, unread = unread[: len(buffer)], unread[len(buffer) :]
            buffer[: len(piece)] = piece
            parser.buffer_updated(len(piece))


def _parser_for(transport: PicowsTransport) -> Any:
    return WSProtocol(
        host_port=None,
        ws_path=None,
        is_client_side=False,
        ws_listener_factory=lambda _request: transport,
        logger=_silent,
        disconnect_on_exception=True,
        websocket_handshake_timeout=None,
        # The transport pings and answers pings itself, within its bound on unsent data.
        enable_auto_ping=False,
        auto_ping_idle_timeout=0,
        auto_ping_reply_timeout=0,
        auto_ping_strategy=WSAutoPingStrategy.PING_WHEN_IDLE,
        enable_auto_pong=False,
        max_frame_size=MAX_FRAME_BYTES,
        extra_headers=None,
        read_buffer_init_size=0,
    )
