"""The transport over plain ASGI, which works under any server.

ASGI's `send` and `close` block for ever on a client that does not read. So frames wait in a
bounded queue here, and the one task that sends them is cancelled when it takes too long.
"""

import asyncio
from contextlib import suppress
from typing import Self

from starlette.types import Message
from starlette.websockets import WebSocket, WebSocketDisconnect
from websockets.frames import CloseCode

from yourturn import metrics
from yourturn.limits import MAX_FRAME_BYTES, MAX_UNSENT_BYTES
from yourturn.sockets.transport import CLOSE_GRACE_SECONDS

# What Starlette and the servers raise when asked to use a socket that has closed.
CLOSED = (WebSocketDisconnect, OSError, RuntimeError)


class AsgiTransport:
    def __init__(self, websocket: WebSocket) -> None:
        self._websocket = websocket
        self._unsent: asyncio.Queue[bytes | None] = asyncio.Queue()  # None stands for the close
        self._unsent_bytes = 0
        self._close_code: int | None = None
        self._receiving: asyncio.Timeout | None = None

    async def __aenter__(self) -> Self:
        self._writing = asyncio.create_task(self._write())
        return self

    async def __aexit__(self, *failure: object) -> None:
        self.close(CloseCode.INTERNAL_ERROR)
        try:
            await asyncio.wait([self._writing], timeout=CLOSE_GRACE_SECONDS)
        finally:
            self._writing.cancel()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> bytes | None:
        # `receive` may return message after message without yielding to the loop.
        await asyncio.sleep(0)
        event = await self._receive()
        if event is None or event["type"] == "websocket.disconnect":
            raise StopAsyncIteration
        text: str | None = event.get("text")
        payload: bytes = (event.get("bytes") or b"") if text is None else text.encode()
        # The server's own bound is its host's choice: uvicorn's is 16 MiB.
        if len(payload) > MAX_FRAME_BYTES:
            self.close(CloseCode.MESSAGE_TOO_BIG)
            raise StopAsyncIteration
        return None if text is None else payload

    def send_text(self, frame: bytes) -> None:
        if self._close_code is not None or self._writing.done():
            return
        if self._unsent_bytes > MAX_UNSENT_BYTES:
            metrics.SLOW_READERS.inc()
            self._writing.cancel()
            self.close(CloseCode.ABNORMAL_CLOSURE)
            return
        self._unsent.put_nowait(frame)
        self._unsent_bytes += len(frame)

    def close(self, code: int) -> None:
        if self._close_code is None:
            self._close_code = code
            self._unsent.put_nowait(None)
            if self._receiving:
                self._receiving.reschedule(0)

    async def _receive(self) -> Message | None:
        if self._close_code is not None:
            return None
        try:
            # It has no deadline until `close` gives it one.
            async with asyncio.timeout(None) as self._receiving:
                return await self._websocket.receive()
        except (TimeoutError, *CLOSED):
            return None
        finally:
            self._receiving = None

    async def _write(self) -> None:
        with suppress(*CLOSED):
            while (frame := await self._unsent.get()) is not None:
                await self._websocket.send_text(frame.decode())
                self._unsent_bytes -= len(frame)
            await self._websocket.close(self._close_code or CloseCode.NORMAL_CLOSURE)
