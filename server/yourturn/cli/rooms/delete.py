"""`yourturn rooms delete`: erases a room, and tells whoever is in it."""

import sys
from typing import Annotated

import typer

from yourturn.cli.console import fail, printable, say
from yourturn.cli.rooms.access import TypedCode, code_in, find_room, run_operation
from yourturn.cli.rooms.facts import RoomFacts
from yourturn.cli.stores import StoreFlag, chosen_store, run
from yourturn.hub.operations import Operation
from yourturn.stores.location import Location


def run_delete(
    context: typer.Context,
    code: TypedCode,
    store: StoreFlag = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Erase a room with its names, chat and history. Its players are told."""
    location = chosen_store(context, store)
    room = find_room(location, code_in(code))
    if not (yes or _is_confirmed(room)):
        fail("Nothing was deleted. To go ahead without being asked, add --yes")
    run_operation(location, room, Operation(kind="delete", code=room.code))
    if run(_is_erasing(location)):
        fail(
            f"Deleted room {room.code}, but its traces may still be in the files, since another "
            "program is reading the store or its disk has failed. A server wipes them once it can"
        )
    say(f"Deleted room {room.code}.")


async def _is_erasing(location: Location) -> bool:
    async with location.source() as source:
        return await source.is_erasing()


def _is_confirmed(room: RoomFacts) -> bool:
    names = ", ".join(member.name for member in room.members) or "no members"
    question = f"Delete room {room.code} ({room.status}; {names}) for good? [y/N] "
    # In a script, a refusal stays one line.
    if sys.stdin.isatty():
        print(printable(question), end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
