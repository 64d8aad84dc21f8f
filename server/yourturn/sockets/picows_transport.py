"""The fast transport: picows parses the frames, and sends go straight to the socket."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Self, cast

from picows import WSFrame, WSListener, WSMsgType, WSTransport
from uvicorn.server import ServerState
from websockets.exceptions import ProtocolError
from websockets.frames import Close, CloseCode

from yourturn import metrics
from yourturn.limits import MAX_FRAME_BYTES, MAX_UNSENT_BYTES
from yourturn.sockets.frames import PING, PONG, WHOLE_TEXT, frame_header, is_utf8
from yourturn.sockets.liveness import QUIET_BEATS, SILENT_BEATS, Sweep
from yourturn.sockets.transport import CLOSE_GRACE_SECONDS

TEXT = WSMsgType.TEXT
# With this many messages waiting, reading stops and the rest stay in the kernel.
MAX_UNREAD = 16
# Pings, pongs and fragments are not messages, so the limit on messages would miss a flood of them.
RARE_FRAMES_PER_BEAT = 5000


class PicowsTransport(WSListener):
    def __init__(self, transport: asyncio.Transport, server: ServerState) -> None:
        self._loop = asyncio.get_running_loop()
        self._socket = transport
        self._server = server
        self._open = False
        self._paused = False
        self._unread: list[bytes | None] = []
        self._arrival: asyncio.Future[None] | None = None
        self._unsent = b""
        self._fragments: tuple[WSMsgType, bytes] | None = None
        self._silent_beats = 0
        self._rare_frames = 0
        self._close_timer: asyncio.TimerHandle | None = None

    def spawn(self, connection: Coroutine[Any, Any, None]) -> None:
        """Run `connection` in a task that uvicorn waits for when it stops."""
        task = asyncio.create_task(connection)
        self._server.tasks.add(task)
        task.add_done_callback(self._task_ended)

    def _task_ended(self, task: asyncio.Task[None]) -> None:
        self._server.tasks.discard(task)
        self.close(CloseCode.INTERNAL_ERROR)

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes | None:
        if self._unread:
            await asyncio.sleep(0)
        elif self._open:
            self._arrival = self._loop.create_future()
            await self._arrival
        if not self._unread:
            raise StopAsyncIteration
        if self._paused and len(self._unread) <= MAX_UNREAD // 2:
            self._resume_reading()
        return self._unread.pop(0)

    def send_text(self, frame: bytes, kind: int = WHOLE_TEXT) -> None:
        """The frames of one turn of the loop, such as a `state` and its `ok`, share one write."""
        if self._open:
            if not self._unsent:
                self._loop.call_soon(self._flush)
            self._unsent += frame_header(kind, len(frame)) + frame

    def close(self, code: int) -> None:
        self._flush()
        if not self._open:
            return
        if not self._socket.is_closing():
            self._parser.send_close(cast(Any, code))
        # Hanging up on unread data would reset the connection, and could lose our last frames.
        self._resume_reading()
        self._stop_delivering()
        self._close_timer = self._loop.call_later(CLOSE_GRACE_SECONDS, self._socket.abort)

    def _flush(self) -> None:
        frames, self._unsent = self._unsent, b""
        # picows closes by itself on a frame that it cannot parse, and nothing may follow a close.
        if not frames or self._socket.is_closing() or self._parser.is_close_frame_sent:
            return
        if self._socket.get_write_buffer_size() > MAX_UNSENT_BYTES:
            metrics.SLOW_READERS.inc()
            self._abort()
        else:
            self._socket.write(frames)

    # What `Sweep` calls.

    def beat(self) -> None:
        self._rare_frames = 0
        # While reading is paused, a live client cannot be heard.
        if not self._silent_beats or self._paused:
            self._silent_beats = 1
        elif self._silent_beats < SILENT_BEATS:
            if self._silent_beats >= QUIET_BEATS:
                self.send_text(b"", PING)
            self._silent_beats += 1
        else:
            # A close frame would wait for a dead client to read what is queued before it.
            self._abort()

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
        self._sweep_group = Sweep.add(self)
        self._server.connections.add(cast(Any, self))

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        self._silent_beats = 0
        if frame.rsv1 or frame.rsv2 or frame.rsv3:
            # These bits belong to extensions, and none was agreed.
            self._hang_up(CloseCode.PROTOCOL_ERROR)
        elif frame.msg_type == TEXT and frame.fin and not self._fragments:
            self._deliver(frame.get_payload_as_bytes())
        else:
            self._on_rare_frame(frame)

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self._stop_delivering()
        if self._close_timer:
            self._close_timer.cancel()
        self._server.connections.discard(cast(Any, self))

    def pause_writing(self) -> None:
        """`_flush` keeps its own bound on what waits."""

    def resume_writing(self) -> None:
        """Nothing was paused."""

    def _on_rare_frame(self, frame: WSFrame) -> None:
        kind = frame.msg_type
        if not (kind == WSMsgType.BINARY and frame.fin):
            self._rare_frames += 1
        if self._rare_frames > RARE_FRAMES_PER_BEAT:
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
            self._deliver(message if kind == TEXT else None)
        else:
            self._fragments = kind, message

    def _deliver(self, text: bytes | None) -> None:
        if text and not (text.isascii() or is_utf8(text)):
            self._hang_up(CloseCode.INVALID_DATA)
        elif self._open:
            self._unread.append(text)
            self._wake_reader()
            if len(self._unread) >= MAX_UNREAD:
                self._pause_reading()

    def _wake_reader(self) -> None:
        if self._arrival and not self._arrival.done():
            self._arrival.set_result(None)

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

    def _abort(self) -> None:
        self._stop_delivering()
        self._socket.abort()

    def _stop_delivering(self) -> None:
        """What has already arrived is still read."""
        self._open = False
        self._sweep_group.discard(self)
        self._wake_reader()


def _answer_to_close(payload: bytes) -> int:
    """The client's own code, if it may be sent. picows has already checked the reason."""
    try:
        return Close.parse(payload).code if payload else CloseCode.NORMAL_CLOSURE
    except ProtocolError:
        return CloseCode.PROTOCOL_ERROR
