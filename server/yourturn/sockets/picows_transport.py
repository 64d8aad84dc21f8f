"""The fast transport: picows parses the frames, and sends go straight to the socket."""

import asyncio
from collections.abc import Coroutine
from typing import Any, cast

from picows import WSFrame, WSListener, WSMsgType, WSTransport
from uvicorn.server import ServerState
from websockets.exceptions import ProtocolError
from websockets.frames import Close, CloseCode

from yourturn import metrics
from yourturn.limits import MAX_FRAME_BYTES, MAX_UNSENT_BYTES
from yourturn.sockets.connection import Connection
from yourturn.sockets.frames import PING, PONG, WHOLE_TEXT, frame_header, is_utf8
from yourturn.sockets.inbox import Inbox
from yourturn.sockets.liveness import Monitored
from yourturn.sockets.transport import CLOSE_GRACE_SECONDS

TEXT = WSMsgType.TEXT
# picows sends quickest, but for a longer frame it would grow that socket's buffer for good.
FITS_SEND_BUFFER = 1000


class PicowsTransport(WSListener, Monitored):
    def __init__(self, transport: asyncio.Transport, server: ServerState) -> None:
        self._socket = transport
        self._server = server
        self._open = False
        self._paused = False
        self._inbox = Inbox(self._resume_reading)
        self._fragments: tuple[WSMsgType, bytes] | None = None
        self._close_timer: asyncio.TimerHandle | None = None

    def serve(self, connection: Connection, code: str) -> None:
        self.spawn(connection.serve(code, self._inbox))

    def spawn(self, visit: Coroutine[Any, Any, None]) -> None:
        """Run `visit` in a task of its own, so that the route can return.

        A route that stayed would keep some twenty frames of middleware in memory for each socket.
        """
        task = asyncio.create_task(visit)
        self._server.tasks.add(task)
        task.add_done_callback(self._task_ended)

    def _task_ended(self, task: asyncio.Task[None]) -> None:
        self._server.tasks.discard(task)
        self.close(CloseCode.INTERNAL_ERROR)

    def send_text(self, frame: bytes, kind: int = WHOLE_TEXT) -> None:
        socket = self._socket
        if not self._open or socket.is_closing():
            return
        if socket.get_write_buffer_size() > MAX_UNSENT_BYTES:
            metrics.SLOW_READERS.inc()
            self.abort()
        elif kind == WHOLE_TEXT and len(frame) <= FITS_SEND_BUFFER:
            self._parser.send(TEXT, frame)
        # picows closes by itself on a frame that it cannot parse, and nothing may follow a close.
        elif not self._parser.is_close_frame_sent:
            socket.write(frame_header(kind, len(frame)) + frame)

    def close(self, code: int) -> None:
        if not self._open:
            return
        if not self._socket.is_closing():
            self._parser.send_close(cast(Any, code))
        # Hanging up on unread data would reset the connection, and could lose our last frames.
        self._resume_reading()
        self._stop_delivering()
        loop = asyncio.get_running_loop()
        self._close_timer = loop.call_later(CLOSE_GRACE_SECONDS, self._socket.abort)

    async def receive(self) -> bytes | None:
        """For a route that polls, in place of `serve`. Raises `Gone` after the last message."""
        return await self._inbox.take()

    # What `liveness` calls.

    def send_ping(self) -> None:
        self.send_text(b"", PING)

    def abort(self) -> None:
        self._stop_delivering()
        self._socket.abort()

    def is_paused(self) -> bool:
        return self._paused

    # What uvicorn calls.

    def shutdown(self) -> None:
        self._hang_up(CloseCode.SERVICE_RESTART)

    def retire(self, within: float) -> None:
        """A websocket cannot be asked to move to another node; `shutdown` follows."""

    # What picows calls.

    def on_ws_connected(self, transport: WSTransport) -> None:
        self._parser = transport
        # The handshake is over, and its headers would be a twentieth of what a player costs.
        transport.request.headers.clear()
        transport.response.headers.clear()
        self._open = True
        self.start_monitoring()
        self._server.connections.add(cast(Any, self))

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        self.silent_beats = 0
        if frame.rsv1 or frame.rsv2 or frame.rsv3:
            # These bits belong to extensions, and none was agreed.
            self._hang_up(CloseCode.PROTOCOL_ERROR)
        elif frame.msg_type == TEXT and frame.fin and not self._fragments:
            self._deliver(frame.get_payload_as_bytes(), frame)
        else:
            self._on_rare_frame(frame)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._stop_delivering()
        if self._close_timer:
            self._close_timer.cancel()
        self._server.connections.discard(cast(Any, self))

    def pause_writing(self) -> None:
        """`send_text` keeps its own bound on what waits."""

    def resume_writing(self) -> None:
        """Nothing was paused."""

    def _on_rare_frame(self, frame: WSFrame) -> None:
        kind = frame.msg_type
        is_whole_binary = kind == WSMsgType.BINARY and frame.fin
        if not (is_whole_binary or self.admits_rare_frame()):
            self._hang_up(CloseCode.TRY_AGAIN_LATER)
        elif kind == WSMsgType.PING:
            self.send_text(frame.get_payload_as_bytes(), PONG)
        elif kind == WSMsgType.CLOSE:
            self._hang_up(_answer_to_close(frame.get_payload_as_bytes()))
        elif kind != WSMsgType.PONG:
            self._add_fragment(frame)

    def _add_fragment(self, frame: WSFrame) -> None:
        """A message may come in several frames, of which only the first names its kind."""
        kind, so_far = self._fragments or (frame.msg_type, b"")
        message = so_far + frame.get_payload_as_bytes()
        if (frame.msg_type == WSMsgType.CONTINUATION) != bool(self._fragments):
            self._hang_up(CloseCode.PROTOCOL_ERROR)
        elif len(message) > MAX_FRAME_BYTES:
            self.close(CloseCode.MESSAGE_TOO_BIG)
        elif frame.fin:
            self._fragments = None
            self._deliver(message if kind == TEXT else None, frame)
        else:
            self._fragments = kind, message

    def _deliver(self, text: bytes | None, frame: WSFrame) -> None:
        if text and not (text.isascii() or is_utf8(text)):
            self._hang_up(CloseCode.INVALID_DATA)
        elif not self._inbox.put(text, more_follow=not frame.last_in_buffer):
            self._pause_reading()

    def _pause_reading(self) -> None:
        if not (self._paused or self._socket.is_closing()):
            self._paused = True
            self._socket.pause_reading()

    def _resume_reading(self) -> None:
        if self._paused and not self._socket.is_closing():
            self._socket.resume_reading()
        self._paused = False

    def _hang_up(self, code: int) -> None:
        """Close without waiting for the client's answer."""
        self.close(code)
        self._socket.close()

    def _stop_delivering(self) -> None:
        self._open = False
        self.stop_monitoring()
        self._inbox.end()


def _answer_to_close(payload: bytes) -> int:
    """The client's own code, if it may be sent. picows has already checked the reason."""
    try:
        return Close.parse(payload).code if payload else CloseCode.NORMAL_CLOSURE
    except ProtocolError:
        return CloseCode.PROTOCOL_ERROR
