"""A stored room with a game that is not installed. It waits for that, or goes on with another."""

from dataclasses import replace

from yourturn_engine.errors import Refusal, refuse
from yourturn_engine.games import GAMES
from yourturn_engine.records.record import Ending
from yourturn_engine.rooms import notices
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Key
from yourturn_engine.rooms.room import Change
from yourturn_engine.storage.parts import Json, Parts
from yourturn_engine.storage.reading import Document, document_of, state_in
from yourturn_engine.tables import ending, seating, setup
from yourturn_engine.tables.game_choice import GameChoice
from yourturn_engine.tables.table import Table


def lacks_a_game(parts: Parts) -> bool:
    try:
        return bool(_stranded(document_of(parts, {})))
    except Refusal:
        return False


def with_another_game(document: Document, game: str, key: Key | None, context: Context) -> Change:
    """Any member may choose one. A round in progress ends by it, which takes a co-host."""
    choice, stranded = GameChoice.of(game, {}), _stranded(document)
    if not stranded:
        raise refuse("not_allowed")
    # Without the rule book neither the options nor the round can be read, but all the rest can.
    fields = {**document.room, "tables": dict(document.room["tables"])}
    blank: Json = {"choice": choice, "setup": None, "playing": False, "ready": {}}
    fields["tables"] |= {name: {**table, **blank} for name, table in stranded.items()}
    if fields.get("tournament") and fields["tournament"]["choice"]["game"] not in GAMES:
        fields["tournament"] = None
        fields["tables"] = {
            n: {**one, "in_tournament": False} for n, one in fields["tables"].items()
        }
    change = state_in(Document(fields, document.rounds)).unchanged()

    member = change.room.member_with(key)
    if member is None:
        raise refuse("not_a_player")
    for old in stranded.values():
        table = change.room.tables[old["id"]]
        if old["playing"]:
            if not member.rank:
                raise refuse("not_cohost")
            number, roster = old["setup"]["number"], old["setup"]["roster"]
            played = document.rounds[number]
            digest = played["position"]["links_digest"]
            last = Ending(winner=None, ended_early=True, links_digest=digest)
            result = ending.ended_early(number, old["choice"]["game"], roster, context.date())
            room = notices.add(change.room, "round_ended", context, member, concerns=roster)
            change = replace(change, room=room, log=(*change.log, (number, last)))
            change = change.with_history(result)
            for seat in played["leaving"]:
                table = seating.get_up(table, roster[seat])
            table = table.but(last_seq=played["seq"])
        change = change.with_table(_with_seats_that_fit(table))
    return change


def _stranded(document: Document) -> dict[object, Json]:
    tables = document.room["tables"].items()
    return {name: table for name, table in tables if table["choice"]["game"] not in GAMES}


def _with_seats_that_fit(table: Table) -> Table:
    """Open seating takes any number of people, by sending some to the queue."""
    try:
        return setup.with_seats(table, table.open_seating, None)
    except Refusal:
        return setup.with_seats(table, True, None)
