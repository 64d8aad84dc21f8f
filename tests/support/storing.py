"""Reads a room from a running server's SQLite file, and puts a crafted one into it."""

import contextlib
import sqlite3
import time

from yourturn.stores.base import RoundWrite, Write
from yourturn.stores.sqlite.rooms import Rooms
from yourturn_engine import storage
from yourturn_engine.model import encode
from yourturn_engine.storage.parts import changed_parts

DAY_SECONDS = 24 * 3600
LONGEST_LOG = 10_000


@contextlib.contextmanager
def rooms_in(server):
    with contextlib.closing(sqlite3.connect(server.database, timeout=30)) as database, database:
        yield Rooms(database)


def stored_state(server, code):
    with rooms_in(server) as rooms:
        stored = rooms.load(code)
    return storage.read(stored.parts, {number: one.state for number, one in stored.rounds.items()})


def write_of(room, rounds=(), keep_seconds=DAY_SECONDS, log=()):
    """What makes that room in a store. Each of its rounds has that log."""
    states = [RoundWrite(one.setup.number, 0, encode(one), log) for one in rounds]
    return Write(room.code, 0, keep_seconds, changed_parts(None, room), rounds=states)


def stored_log(server, code, number):
    with rooms_in(server) as rooms:
        return rooms.log(code, number, 0, LONGEST_LOG)


def store_room(server, room, *rounds, log=()):
    with rooms_in(server) as rooms:
        assert rooms.write(write_of(room, rounds, log=log), int(time.time()))
