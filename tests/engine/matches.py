"""Rooms in the middle of a match of UNO."""

from tests.engine.rooms import Club


def in_a_match(totals=(420, 362, 100), target=500, teams=False):
    """`totals` are by side. One round has been played, which the first side won."""
    people = len(totals) * (2 if teams else 1)
    club = Club("uno", people, options={"match_points": 100_000, "teams": teams})
    match = club.start().win("key-0").table.match
    sides = [side.but(points=total) for side, total in zip(match.sides, totals, strict=True)]
    club.adopt(
        club.whole.unchanged().with_table(club.table.with_match(match.but(sides=tuple(sides))))
    )
    club.send("key-0", "configure", options={"match_points": target, "teams": teams})
    return club


def points(club):
    """The standings, by each side's keys."""
    standings = club.seen_by("key-0").match.standings
    return {tuple(map(club.key, side.members)): side.points for side in standings}
