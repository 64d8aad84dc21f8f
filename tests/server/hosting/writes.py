"""Made-up writes, for tests that use a store directly."""

from yourturn.stores.base import ROOM_LIFETIME_SECONDS, RoundWrite, StoredRoom, Write

FIRST = StoredRoom(1, {"head": b"first"}, {})


def change(code, version, parts=None, *rounds, keep_seconds=ROOM_LIFETIME_SECONDS, **rest):
    return Write(code, version, keep_seconds, parts or {}, rounds=rounds, **rest)


def make(code, *rounds, **rest):
    """Makes the room that loads as `FIRST`, but for its rounds."""
    return change(code, 0, FIRST.parts, *rounds, **rest)


def move(code, seen, entry=b"move", *, number=1, room_version=1, due_at=None):
    """In a round that is at version `seen`. Its state becomes its new version, in digits."""
    state = b"%d" % (seen + 1)
    return change(code, room_version, {}, RoundWrite(number, seen, state, [entry], due_at))


def played(number, *log):
    """A round that leaves only its log."""
    return RoundWrite(number, 0, None, log)


async def whole_log(store, code, number=1):
    log = []
    while page := await store.log(code, number, len(log), 256):
        log += page
    return log
