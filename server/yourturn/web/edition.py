"""The files of the page and of its games, read at one moment and named by a hash of them all.

A page asks for every file under that name, so it can keep them for good, and an upgrade can make
a file missing but never different.
"""

import asyncio
import contextlib
import gzip
import hashlib
import json
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, TypedDict

from yourturn.game_packages import BUILT, folder_of
from yourturn.web.game_files import catalogue_files, files_in, game_files
from yourturn_engine.games import GAMES

TEXT_SUFFIXES = (".js", ".css", ".json", ".svg", ".webmanifest")
VERSION_LENGTH = 10
# How soon an edited file shows.
RECHECK_SECONDS = 1


class Served(NamedTuple):
    plain: bytes
    zipped: bytes | None
    digest: str


class Needs(TypedDict):
    """What a script will ask for. `texts` are folders."""

    scripts: list[str]
    styles: list[str]
    texts: list[str]


class Edition:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = {path: _served(path, files[path]) for path in sorted(files)}
        self.needs: dict[str, Needs] = json.loads(files.get("preloads.json", b"{}"))
        digests = {path: file.digest for path, file in self.files.items()}
        self.version = _digest(json.dumps(digests).encode())


def _digest(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()[:VERSION_LENGTH]


def _served(path: str, body: bytes) -> Served:
    zipped = gzip.compress(body, mtime=0) if path.endswith(TEXT_SUFFIXES) else None
    return Served(body, zipped, _digest(body))


def _read_files() -> dict[str, bytes]:
    files = {path: body for path, body in files_in(BUILT).items() if not path.startswith("games/")}
    for game_id in list(GAMES):
        files |= {f"games/{game_id}/{name}": body for name, body in game_files(game_id).items()}
    return files | catalogue_files()


def _fingerprint() -> set[object]:
    """Changes whenever `_read_files` would, and is much quicker."""
    marks: set[object] = set(GAMES)
    for folder in {BUILT, *map(folder_of, list(GAMES))}:
        marks.update(_mark_of(path) for path in folder.rglob("*.*"))
    return marks


def _mark_of(path: Path) -> object:
    with contextlib.suppress(OSError):
        found = path.stat()
        return path, found.st_mtime_ns, found.st_size
    return None


class Editions:
    """Reads the files on first use and after an edit, on a thread, so that no move waits."""

    def __init__(self) -> None:
        self._edition: Edition | None = None
        self._fingerprint: set[object] = set()
        self._checked_at = 0.0
        self._queues: dict[asyncio.AbstractEventLoop, asyncio.Lock] = {}

    async def latest(self) -> Edition:
        if edition := self._if_fresh():
            return edition
        loop = asyncio.get_running_loop()
        # In single file: a crowd takes one thread, and is not all answered in one turn of the loop.
        async with self._queues.setdefault(loop, asyncio.Lock()):
            if edition := self._if_fresh():
                return edition
            edition = await loop.run_in_executor(None, self.refresh)
            self._checked_at = time.monotonic()
            return edition

    async def of_version(self, version: str) -> Edition | None:
        if self._edition and self._edition.version == version:
            return self._edition
        edition = await self.latest()
        return edition if edition.version == version else None

    def refresh(self) -> Edition:
        fingerprint = _fingerprint()
        if self._edition is None or fingerprint != self._fingerprint:
            self._edition, self._fingerprint = Edition(_read_files()), fingerprint
        return self._edition

    def _if_fresh(self) -> Edition | None:
        return self._edition if time.monotonic() - self._checked_at < RECHECK_SECONDS else None
