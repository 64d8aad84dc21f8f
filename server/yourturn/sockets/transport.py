"""The interface between a connection and what carries its frames."""

from collections.abc import AsyncIterator
from typing import Protocol

# The ASGI extension under which a server offers the route a transport faster than ASGI's own.
FAST_TRANSPORT = "yourturn.transport"

# How long a client may take to read our close frame and answer it.
CLOSE_GRACE_SECONDS = 2


class Transport(Protocol):
    """No method raises, whatever the client does, and all are safe after a close."""

    def __aiter__(self) -> AsyncIterator[bytes | None]:
        """Each message's text, or None if it was binary, until the socket closes.

        Each takes a turn of the loop, so that a burst cannot keep other rooms waiting.
        """

    def send_text(self, frame: bytes) -> None:
        """Queue one message, or cut the client off if `MAX_UNSENT_BYTES` are already queued."""

    def close(self, code: int) -> None:
        """Close after what is queued, and hang up within `CLOSE_GRACE_SECONDS` in any case."""
