"""uvicorn's websocket protocol, with a way to send that never waits.

ASGI's `send` blocks for ever on a client that does not read. This one writes straight to the
transport, and cuts the client off once too much is waiting for it.
"""

from typing import Any, cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from yourturn import metrics
from yourturn.limits import MAX_UNSENT_BYTES

WIRE = "yourturn.wire"
CLOSE_GRACE_SECONDS = 2


class WireProtocol(WebSocketsSansIOProtocol):
    async def run_asgi(self) -> None:
        cast(dict[str, Any], self.scope["extensions"])[WIRE] = self
        await super().run_asgi()

    def send_text(self, frame: bytes) -> None:
        if self.close_sent or self.transport.is_closing():
            return
        if self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            metrics.SLOW_READERS.inc()
            self.transport.abort()
            return
        self.conn.send_text(frame)
        self.transport.write(b"".join(self.conn.data_to_send()))

    def close(self, code: int) -> None:
        if self.close_sent or self.transport.is_closing():
            return
        self.close_sent = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        self.conn.send_close(code)
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_timer = self.loop.call_later(CLOSE_GRACE_SECONDS, self.transport.abort)

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        # A polite close would wait for a dead client to read what is queued.
        self.transport.abort()
