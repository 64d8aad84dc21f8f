"""uvicorn's protocol class for HTTP, with the bounds that it lacks on time, size and number."""

import asyncio
from http import HTTPStatus
from typing import Any

from uvicorn.protocols.http.httptools_impl import RequestResponseCycle

from yourturn.limits import MAX_HEAD_BYTES, SPARE_FILES, Limits
from yourturn.sockets.handshake import UpgradingHttpProtocol, shrink_receive_buffer
from yourturn.web.errors import error_response
from yourturn.web.pacing import Pacer, weight_of
from yourturn_engine.errors import Refusal, refuse

# For a request to arrive and be answered, and again for the answer to be read.
EXCHANGE_SECONDS = 30
# Longer than Caddy (2 min), nginx and most load balancers keep an idle connection. If we closed
# first, a POST that the proxy sent at that very moment would become a 502.
PROXY_IDLE_SECONDS = 130
# Closing on a request that is still arriving resets the connection, which can lose our refusal.
LINGER_SECONDS = 0.5
# Each header, chunk and pipelined request costs a call from the parser, however small it is.
MAX_HEADERS = 100
MAX_BODY_PIECES = 2000
MAX_PIPELINED = 4


class BoundedHttpProtocol(UpgradingHttpProtocol):
    def __init__(self, limits: Limits, pacer: Pacer, **for_uvicorn: Any) -> None:
        """`pacer` is shared by all connections, and spreads out the parsing of what they send."""
        super().__init__(**for_uvicorn)
        self._limits = limits
        self._pacer = pacer
        self._unparsed = b""
        self._counted: str | None = None
        self._head_bytes = 0
        self._body_pieces = 0
        self._idle = False
        self._refused = False
        self._running: RequestResponseCycle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timer = self.loop.call_later(EXCHANGE_SECONDS, transport.abort)
        host = self.client[0] if self.client else ""
        if len(self.connections) > self._limits.max_connections:
            full = refuse("server_full", limit=self._limits.max_connections)
            self._turn_away(HTTPStatus.SERVICE_UNAVAILABLE, full)
            return
        try:
            self._limits.http_opened(host)
        except Refusal as refusal:
            self._turn_away(HTTPStatus.TOO_MANY_REQUESTS, refusal)
            return
        self._counted = host
        # This bounds one read, and so what a connection can have waiting to be parsed.
        shrink_receive_buffer(transport)
        files_to_spare = len(self.connections) < self._limits.max_connections / 4
        if files_to_spare and self._limits.is_proxy(host):
            self.timeout_keep_alive = PROXY_IDLE_SECONDS

    def data_received(self, data: bytes) -> None:
        if self._refused or self.transport.is_closing():
            return
        if self._idle:
            self._idle = False
            self._set_timer(EXCHANGE_SECONDS)
        if self._unparsed:
            self._hold_back(data)
        elif turn := self._pacer.queue_up(self._counted or "", weight_of(data)):
            self._hold_back(data)
            turn.add_done_callback(self._parse_held_back)
            if self._pacer.is_flooded_by(weight_of(data)):
                self._read_this_address_in_turns()
        else:
            self._parse(data)

    def _read_this_address_in_turns(self) -> None:
        """Or the loop would read a thousand full sockets before it came to anything else."""
        for other in self.connections:
            if isinstance(other, BoundedHttpProtocol) and other._counted == self._counted:
                other._wait_to_read()

    def _wait_to_read(self) -> None:
        if self.flow.read_paused or self.transport.is_closing():
            return
        if turn := self._pacer.queue_up(self._counted or "", 1):
            self.flow.pause_reading()
            turn.add_done_callback(self._read_on)

    def _read_on(self, turn: object) -> None:
        if not (self._unparsed or self.transport.is_closing()):
            self.flow.resume_reading()

    def _hold_back(self, data: bytes) -> None:
        self._unparsed += data
        self._unset_keepalive_if_required()
        self.flow.pause_reading()

    def _parse_held_back(self, turn: object) -> None:
        data, self._unparsed = self._unparsed, b""
        if not self.transport.is_closing():
            self.flow.resume_reading()
            self._parse(data)

    def _parse(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > MAX_HEAD_BYTES and not self.transport.is_closing():
            refusal = refuse("too_large", limit=MAX_HEAD_BYTES // 1024)
            self._turn_away(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, refusal)

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= MAX_PIPELINED:
            self._stop_parsing(f"more than {MAX_PIPELINED} requests at once on one connection")
        self._body_pieces = 0
        super().on_message_begin()

    def on_header(self, name: bytes, value: bytes) -> None:
        if len(self.headers) >= MAX_HEADERS:
            too_many = HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
            self._stop_parsing(f"more than {MAX_HEADERS} headers", too_many)
        super().on_header(name, value)

    def on_body(self, body: bytes) -> None:
        self._body_pieces += 1
        if self._body_pieces > MAX_BODY_PIECES:
            self._stop_parsing(f"a body in more than {MAX_BODY_PIECES} pieces")
        # The routes bound the body's size.
        self._head_bytes -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._running = cycle
        super()._start_asgi_task(cycle, app)

    def on_response_complete(self) -> None:
        if not self._refused and not self.transport.is_closing():
            self._idle = not self.pipeline and not self.transport.get_write_buffer_size()
            # uvicorn closes an idle connection by itself, and more politely.
            self._set_timer(EXCHANGE_SECONDS + (self.timeout_keep_alive if self._idle else 0))
        super().on_response_complete()

    def send_400_response(self, msg: str) -> None:
        self._turn_away(HTTPStatus.BAD_REQUEST, refuse("invalid", problem="it is not valid HTTP"))

    def handle_websocket_upgrade(self) -> None:
        self._release()
        super().handle_websocket_upgrade()

    def connection_lost(self, exc: Exception | None) -> None:
        self._release()
        # uvicorn tells only the last of several pipelined requests.
        if self._running is not None and not self._running.response_complete:
            self._running.disconnected = True
            self._running.message_event.set()
        super().connection_lost(exc)

    def _set_timer(self, seconds: float) -> None:
        self._timer.cancel()
        self._timer = self.loop.call_later(seconds, self.transport.abort)

    def _release(self) -> None:
        self._timer.cancel()
        if self._counted is not None:
            self._limits.http_closed(self._counted)
            self._counted = None

    def _stop_parsing(self, problem: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        """Only an exception from a callback stops the parser partway through what it was fed."""
        refusal = refuse("invalid", problem=problem)
        self._turn_away(status, refusal)
        raise refusal

    def _turn_away(self, status: HTTPStatus, refusal: Refusal) -> None:
        if self._refused:
            return
        self._refused = True
        # No request on this connection may write after the refusal.
        if self._running is not None:
            self._running.disconnected = True
        self.pipeline.clear()
        response = error_response(refusal, status)
        lines = [
            f"HTTP/1.1 {status.value} {status.phrase}".encode(),
            *(name + b": " + value for name, value in response.raw_headers),
            b"connection: close",
            b"",
            response.body,
        ]
        self.transport.write(b"\r\n".join(lines))
        if len(self.connections) > self._limits.max_connections + SPARE_FILES // 4:
            self.transport.close()
        else:
            self.transport.write_eof()
            self._set_timer(LINGER_SECONDS)
