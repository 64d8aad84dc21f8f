"""Moving people to and from tables, and opening and closing those."""

from collections.abc import Iterable, Sequence, Set
from itertools import pairwise

from yourturn_engine.messages import MemberId
from yourturn_engine.model import Seat
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Member, is_bot
from yourturn_engine.rooms.room import Change, Room
from yourturn_engine.tables import play, seating
from yourturn_engine.tables.game_choice import GameChoice
from yourturn_engine.tables.table import FIRST_TABLE, Table


def sit(
    change: Change, member: Member, table: Table, context: Context, seat: Seat | None = None
) -> Change:
    """They leave any other table. Someone who sat out of its running round is back in it."""
    change = change.with_room(change.room.with_member(member.but(sat_out=False)))
    if not table.holds(member.id):
        change = get_up(change, member.id)
        table = change.room.tables[table.id]
    round_ = change.running_at(table)
    if round_ and (own := round_.seat_of(member.id)) in round_.leaving and own is not None:
        return change.with_round(play.with_player_back(round_, own, context))
    return change.with_table(seating.sit(table, member.id, seat))


def back_from_stand_in(change: Change, member: Member, context: Context) -> Change:
    """Someone who has sat out mid-round may still chat, and so is not taken to be back."""
    round_ = change.running_at(change.room.table_of(member.id))
    seat = round_.seat_of(member.id) if round_ else None
    if round_ is None or seat is None or seat in round_.leaving:
        return change
    return change.with_round(play.with_player_back(round_, seat, context))


def get_up(change: Change, who: MemberId) -> Change:
    """Mid-round, a bot finishes for them, and they get up when it ends."""
    room = change.room
    for table in room.tables.values():
        round_ = change.running_at(table)
        if round_ and (seat := round_.seat_of(who)) is not None:
            change = change.with_round(play.with_stand_in(round_, seat, leaving=True))
        elif table.holds(who) or who in table.ready:
            change = change.with_table(seating.get_up(table, who))
    return change


def available(room: Room, table: Table, context: Context) -> Set[MemberId]:
    """Who can be given a seat in its next round."""
    if table.is_slow:
        return room.members.keys()
    return {one.id for one in room.members.values() if one.key in context.present}


def free_people(room: Room, context: Context) -> list[Member]:
    """Those who are online and not in a round."""
    online = (one for one in room.members.values() if one.key in context.present)
    return [one for one in online if not room.is_playing(one.id)]


def is_free(table: Table) -> bool:
    """Whether others can be dealt onto it. A slow table's people are expected to be away."""
    return not (table.playing or table.in_tournament or (table.is_slow and table.people))


def attendants(room: Room, table: Table) -> Set[MemberId]:
    """The members for whom its bots and timers run: all but those who are at other tables."""
    if table.in_tournament or len(room.tables) == 1:
        return room.members.keys()
    others = (other for other in room.tables.values() if other is not table)
    return room.members.keys() - {who for other in others for who in (*other.people, *other.queue)}


def open_table(room: Room, choice: GameChoice, context: Context) -> tuple[Room, Table]:
    room, id_ = room.take_next_id()
    number = min({*range(1, len(room.tables) + 2)} - {one.number for one in room.tables.values()})
    table = Table(id=id_, number=number, choice=choice, next_secret=context.new_secret())
    return room.with_table(table), table


def deal(people: Sequence[MemberId], most: int) -> list[list[MemberId]]:
    """Onto as few tables as seat them all, as evenly as can be. The last are the smallest."""
    count = -(-len(people) // most)
    size, extra = divmod(len(people), count)
    starts = [index * size + min(index, extra) for index in range(count + 1)]
    return [list(people[start:end]) for start, end in pairwise(starts)]


def bring_to_first_table(change: Change, people: Iterable[MemberId]) -> Change:
    """They join its queue, from which those who can play are seated."""
    for who in people:
        if not change.room.first_table.holds(who):
            change = get_up(change, who)
            change = change.with_table(seating.enqueue(change.room.first_table, who))
    return change


def are_excused(room: Room, table: Table, people: Iterable[MemberId]) -> bool:
    """Whether a match at `table` may go on without them: each chose not to play, or has left."""
    for who in people:
        member, own = room.members.get(who), room.table_of(who)
        elsewhere = own is not None and own.id != table.id
        if not (is_bot(who) or member is None or member.sat_out or elsewhere):
            return False
    return True


def close_empty_tables(change: Change) -> Change:
    """One stays for a match that someone was taken from, so that a guest cannot end that."""
    for table in change.room.tables.values():
        is_in_use = table.id == FIRST_TABLE or table.playing or table.people or table.in_tournament
        if not is_in_use and are_excused(change.room, table, table.point_holders):
            change = close_table(change, table)
    return change


def close_table(change: Change, table: Table) -> Change:
    for match in table.matches.values():
        if not match.is_over and match.point_holders:
            change = change.with_history(match.ended().info)
    change = bring_to_first_table(change, (*table.people, *table.queue))
    others = {number: one for number, one in change.room.tables.items() if number != table.id}
    return change.with_room(change.room.but(tables=others))
