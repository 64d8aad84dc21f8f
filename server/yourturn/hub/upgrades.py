"""Rewrites a stored room that cannot be played as it is: of an older format, or a missing game."""

from yourturn.failures import log_seldom
from yourturn.hub import archive
from yourturn.hub.node import Node
from yourturn.hub.writes import write_for
from yourturn.stores.base import StoredRoom
from yourturn_engine.errors import refuse
from yourturn_engine.results.history import StoredResult
from yourturn_engine.rooms import invariants
from yourturn_engine.rooms.member import Key
from yourturn_engine.rooms.room import Change
from yourturn_engine.storage import format_1, missing_games, old_logs
from yourturn_engine.storage.reading import UNREADABLE, Document, document_of


def document_in(stored: StoredRoom) -> Document:
    return document_of(stored.parts, {number: one.state for number, one in stored.rounds.items()})


async def replace_game(node: Node, code: str, game: str, key: Key | None) -> None:
    stored = await node.store.load(code)
    if stored is None:
        raise refuse("room_not_found")
    document = document_in(stored)
    change = missing_games.with_another_game(document, game, key, node.context())
    if not await rewrite(node, stored, document, change):
        raise refuse("stale")


async def rewrite(node: Node, stored: StoredRoom, document: Document, change: Change) -> bool:
    """In one write, so a kill leaves it as it was. False if another node wrote first."""
    try:
        invariants.check(change)
    except invariants.BrokenModel as fault:
        log_seldom("Room %s cannot be upgraded: %s", change.room.code, fault)
        raise refuse("room_damaged") from fault
    if document.unfinished:
        change = await _with_old_results(node, change, document.unfinished.unfiled_rounds)
        for erasure in document.unfinished.erasures:
            openings, results = await archive.named_rounds(node.store, change.room, erasure)
            filed = [one for one in change.history if isinstance(one, StoredResult)]
            latest = {one.round: one for one in (*results, *filed)}
            change = old_logs.without_name(change, erasure, openings, latest.values())
    versions = {number: one.version for number, one in stored.rounds.items()}
    write = write_for(None, change, stored.version, versions, node)
    write.parts = {**dict.fromkeys(stored.parts), **write.parts}
    return await node.store.commit(write)


async def _with_old_results(node: Node, change: Change, rounds: int) -> Change:
    """Format 1 kept no history, so it is worked out from the logs."""
    room = change.room
    for number in range(1, rounds + 1):
        log: list[bytes] = []
        async for entries in archive.log_pieces(node.store, room.code, number):
            log += format_1.worth_keeping(entries)
        try:
            change = change.with_history(format_1.result_from(room, log))
        except UNREADABLE:
            log_seldom("Round %d of room %s cannot be read, and has no result", number, room.code)
    return change
