"""The default store: one file, one process, one connection."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from pathlib import Path

from yourturn.stores.base import ShouldKeep, Store
from yourturn.stores.location import Location, Source, Target
from yourturn.stores.sqlite.dumps import SqliteSource, SqliteTarget, failing_to
from yourturn.stores.sqlite.file import StoreFile
from yourturn.stores.sqlite.reading import copy_file, reading
from yourturn.stores.sqlite.store import SqliteStore


@dataclass
class SqliteLocation(Location):
    path: Path = field(compare=False)
    _resolved: Path = field(init=False)

    def __post_init__(self) -> None:
        self._resolved = self.path.resolve()

    def __str__(self) -> str:
        return str(self.path)

    def store(self, should_keep: ShouldKeep | None = None) -> Store:
        return SqliteStore(self.path, should_keep)

    @asynccontextmanager
    async def source(self) -> AsyncIterator[Source]:
        with reading(self.path) as db:
            yield SqliteSource(db, self.path)

    @asynccontextmanager
    async def target(self) -> AsyncIterator[Target]:
        """Takes the file as a server would, so it is refused while one runs."""
        with closing(StoreFile(self.path)) as file, failing_to("write to", self.path):
            yield SqliteTarget(file.db, self.path)
            file.checkpoint("TRUNCATE")

    def copy_to_file(self, empty_file: Path) -> bool:
        copy_file(self.path, empty_file)
        return True


def locate(url: str) -> Location | None:
    host, _, path = url.partition("://")[2].partition("/")
    return SqliteLocation(Path(path).expanduser()) if path and not host else None
