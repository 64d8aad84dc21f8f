"""What follows by itself from any change of the room, so that no rule has to remember it."""

from dataclasses import replace

from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.room import Change, Room
from yourturn_engine.tables import heats, placing, seating, sides, starting, timers
from yourturn_engine.tables.round import Round
from yourturn_engine.tables.table import Table


def settle(change: Change, context: Context) -> Change:
    change = heats.advance(change, context)
    for number in change.room.tables:
        change = _seat_the_queue(change, change.room.tables[number], context)
    before, change = change.room, placing.close_empty_tables(change)
    if change.room is not before:
        change = _seat_the_queue(change, change.room.first_table, context)
    for number in change.room.tables:
        change = _start_or_wait(change, change.room.tables[number], context)
    on_tables = [table.setup.number for table in change.room.tables.values() if table.setup]
    if len(on_tables) == len(change.rounds):
        return change
    return replace(change, rounds={number: change.rounds[number] for number in on_tables})


def _seat_the_queue(change: Change, table: Table, context: Context) -> Change:
    if table.playing or table.in_tournament or not (table.queue or table.matches):
        return change
    available = placing.available(change.room, table, context)
    seated = sides.keep_sides(seating.fill_from_queue(table, available))
    return change if seated == table else change.with_table(seated)


def _start_or_wait(change: Change, table: Table, context: Context) -> Change:
    """A table with fixed seats, or a tournament's, starts once everyone at it is ready."""
    if round_ := change.running_at(table):
        return change.with_round(_without_deserted_pause(round_, change.room, context))
    if table.ready and (heats.is_to_be_played(change.room, table) or not table.open_seating):
        lined_up = starting.line_up(table)
        if starting.obstacle_to_start(table) is None:
            by_staff = any(change.room.members[who].rank for who in lined_up.people)
            return starting.start(change, lined_up, context, by_staff)
    return change.with_table(timers.note_waiting(table, context.now))


def _without_deserted_pause(round_: Round, room: Room, context: Context) -> Round:
    """Once the pauser and all its people have gone, the bots finish and the table is freed."""
    setup, pause = round_.setup, round_.pause
    if pause is None or len(setup.levels) + len(round_.leaving) < len(setup.roster):
        return round_
    is_gone = pause.by in setup.roster or pause.by not in room.members
    return timers.unpaused(round_, context) if is_gone else round_
