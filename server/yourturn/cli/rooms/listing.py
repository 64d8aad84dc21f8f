"""`yourturn rooms list`: a line for each room, the latest active first."""

import sqlite3
from contextlib import closing
from typing import Annotated

import typer

from yourturn.cli.console import as_json, local_time, printable, say
from yourturn.cli.rooms.facts import RoomFacts, facts_of
from yourturn.cli.stores import StoreFlag, chosen_store, run
from yourturn.stores.location import Location

# Names come last, since their width on a terminal depends on their script.
ROW = "{:9}  {:8}  {:10}  {:>5}  {:16}  {:10}  {}"
HEADING = ROW.format("CODE", "GAME", "STATUS", "ROUND", "LAST ACTIVE", "KEPT UNTIL", "MEMBERS")
NAMES_LISTED = 4


def run_list(
    context: typer.Context,
    store: StoreFlag = None,
    json: Annotated[bool, typer.Option("--json", help="An array, with all but the chat.")] = False,
) -> None:
    """List the rooms, the latest active first."""
    location = chosen_store(context, store)
    # This table spills to disk. It also lets the store be closed before a pager can hold us up.
    with closing(sqlite3.connect("")) as scratch:
        scratch.execute("CREATE TABLE lines (active_at REAL, line TEXT)")
        count = run(_gather(location, scratch, json))
        lines = scratch.execute("SELECT line FROM lines ORDER BY active_at DESC, rowid")
        if json:
            print("[")
            for number, (line,) in enumerate(lines, start=1):
                print(line + ("," if number < count else ""))
            print("]")
        elif count:
            print(HEADING)
            for (line,) in lines:
                print(line)
        else:
            say(f"There are no rooms in {location}.")


async def _gather(location: Location, scratch: sqlite3.Connection, json: bool) -> int:
    count = 0
    async with location.source() as source:
        async for codes in source.codes():
            for room in map(facts_of, await source.read(codes, with_past=False)):
                line = (
                    as_json(room.model_dump(mode="json", exclude={"chat"})) if json else _row(room)
                )
                active_at = room.active_at and room.active_at.timestamp()
                scratch.execute("INSERT INTO lines VALUES (?, ?)", (active_at, line))
                count += 1
    return count


def _row(room: RoomFacts) -> str:
    names = ", ".join(member.name for member in room.members[:NAMES_LISTED])
    if len(room.members) > NAMES_LISTED:
        names += f" and {len(room.members) - NAMES_LISTED} more"
    active, kept = local_time(room.active_at), room.expires_at.astimezone().date().isoformat()
    cells = (room.code, room.game or "-", room.status, room.round, active, kept, names)
    return printable(ROW.format(*cells).rstrip())
