"""Keeping the teams of a match together, whoever comes and goes."""

from yourturn_engine.messages import MemberId
from yourturn_engine.results.match import Match
from yourturn_engine.rooms.member import is_bot
from yourturn_engine.tables import seating
from yourturn_engine.tables.table import Sitter, Table


def keep_sides(table: Table, starting: bool = False) -> Table:
    """Partners sit as partners, and whoever is left without one waits for one in the queue.

    Until the round is `starting` a bot may be the odd one, since another may be about to join it.
    """
    match = table.match
    if match is None or match.is_over or not match.has_teams:
        return table
    counts = table.choice.rules.seat_counts
    while table.open_seating and len(table.seats) > counts[0] and len(table.seats) not in counts:
        odd = _odd_one(table, match)
        if is_bot(odd) and not starting:
            return table
        table = seating.send_to_queue(table, odd)
        table = table.but(queue=tuple(sorted(table.queue, key=lambda who: who != odd)))
    return _partnered(table, match)


def _odd_one(table: Table, match: Match) -> MemberId:
    """A newcomer before someone whose partner is away, and of those the last to have sat down."""
    partners = {who: len(team) for team in match.teams_among(table.seated) for who in team}
    sitters = table.sitters.values()
    return min(sitters, key=lambda one: (partners.get(one.id, 0), -one.ticket)).id


def _partnered(table: Table, match: Match) -> Table:
    """It moves as few people as it easily can."""
    slots = list(table.teams or ())
    if None in table.seats:
        return table
    seats: list[Sitter | None] = list(table.seats)

    def seat_of(who: MemberId) -> int:
        return next(seat for seat, sitter in enumerate(seats) if sitter and sitter.id == who)

    for team in sorted(match.teams_among(table.seated), key=len, reverse=True)[: len(slots)]:
        slot = max(slots, key=lambda seats_: sum(seat_of(who) in seats_ for who in team))
        slots.remove(slot)
        for who in team:
            if (own := seat_of(who)) not in slot:
                taken = set(map(seat_of, team))
                free = next(seat for seat in slot if seat not in taken)
                seats[own], seats[free] = seats[free], seats[own]
    return table.but(seats=tuple(seats))
