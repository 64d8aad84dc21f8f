"""How formats 1 and 2 kept a room's logs in Redis. Its other fields were as they are now.

    log:R         how many writes have added to the log of round R
    log:R:N       the entries of the Nth of those, a line each
    packed:R      the first `packed_writes:R` of those writes, compressed, in their place
    to_pack

An older node may still be serving such a room, so it is read as it is. The first commit to it
replaces these fields, in the same script.
"""

import re
from collections.abc import Mapping

from yourturn.stores.packed_logs import unpack_log

LOG_FIELD = re.compile(r"(?:log|packed):(\d+)")


def logs(fields: Mapping[str, bytes]) -> dict[int, list[bytes]]:
    numbers = {int(found[1]) for name in fields if (found := LOG_FIELD.fullmatch(name))}
    return {number: log for number in numbers if (log := _log(fields, number))}


def _log(fields: Mapping[str, bytes], number: int) -> list[bytes]:
    packed = fields.get(f"packed:{number}")
    log = unpack_log(packed) if packed else []
    counts = (fields.get(f"{name}:{number}", b"") for name in ("packed_writes", "log"))
    done, writes = (int(count) if count.isdigit() else 0 for count in counts)
    for write in range(done + 1, writes + 1):
        if entries := fields.get(f"log:{number}:{write}"):
            log += entries.split(b"\n")
    return log
