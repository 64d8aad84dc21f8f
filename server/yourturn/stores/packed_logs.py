"""Format 2 kept the log of a finished round as one compressed value, in both stores."""

import zlib
from base64 import b64encode


def unpack_log(packed: bytes) -> list[bytes]:
    try:
        return zlib.decompress(packed).split(b"\n")[:-1]
    except zlib.error:
        # The round stays unreadable, but holds up no other, and its bytes are kept.
        return [b64encode(packed)]
