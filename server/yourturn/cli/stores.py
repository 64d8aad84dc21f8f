"""What the operator's commands share: finding a store, and copying from it with a progress bar."""

import asyncio
import logging
import sqlite3
import sys
from collections.abc import Coroutine
from typing import Annotated, Any, TypeAlias, TypeVar

import typer

from yourturn.cli.console import fail, flag
from yourturn.platforms import default_store
from yourturn.settings import BadSetting
from yourturn.stores import STORE_FORMS, location_of
from yourturn.stores.base import StoreError
from yourturn.stores.copying import Outcome, copy_all
from yourturn.stores.location import Location

T = TypeVar("T")

StoreFlag: TypeAlias = Annotated[
    str | None, flag("store", f"{STORE_FORMS}. Default: the SQLite file in your data folder.")
]


def chosen_store(context: typer.Context, typed: str | None) -> Location:
    """`--store` before the command's name counts too, or the default store would be used."""
    source = context.get_parameter_source("store")
    if source is None or source.name != "COMMANDLINE":
        typed = context.find_root().params.get("store") or typed
    if typed is not None and not typed.strip():
        # As from a shell variable that was never set.
        fail(f"--store is empty. It takes {STORE_FORMS}")
    try:
        return location_of(typed or default_store())
    except BadSetting:
        fail("No disk or REDIS_URL is attached here. Give the server's store in --store")
    except StoreError as error:
        fail(error)


def read_location(typed: str, argument: str) -> Location:
    try:
        return location_of(typed, argument)
    except StoreError as error:
        fail(error)


def run(work: Coroutine[Any, Any, T]) -> T:
    # A store's advice on its settings is for whoever starts a server.
    logging.disable(logging.WARNING)
    try:
        return asyncio.run(work)
    except (StoreError, OSError) as error:
        fail(error)
    except sqlite3.Error as error:
        # The stores word their own failures, so this is a list that has spilled to disk.
        fail(f"Cannot write a temporary file: {error}")
    finally:
        logging.disable(logging.NOTSET)


async def copy_with_progress(origin: Location, destination: Location) -> Outcome:
    async with origin.source() as source:
        # Before the target is opened, which may make it.
        count = await source.count()
        async with destination.target() as target:
            with typer.progressbar(
                length=count,
                label="Copying rooms",
                show_pos=True,
                file=sys.stderr,
                hidden=not sys.stderr.isatty(),
            ) as bar:
                return await copy_all(source, target, bar.update)


def rooms_in_words(count: int) -> str:
    return "1 room" if count == 1 else f"{count:,} rooms"
