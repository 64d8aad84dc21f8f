"""Getting ready, and starting a round."""

from collections.abc import Collection

from yourturn_engine.errors import refuse
from yourturn_engine.fair import BOT_ENTROPY, commitment_to
from yourturn_engine.messages import MemberId, Ready
from yourturn_engine.position import Seed, opening_position
from yourturn_engine.records.record import Opening
from yourturn_engine.results.match import Match
from yourturn_engine.rooms.context import Context
from yourturn_engine.rooms.room import Change
from yourturn_engine.tables import placing, seating, sides, timers
from yourturn_engine.tables.round import Round, RoundSetup
from yourturn_engine.tables.table import Readiness, Table


def with_ready(table: Table, who: MemberId, request: Ready) -> Table:
    """The first word stands, or its sender could try one number after another."""
    if request.commitment is not None and request.commitment.lower() != table.commitment:
        raise refuse("stale_commitment")
    if request.terms is not None and request.terms != table.terms:
        raise refuse("stale_terms")
    if who in table.ready:
        return table
    if table.in_tournament and who in table.people and not table.has_someone_ready:
        # From now on the others keep someone waiting.
        table = timers.with_new_minute(table, table.people)
    word = Readiness(entropy=request.entropy, chained=request.chained, terms=request.terms)
    return table.but(ready={**table.ready, who: word})


def line_up(table: Table, left_out: Collection[MemberId] = ()) -> Table:
    """The seats as a round would begin with them. Those in the queue who are ready go in."""
    for who in left_out:
        table = seating.send_to_queue(table, who)
    if table.in_tournament:
        return table
    return sides.keep_sides(seating.bring_in(table, table.ready), starting=True)


def obstacle_to_start(table: Table) -> str | None:
    if None in table.seats or len(table.seats) not in table.choice.rules.seat_counts:
        return "cannot_start"
    # Bots are always ready, so without a person's word they would play on for ever.
    is_willing = table.people and all(map(table.is_ready, table.sitters.values()))
    return None if is_willing else "not_ready"


def start(change: Change, table: Table, context: Context, by_staff: bool) -> Change:
    """`table` is lined up. `by_staff` says that the owner or a co-host is starting it."""
    room, rules, roster = change.room, table.choice.rules, tuple(table.seated)
    table, number = table.cleared(), room.last_round + 1
    missing = set(table.match.point_holders if table.match else ()) - set(roster)
    friendly = not (by_staff or placing.are_excused(room, table, missing))
    match = None
    if rules.in_match and not (friendly or table.in_tournament):
        match = (table.match or Match(target=rules.match_target)).joined_by(roster, rules)
        table = table.with_match(match) if match.target or table.match else table
    seat_sides = match.sides_by_seat(roster, rules) if match else []
    points = [side.points for side in seat_sides] or [0] * len(roster)
    carry = [side.carry for side in seat_sides] if any(side.carry for side in seat_sides) else None

    words = [table.ready.get(who) or Readiness(entropy=BOT_ENTROPY) for who in roster]
    seed = Seed(table.next_secret, tuple(word.entropy for word in words))
    chained, starter = tuple(word.chained for word in words), table.rounds_started % len(roster)
    position, events = opening_position(rules, seed, chained, points, starter, carry)
    setup = RoundSetup(
        number=number,
        table=table.id,
        choice=table.choice,
        rules_version=rules.rules_version,
        roster=roster,
        levels={seat: one.level for seat, one in table.sitters.items() if one.level},
        seed=seed,
        first_seq=table.last_seq + 1,
        points=tuple(points),
        friendly=friendly,
        in_tournament=table.in_tournament,
    )
    now = context.running if table.is_slow else context.now
    round_ = Round(
        setup=setup,
        game_version=rules.rules_version,
        position=position,
        events=events,
        seq=setup.first_seq,
        fresh_seq=setup.first_seq,
        turn_seconds=table.turn_seconds,
        clock_start=now,
        ticked_at=now,
    )
    opening = Opening(
        game=rules.id,
        round=number,
        options=table.choice.options,
        commitment=commitment_to(seed.secret),
        secret=seed.secret,
        entropy=seed.entropy,
        chained=chained,
        members=roster,
        points=points,
        carry=carry,
        starter=starter,
        first_seq=setup.first_seq,
        opening=events,
        rules_version=rules.rules_version,
    )
    begun = timers.with_new_minute(table, table.people).but(
        setup=setup,
        playing=True,
        rounds_started=table.rounds_started + 1,
        last_round=number,
        # Entropy was given for this secret, so even those who wait must give it again.
        ready={},
        next_secret=context.new_secret(),
    )
    room = room.with_table(begun).but(last_round=number)
    for who in table.people:
        if room.members[who].first_round is None:
            room = room.with_member(room.members[who].but(first_round=number))
    return change.with_room(room).with_round(round_, opening)
