"""Whole rooms, out of a SQLite store and into one."""

import sqlite3
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from yourturn.stores.base import StoreError
from yourturn.stores.location import ROOMS_PER_BATCH, RoomDump, Source, Target
from yourturn.stores.sqlite.file import format_of
from yourturn.stores.sqlite.old_rooms import OldRooms
from yourturn.stores.sqlite.rooms import Rooms
from yourturn.stores.sqlite.values import SET_VALUE
from yourturn_engine.storage import FORMAT


@contextmanager
def failing_to(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(f"Cannot {verb} the store at {path}: {error}") from error


class SqliteSource(Source):
    def __init__(self, db: sqlite3.Connection, path: Path) -> None:
        self._db = db
        self._path = path
        found = format_of(db, path)
        self._rooms = Rooms(db) if found == FORMAT else OldRooms(db, found)

    async def count(self) -> int:
        with failing_to("read", self._path):
            return int(self._db.execute("SELECT count(*) FROM rooms").fetchone()[0])

    async def codes(self) -> AsyncIterator[list[str]]:
        with failing_to("read", self._path):
            rows = self._db.execute("SELECT code FROM rooms ORDER BY code")
            while batch := rows.fetchmany(ROOMS_PER_BATCH):
                yield [code for (code,) in batch]

    async def read(self, codes: Sequence[str], *, with_past: bool) -> list[RoomDump]:
        with failing_to("read", self._path):
            return [room for code in codes if (room := self._rooms.dump(code, with_past=with_past))]

    async def server_values(self) -> dict[str, bytes]:
        return dict(self._all_of("server_values"))

    async def is_erasing(self) -> bool:
        return bool(self._all_of("erasures"))

    def _all_of(self, table: str) -> list[tuple[str, bytes]]:
        """An older format may lack the table."""
        with failing_to("read", self._path):
            exists = self._db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,))
            return (
                self._db.execute(f"SELECT * FROM {table}").fetchall() if exists.fetchone() else []
            )


class SqliteTarget(SqliteSource, Target):
    async def add(self, rooms: Sequence[RoomDump]) -> set[str]:
        with failing_to("write to", self._path), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            return {room.code for room in rooms if Rooms(self._db).add(room)}

    async def set_server_values(self, values: Mapping[str, bytes]) -> None:
        with failing_to("write to", self._path):
            self._db.executemany(SET_VALUE, values.items())
