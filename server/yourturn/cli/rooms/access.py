"""How a command finds one room, and has it changed."""

import math
import re
import time
from typing import Annotated, TypeAlias
from urllib.parse import unquote

import typer

from yourturn.cli.console import fail
from yourturn.cli.rooms.facts import RoomFacts, facts_of
from yourturn.cli.stores import run
from yourturn.hub import Hub
from yourturn.hub.node import Node
from yourturn.hub.operations import Operation, Report, carry_out
from yourturn.hub.writes import DAY_SECONDS
from yourturn.identifiers import CODE_LENGTH, read_code
from yourturn.stores.location import Location, StoreInUse
from yourturn_engine.errors import Refusal
from yourturn_engine.storage import lacks_a_game

CODE_IN_LINK = re.compile(rf"/(?:r|my-seat|rooms|ws)/(\w{{{CODE_LENGTH}}})\b", re.IGNORECASE)

# A list, since a code may be typed in groups: ABC DEF GHJ.
TypedCode: TypeAlias = Annotated[
    list[str], typer.Argument(metavar="CODE", help="The room's code, or a link to it.")
]


def code_in(words: list[str]) -> str:
    typed = unquote(" ".join(words))
    in_links = CODE_IN_LINK.findall(typed)
    try:
        return read_code(in_links[-1] if in_links else typed)
    except Refusal:
        # A private link holds a token, so what was typed is not repeated.
        fail(f"That is no room code. Give one of {CODE_LENGTH} letters and digits, or a link")


def find_room(location: Location, code: str) -> RoomFacts:
    async def read() -> list[RoomFacts]:
        async with location.source() as source:
            return [facts_of(room) for room in await source.read([code], with_past=False)]

    found = run(read())
    if not found:
        fail(f"There is no room {code} in {location}")
    return found[0]


def run_operation(location: Location, room: RoomFacts, operation: Operation) -> Report:
    report = run(_do_or_ask(location, room, operation))
    if report.failure:
        fail(f"Room {room.code}: {report.failure}")
    return report


async def _do_or_ask(location: Location, room: RoomFacts, operation: Operation) -> Report:
    store = location.store(should_keep=lacks_a_game)
    try:
        await store.open()
    except StoreInUse as in_use:
        return Report.model_validate_json(in_use.ask(operation.model_dump_json().encode()))
    # The server's --keep-days is not known here, so the room keeps the days that it has left.
    days_left = math.ceil((room.expires_at.timestamp() - time.time()) / DAY_SECONDS)
    node = Node(store, keep_days=max(1, days_left))
    try:
        # The hub is not set running: this process must play for nobody.
        return await carry_out(Hub(node), operation)
    finally:
        for task in node.tasks:
            task.cancel()
        await store.close()
