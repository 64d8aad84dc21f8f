"""The commands that arrange the next round, the tables and a tournament."""

from yourturn_engine import messages
from yourturn_engine.errors import refuse, require
from yourturn_engine.fair import Dice
from yourturn_engine.rooms import membership, notices, rights
from yourturn_engine.rooms.member import Member
from yourturn_engine.rooms.registry import command
from yourturn_engine.rooms.rights import (
    Sender,
    anyone,
    between_rounds,
    host,
    no_tournament,
    ordinary_table,
    staff,
)
from yourturn_engine.rooms.room import Change
from yourturn_engine.tables import ending, heats, placing, seating, setup, starting, timers
from yourturn_engine.tables.table import MOST_TABLES, Sitter


@command(messages.Ready, who=anyone, when=[rights.has_round_to_come], at_own_table=True)
def ready(change: Change, sender: Sender, request: messages.Ready) -> Change:
    return change.with_table(starting.with_ready(sender.table, sender.member.id, request))


@command(
    messages.Start,
    who=rights.host_or_player_of_heat,
    when=[between_rounds, rights.has_open_seating, rights.could_start],
)
def start(change: Change, sender: Sender, request: messages.Start) -> Change:
    left_out = sender.scene.absent_and_unready if request.without_absent else []
    if sender.table.in_tournament:
        # It starts by itself, so all that is left to ask for is a walkover.
        require(None if left_out else "not_ready")
        return heats.walk_over(change, sender.table, left_out, sender.context)
    table = starting.line_up(sender.table, left_out)
    if obstacle := starting.obstacle_to_start(table):
        raise refuse(obstacle, count=len(table.seats))
    return starting.start(change, table, sender.context, by_staff=sender.member.rank > 0)


@command(messages.Sit, who=anyone, when=[rights.could_seat_someone], to_member=rights.to_seat)
def sit(change: Change, sender: Sender, request: messages.Sit) -> Change:
    member, table = change.room.member(request.member or sender.member.id), sender.table
    if member.id == sender.member.id and not table.holds(member.id):
        require(rights.to_seat(sender, member))
    return placing.sit(change, member, table, sender.context, request.seat)


@command(messages.SitOut, who=anyone, to_member=rights.to_unseat)
def sit_out(change: Change, sender: Sender, request: messages.SitOut) -> Change:
    return _unseat(change, sender, change.room.member(request.member or sender.member.id))


@command(messages.AddBot, who=host, when=[ordinary_table, rights.has_vacancy])
def add_bot(change: Change, sender: Sender, request: messages.AddBot) -> Change:
    in_use = [member.name for member in change.room.members.values()]
    return change.with_table(seating.add_bot(sender.table, request.seat, request.level, in_use))


@command(
    messages.SetLevel, who=host, when=[between_rounds, ordinary_table], to_seat=rights.to_level
)
def set_level(change: Change, sender: Sender, request: messages.SetLevel) -> Change:
    return change.with_table(seating.with_level(sender.table, request.seat, request.level))


@command(messages.FreeSeat, who=host, when=[between_rounds, ordinary_table], to_seat=rights.to_free)
def free_seat(change: Change, sender: Sender, request: messages.FreeSeat) -> Change:
    who = sender.table.id_at(request.seat) or ""
    member = change.room.members.get(who)
    if member is None:
        return change.with_table(seating.get_up(sender.table, who))
    if sender.member.rank > member.rank:
        return membership.depart(change, member, "seat_lost")
    return _unseat(change, sender, member)


@command(messages.Configure, who=host, when=[between_rounds, ordinary_table])
def configure(change: Change, sender: Sender, request: messages.Configure) -> Change:
    choice = setup.choice_at(sender.table, request.game, request.options)
    setup.check_pace(choice, sender.table.turn_seconds)
    table = setup.with_target(setup.with_choice(sender.table, choice), sender.member)
    open_seating = table.open_seating if request.open_seating is None else request.open_seating
    return change.with_table(setup.with_seats(table, open_seating, request.seats))


@command(messages.SetTimer, who=rights.host_or_staff_mid_round)
def set_timer(change: Change, sender: Sender, request: messages.SetTimer) -> Change:
    table, seconds, context = sender.table, request.turn_seconds, sender.context
    if seconds == table.turn_seconds:
        return change
    setup.check_pace(table.choice, seconds)
    change = change.with_table(timers.after_new_terms(table.but(turn_seconds=seconds)))
    if (round_ := sender.scene.round) is None:
        return change
    room = notices.add(change.room, "timer_set", context, sender.member, concerns=table.people)
    return change.with_room(room).with_round(timers.with_timer(round_, seconds, context))


@command(messages.EndMatch, who=staff, when=[between_rounds, rights.has_match])
def end_match(change: Change, sender: Sender, request: messages.EndMatch) -> Change:
    match = sender.table.match
    assert match is not None
    return ending.end_match(change, sender.table, match, sender.member, sender.context)


@command(messages.Watch, who=anyone)
def watch(change: Change, sender: Sender, request: messages.Watch) -> Change:
    """What a connection follows is no part of the room."""
    return change


@command(messages.OpenTable, who=anyone, when=[rights.is_free_to_move, rights.has_place_for_table])
def open_table(change: Change, sender: Sender, request: messages.OpenTable) -> Change:
    choice = setup.choice_at(sender.table, request.game, request.options)
    room, table = placing.open_table(change.room, choice, sender.context)
    return placing.sit(change.with_room(room), sender.member, table, sender.context)


@command(messages.Split, who=staff, when=[no_tournament, rights.has_free_people])
def split(change: Change, sender: Sender, request: messages.Split) -> Change:
    context, choice = sender.context, setup.choice_at(sender.table, request.game, request.options)
    most = setup.table_size(choice, request.size)
    people = [member.id for member in placing.free_people(change.room, context)]
    groups = placing.deal(Dice(context.new_secret(), ()).shuffled(people), most)
    for who in people:
        change = placing.get_up(change, who)
    change = placing.close_empty_tables(change)
    room, first = change.room, change.room.first_table
    tables = [first] if placing.is_free(first) else []
    if len(room.tables) + len(groups) - len(tables) > MOST_TABLES:
        raise refuse("table_count")
    while len(tables) < len(groups):
        room, table = placing.open_table(room, choice, context)
        tables.append(table)
    pace = None if sender.table.is_slow else sender.table.turn_seconds
    for table, group in zip(tables, groups, strict=True):
        table = setup.with_target(setup.with_choice(table.cleared(), choice), sender.member)
        dealt = table.but(
            open_seating=True,
            seat_cap=request.size and most,
            turn_seconds=pace,
            seats=tuple(Sitter(id=who, ticket=seat) for seat, who in enumerate(group)),
            queue=(*table.people, *table.queue),
            ready={},
        )
        room = room.with_table(dealt)
    for who in people:
        room = room.with_member(room.members[who].but(sat_out=False))
    return change.with_room(room)


@command(messages.MergeTables, who=staff, when=[no_tournament])
def merge_tables(change: Change, sender: Sender, request: messages.MergeTables) -> Change:
    for table in list(change.room.tables.values())[1:]:
        if table.playing:
            change = placing.bring_to_first_table(change, table.queue)
        else:
            change = placing.close_table(change, table)
    return change


@command(messages.StartTournament, who=staff, when=[no_tournament, rights.has_entrants])
def start_tournament(change: Change, sender: Sender, request: messages.StartTournament) -> Change:
    return heats.begin(change, request, sender.table, sender.context)


@command(messages.EndTournament, who=staff, when=[rights.has_tournament])
def end_tournament(change: Change, sender: Sender, request: messages.EndTournament) -> Change:
    return heats.call_off(change, sender.member, sender.context)


def _unseat(change: Change, sender: Sender, member: Member) -> Change:
    """Only their own choice, or the owner's or a co-host's, lets a match go on without them."""
    is_own = member.id == sender.member.id
    change = placing.get_up(change, member.id)
    room = change.room.with_member(member.but(sat_out=is_own or sender.member.rank > 0))
    if not is_own:
        room = notices.add(room, "sat_out", sender.context, sender.member, member, [member.id])
    return change.with_room(room)
