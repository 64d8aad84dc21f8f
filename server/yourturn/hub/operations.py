"""The changes that whoever runs the server may make to a room, outside anyone's rights in it."""

import logging
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Literal, Protocol

from yourturn.hub.live_room import LiveRoom
from yourturn.hub.node import Node
from yourturn.stores.base import StoreError
from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.model import Model
from yourturn_engine.rooms import membership
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Key
from yourturn_engine.rooms.room import Change

logger = logging.getLogger(__name__)

COMMANDS = {"delete": "rooms delete", "rekey_owner": "rooms show --owner-link"}


class Rooms(Protocol):
    node: Node

    def using(self, code: str) -> AbstractContextManager[LiveRoom]: ...


class Operation(Model):
    kind: Literal["delete", "rekey_owner"]
    code: str
    key: Key = ""  # of the owner's new token, which only the command knows


class Report(Model):
    failure: str | None = None
    site_url: str | None = None  # where the server that answered is reached, if it knows


async def carry_out(hub: Rooms, operation: Operation) -> Report:
    try:
        with hub.using(operation.code) as live:
            if operation.kind == "rekey_owner":
                await _rekey_owner(live, operation.key)
                return Report()
            await _delete(live, hub.node)
    except (Refusal, StoreError) as failure:
        return Report(failure=str(failure))
    return Report()


async def answer(hub: Rooms, request: bytes) -> bytes:
    """For a request from a command in another process."""
    try:
        operation = Operation.model_validate_json(request)
        report = await carry_out(hub, operation)
        outcome = "failed" if report.failure else "was done"
        logger.info("An operator's `%s` %s", COMMANDS[operation.kind], outcome)
    except Exception:
        logger.exception("An operator's command failed")
        report = Report(failure="The server could not do that, and its log says why.")
    return report.but(site_url=hub.node.site_url()).model_dump_json().encode()


async def _delete(live: LiveRoom, node: Node) -> None:
    try:
        await live.read()
    except Refusal as refusal:
        # A room that cannot be read holds names too, and nobody is in it.
        if refusal.code == "room_not_found" or not await node.store.delete(live.code):
            raise
    else:
        await live.change(lambda change, _: replace(change, deletes_room=True))


async def _rekey_owner(live: LiveRoom, key: Key) -> None:
    def decide(change: Change, context: Context) -> Change:
        room = change.room
        owner = next((member for member in room.members.values() if member.role == "owner"), None)
        if owner is None:
            raise refuse("no_such_member")
        return change.with_room(membership.give_place(room, owner, key, owner, context))

    await live.read()
    await live.change(decide)
