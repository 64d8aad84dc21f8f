"""Running a tournament: seating each stage, walkovers, and crowning the winner."""

from collections import Counter
from collections.abc import Collection

from yourturn_engine.errors import refuse
from yourturn_engine.fair import Dice
from yourturn_engine.messages import MemberId, StartTournament
from yourturn_engine.model import Millis
from yourturn_engine.results.tournament import Heat, Tournament
from yourturn_engine.rooms import membership, notices
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.member import Member
from yourturn_engine.rooms.room import Change, Room
from yourturn_engine.tables import placing, seating, setup, timers
from yourturn_engine.tables.table import FIRST_TABLE, MOST_TABLES, Sitter, Table

# A heat always has a timer, since every other table waits for it.
TURN_SECONDS = 60
# How long an entrant who is connected may keep the others waiting. One who is not gets a minute.
UNREADY: Millis = 3 * timers.IDLE
# The last table of a stage is left standing this long, so that its players see how it ended.
INTERMISSION: Millis = 3000


def running(room: Room) -> Tournament | None:
    return room.tournament if room.tournament and not room.tournament.is_over else None


def could_enter(room: Room, context: Context) -> list[MemberId]:
    return [one.id for one in placing.free_people(room, context) if not one.sat_out]


def is_to_be_played(room: Room, table: Table) -> bool:
    """Whether it holds a heat that is not yet decided."""
    heats = tournament.heats if table.in_tournament and (tournament := running(room)) else ()
    return any(heat.table == table.id and heat.places is None for heat in heats)


def begin(change: Change, request: StartTournament, table: Table, context: Context) -> Change:
    """It takes what the request leaves out, and its pace, from `table`."""
    choice = setup.choice_at(table, request.game, request.options)
    setup.check_pace(choice, table.turn_seconds)
    size = setup.table_size(choice, request.size)
    if size < 2:
        raise refuse("seat_count", min=2, max=choice.rules.max_seats)
    entrants = Dice(context.new_secret(), ()).shuffled(could_enter(change.room, context))
    tournament = Tournament(
        format=request.format,
        choice=choice,
        size=size,
        turn_seconds=table.turn_seconds or TURN_SECONDS,
        entrants=tuple(entrants),
    )
    return _next_stage(change, tournament, context)


def advance(change: Change, context: Context) -> Change:
    """Follows every change of the room, and the moment that `next_look` names."""
    while tournament := running(change.room):
        change = _with(change, _with_withdrawals(change, tournament))
        for index in range(len(tournament.heats)):
            change = _tend_heat(change, index, context)
        tournament = change.room.tournament
        assert tournament is not None
        if any(heat.places is None for heat in tournament.heats):
            return _with(change, _noting_first_ready(change.room, tournament, context))
        rest = INTERMISSION if any(heat.round for heat in tournament.heats) else 0
        ends_at = tournament.stage_ends_at or context.now + rest
        if context.now < ends_at:
            return _with(change, tournament.but(stage_ends_at=ends_at))
        tournament = tournament.but(stage_ends_at=None)
        if tournament.has_another_stage:
            change = _next_stage(change, tournament, context)
        else:
            best = next((one.member for one in tournament.standings() if not one.out), None)
            change = _wind_up(change, tournament.but(winner=best))
    return change


def call_off(change: Change, by: Member, context: Context) -> Change:
    """Rounds that are running go on, as ordinary ones. A finished one is taken off the screens."""
    if tournament := running(change.room):
        change = _wind_up(change, tournament)
        change = change.with_room(notices.add(change.room, "tournament_ended", context, by))
    return change.with_room(change.room.but(tournament=None))


def next_look(room: Room, context: Context) -> Millis | None:
    """When time alone gives `advance` something to do."""
    if (tournament := running(room)) is None or tournament.stage_ends_at:
        return tournament.stage_ends_at if tournament else None
    tables = [table for table in room.tables.values() if table.in_tournament]
    times = (at for table in tables for at in _walkover_times(room, table, context).values())
    return min(times, default=None)


def walk_over(
    change: Change, table: Table, absent: Collection[MemberId], context: Context
) -> Change:
    """They lose this heat, and nothing goes on their record."""
    room, tournament = change.room, change.room.tournament
    assert tournament is not None
    for index, heat in enumerate(tournament.heats):
        if heat.table == table.id and heat.places is None and absent:
            room = room.but(tournament=tournament.with_heat(index, heat.without(absent)))
            room = notices.add(room, "walkover", context, None, concerns=absent)
    return change.with_room(room)


def _with(change: Change, tournament: Tournament) -> Change:
    same = tournament == change.room.tournament
    return change if same else change.with_room(change.room.but(tournament=tournament))


def _with_withdrawals(change: Change, tournament: Tournament) -> Tournament:
    """Whoever goes once they have played their last keeps their place, and may still win."""
    members = change.room.members
    gone = [who for who in tournament.still_in if who not in members or members[who].sat_out]
    unfinished = (who for who in gone if _has_yet_to_play(change, tournament, who))
    return tournament.but(withdrawn=(*tournament.withdrawn, *unfinished))


def _has_yet_to_play(change: Change, tournament: Tournament, who: MemberId) -> bool:
    if not tournament.is_at_last_stage:
        return True
    for heat in tournament.heats:
        if who in heat.members and heat.places is None:
            round_ = change.running_at(change.room.tables.get(heat.table or 0))
            return round_ is None or round_.seat_of(who) in round_.state.playing
    return False


def _noting_first_ready(room: Room, tournament: Tournament, context: Context) -> Tournament:
    """While no entrant is ready, nobody is held up: they may all be at dinner."""
    if tournament.awaited_since is not None:
        return tournament
    tables = room.tables.values()
    # One with a bye says it at whichever table they follow.
    ready = {who for table in tables for who in table.ready}
    has_begun = (
        not ready.isdisjoint(tournament.still_in)
        or any(table.in_tournament and table.playing for table in tables)
        or any(heat.round for heat in tournament.heats)
    )
    return tournament.but(awaited_since=context.now) if has_begun else tournament


def _is_under_way(table: Table) -> bool:
    return table.playing or table.has_someone_ready


def _walkover_times(room: Room, table: Table, context: Context) -> dict[MemberId, Millis]:
    tournament = running(room)
    if tournament is None or tournament.awaited_since is None or table.playing:
        return {}
    if not is_to_be_played(room, table):
        return {}
    # A table at which nobody is ready keeps nobody waiting while the stage goes on at another.
    undecided = (one for one in room.tables.values() if is_to_be_played(room, one))
    if not table.has_someone_ready and any(map(_is_under_way, undecided)):
        return {}
    times = {}
    for sitter in table.sitters.values():
        if sitter.awaited_since and not table.is_ready(sitter):
            is_here = room.members[sitter.id].key in context.present
            quick = UNREADY if is_here else timers.IDLE
            grace = tournament.turn_seconds * 1000 if table.is_slow else quick
            times[sitter.id] = max(sitter.awaited_since, tournament.awaited_since) + grace
    return times


def _tend_heat(change: Change, index: int, context: Context) -> Change:
    """Gives an undecided heat a table with just its people at it, or decides it without play."""
    assert change.room.tournament is not None
    heat = change.room.tournament.heats[index]
    table = None if heat.table is None else change.room.tables[heat.table]
    if heat.places is not None or (table and table.playing):
        return change
    if table:
        times = _walkover_times(change.room, table, context)
        late = [who for who, at in times.items() if at <= context.now]
        change = walk_over(change, table, late, context)
    tournament = change.room.tournament
    assert tournament is not None
    heat = tournament.heats[index].without(tournament.withdrawn)
    players = list(heat.members)
    if len(players) < 2:
        heat = heat.but(places=(tuple(players),) if players else ())
    elif table is None:
        change, table = _take_table(change, tournament, context)
        heat = heat.but(table=table and table.id)
    change = _with(change, tournament.with_heat(index, heat))
    return _seat_only(change, table, players) if table else change


def _take_table(
    change: Change, tournament: Tournament, context: Context
) -> tuple[Change, Table | None]:
    """The first if it is free, or a new one, or else any that is between rounds."""
    room = change.room
    idle = [one for one in room.tables.values() if placing.is_free(one)]
    if (not idle or idle[0].id != FIRST_TABLE) and len(room.tables) < MOST_TABLES:
        room, table = placing.open_table(room, tournament.choice, context)
    elif idle:
        table = setup.with_choice(idle[0].cleared(), tournament.choice)
    else:
        return change, None
    table = table.but(
        in_tournament=True,
        own_turn_seconds=table.turn_seconds,
        turn_seconds=tournament.turn_seconds,
        open_seating=True,
        seat_cap=None,
        seats=(),
        queue=(*table.people, *table.queue),
        ready={},
    )
    return change.with_room(room).with_table(table), table


def _seat_only(change: Change, table: Table, players: list[MemberId]) -> Change:
    """Bots make up a number that the game takes."""
    counts = table.choice.rules.seat_counts
    count = next(count for count in counts if count >= len(players)) if len(players) > 1 else 0
    if table.people == players and len(table.seats) >= count:
        return change
    ready, table = table.ready, table.but(seats=())
    change = change.with_table(table)
    for who in players:
        change = placing.get_up(change, who)
    table = change.room.tables[table.id].but(
        seats=tuple(Sitter(id=who, ticket=seat) for seat, who in enumerate(players)),
        ready={who: ready[who] for who in players if who in ready},
    )
    while len(table.seats) < count:
        table = seating.add_bot(table, None, "normal", membership.room_names(change.room))
    return change.with_table(table)


def _next_stage(change: Change, tournament: Tournament, context: Context) -> Change:
    change = _release_tables(change)
    for who in tournament.still_in:
        change = placing.get_up(change, who)
    change = placing.close_empty_tables(change)
    heats = tuple(Heat(members=tuple(group)) for group in _groups(tournament))
    return _with(change, tournament.but(stages=(*tournament.stages, heats), awaited_since=None))


def _groups(tournament: Tournament) -> list[list[MemberId]]:
    """Nobody has a second bye before everyone has had one. A league avoids repeated meetings."""
    past = [heat for stage in tournament.stages for heat in stage]
    people = tournament.still_in
    if tournament.format == "league":
        people = [one.member for one in tournament.standings() if not one.out]
    sizes = [len(group) for group in placing.deal(people, tournament.size)]
    byes: list[list[MemberId]] = []
    if sizes[-1] == 1:
        had = Counter(heat.members[0] for heat in past if len(heat.members) == 1)
        byes = [[min(reversed(people), key=had.__getitem__)]]
        people, sizes = [who for who in people if [who] not in byes], sizes[:-1]
    met = Counter((one, other) for heat in past for one in heat.members for other in heat.members)
    groups = []
    for size in sizes:
        group: list[MemberId] = []
        while len(group) < size:
            group.append(min(people, key=lambda who: sum(met[who, other] for other in group)))
            people.remove(group[-1])
        groups.append(group)
    return groups + byes


def _release_tables(change: Change) -> Change:
    """They are ordinary tables again, and empty but for a round that is still running."""
    for table in change.room.tables.values():
        if table.in_tournament and table.playing:
            change = change.with_table(table.but(in_tournament=False, own_turn_seconds=None))
        elif table.in_tournament:
            released = table.but(in_tournament=False, own_turn_seconds=None, seats=(), ready={})
            change = change.with_table(released.but(turn_seconds=table.own_turn_seconds))
    return change


def _wind_up(change: Change, tournament: Tournament) -> Change:
    """The entrants who have found no other table come back to the first."""
    tournament = tournament.but(is_over=True)
    change = _release_tables(_with(change, tournament))
    if tournament.last_round:
        change = change.with_history(tournament.info)
    members = change.room.members
    staying = [who for who in members if who in tournament.entrants and not members[who].sat_out]
    unplaced = [who for who in staying if change.room.table_of(who) is None]
    return placing.bring_to_first_table(change, unplaced)
