"""The few frames that the server writes by itself (RFC 6455, section 5)."""

import struct

# The first byte of each kind of frame.
WHOLE_TEXT, PING, PONG = 0x81, 0x89, 0x8A


def frame_header(kind: int, size: int) -> bytes:
    """For an unmasked frame."""
    if size < 126:
        return struct.pack("!BB", kind, size)
    if size < 2**16:
        return struct.pack("!BBH", kind, 126, size)
    return struct.pack("!BBQ", kind, 127, size)


def is_utf8(text: bytes) -> bool:
    try:
        text.decode()
    except UnicodeDecodeError:
        return False
    return True
