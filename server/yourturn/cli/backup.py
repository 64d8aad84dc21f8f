"""`yourturn backup`: a store of either kind as one SQLite file, which is itself a store."""

import io
import os
import signal
import sqlite3
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from yourturn.cli.console import fail, say
from yourturn.cli.rooms.facts import facts_of
from yourturn.cli.stores import StoreFlag, chosen_store, copy_with_progress, rooms_in_words, run
from yourturn.game_packages import load_games
from yourturn.stores.location import Location
from yourturn.stores.sqlite import SqliteLocation
from yourturn.stores.sqlite.reading import look_for_damage

STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@dataclass
class Contents:
    rooms: int = 0
    unreadable: list[str] = field(default_factory=list)  # their codes


def run_backup(
    context: typer.Context,
    file: Annotated[str, typer.Argument(help="A new file, such as rooms-monday.sqlite3.")],
    store: StoreFlag = None,
) -> None:
    """Save every room in one file, even while the server runs. `copy-store` restores it."""
    location, path = chosen_store(context, store), _new_file(file)
    load_games()
    with _exiting_on_signals(), _draft_beside(path) as draft:
        contents = run(_back_up(location, draft, path))
    saved = f"Saved {rooms_in_words(contents.rooms)} in {path}"
    if contents.unreadable:
        fail(
            f"{saved}, but {len(contents.unreadable):,} cannot be read, in the store or in the "
            f"backup: {', '.join(contents.unreadable)}. `rooms show` says why"
        )
    say(f"{saved}. It holds names, chat and hands: keep it private.")


def _new_file(typed: str) -> Path:
    if "://" in typed:
        # What was typed may hold a password, so it is not repeated.
        fail("FILE takes the path of a new file. To copy into a store, use copy-store")
    if typed.strip() in ("", "-"):
        fail("FILE takes the path of a new file. A backup cannot go to standard output")
    path = Path(typed).expanduser()
    if typed.endswith(("/", os.sep)) or path.is_dir():
        fail(f"{typed} names a folder. Name a new file in it, such as {path / 'rooms.sqlite3'}")
    if os.path.lexists(path):
        fail(f"{path} exists already, and a backup overwrites nothing. Name a new file")
    return path


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """By an exception, so that the draft is removed. Only the main thread gets signals."""
    with ExitStack() as restorers:
        for name in STOP_SIGNALS if threading.current_thread() is threading.main_thread() else ():
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                before = signal.signal(number, _exit)
                restorers.callback(signal.signal, number, before)
        yield


def _exit(signal_number: int, _frame: object) -> NoReturn:
    # Each task that this cuts short would complain there.
    sys.stderr = io.StringIO()
    sys.exit(128 + signal_number)


@contextmanager
def _draft_beside(file: Path) -> Iterator[Path]:
    try:
        folder = tempfile.TemporaryDirectory(prefix=".unfinished-backup-", dir=file.parent)
    except OSError as error:
        fail(f"Cannot write in {file.parent.absolute()}: {error.strerror}")
    with folder:
        yield Path(folder.name) / "rooms.sqlite3"


async def _back_up(location: Location, draft: Path, file: Path) -> Contents:
    """The file appears only once it is whole, checked and on the disk."""
    draft.touch(mode=0o600)
    if not location.copy_to_file(draft):
        await copy_with_progress(location, SqliteLocation(draft))
        _make_self_contained(draft)
    look_for_damage(draft)
    contents = await _read_every_room(SqliteLocation(draft))
    with draft.open("r+b") as written:
        os.fsync(written.fileno())
    draft.rename(file)
    return contents


async def _read_every_room(location: Location) -> Contents:
    contents = Contents()
    async with location.source() as source:
        async for codes in source.codes():
            rooms = map(facts_of, await source.read(codes, with_past=False))
            contents.rooms += len(codes)
            contents.unreadable += [room.code for room in rooms if room.problem]
    return contents


def _make_self_contained(path: Path) -> None:
    """So that any program can read it without making -wal and -shm files."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = DELETE")
