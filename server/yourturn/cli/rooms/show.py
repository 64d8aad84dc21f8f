"""`yourturn rooms show`: one room's members and chat, and on request a new link for its owner."""

from collections.abc import Iterator
from typing import Annotated

import typer

from yourturn.cli.console import as_json, fail, flag, local_time, say
from yourturn.cli.rooms.access import TypedCode, code_in, find_room, run_operation
from yourturn.cli.rooms.facts import RoomFacts
from yourturn.cli.stores import StoreFlag, chosen_store
from yourturn.hub.operations import Operation
from yourturn.identifiers import key_of, new_token
from yourturn.settings import BadSetting, Settings, read_public_url
from yourturn.stores.location import Location
from yourturn.web.addresses import own_site

MEMBER_ROW = "  {:6}  {:>5}  {:>4}  {:>4}  {:16}  {}"


def run_show(
    context: typer.Context,
    code: TypedCode,
    store: StoreFlag = None,
    json: Annotated[bool, typer.Option("--json", help="One object.")] = False,
    owner_link: Annotated[
        bool,
        typer.Option(
            "--owner-link",
            help="Make a new private link for the owner. Their old link and devices stop working.",
        ),
    ] = False,
    public_url: Annotated[
        str | None, flag("public-url", "The server's address, for that link.")
    ] = None,
) -> None:
    """Show a room's members and chat."""
    location = chosen_store(context, store)
    room = find_room(location, code_in(code))
    link = _new_owner_link(location, room, public_url) if owner_link else None
    if json:
        print(as_json(room.model_dump(mode="json") | ({"owner_link": link} if link else {}), 2))
        return
    for line in _describe(room):
        say(line)
    if link:
        say("")
        say("Give this to the owner alone. Their old link and devices no longer work.")
        say(link)


def _new_owner_link(location: Location, room: RoomFacts, public_url: str | None) -> str:
    if not room.members:
        fail(f"Room {room.code} has no owner. {room.problem or 'The next to join will be.'}")
    try:
        given, usual = read_public_url(public_url), own_site(Settings()).url
    except BadSetting as error:
        fail(error)
    token = new_token()
    operation = Operation(kind="rekey_owner", code=room.code, key=key_of(token))
    report = run_operation(location, room, operation)
    if not (given or report.site_url):
        note = f"If the server is not at {usual}, put its address at the start of the link."
        typer.echo(note, err=True)
    return f"{given or report.site_url or usual}my-seat/{room.code}#{token}"


def _describe(room: RoomFacts) -> Iterator[str]:
    if room.problem:
        yield f"Room {room.code}: {room.problem} It is kept until {local_time(room.expires_at)}."
        return
    yield f"Room {room.code}: {room.game}, {room.status}, round {room.round}"
    if room.title:
        yield f"Title: {room.title}"
    if room.note:
        yield f"Note: {room.note}"
    for table in room.tables if len(room.tables) > 1 else ():
        yield f"Table {table.id}: {table.game}, {table.status}"
    yield f"Door: {room.door}. Chat: {room.chat_mode}."
    yield f"Last active {local_time(room.active_at)}, kept until {local_time(room.expires_at)}."
    yield ""
    yield "Members"
    yield MEMBER_ROW.format("ROLE", "TABLE", "SEAT", "WINS", "LAST SEEN", "NAME")
    for member in room.members:
        seat = "-" if member.seat is None else member.seat
        seen = local_time(member.seen_at)
        yield MEMBER_ROW.format(
            member.role, member.table or "-", seat, member.wins, seen, member.name
        )
    if room.bots:
        yield f"  Bots: {', '.join(room.bots)}"
    yield ""
    yield "Chat" if room.chat else "No chat."
    for line in room.chat:
        yield f"  {local_time(line.at):16}  {line.name}: {line.text}"
