"""A match: a target, its sides, and the running total of the results that count for it."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from yourturn_engine.game import AnyGame
from yourturn_engine.messages import MemberId
from yourturn_engine.model import Seats, Stored
from yourturn_engine.replies import MatchInfo, SideInfo
from yourturn_engine.values import State


def side_size(rules: AnyGame) -> int:
    teams = rules.teams_for(rules.seat_counts[0])
    return len(teams[0]) if teams else 1


def match_key(rules: AnyGame) -> str:
    """Points that were won alone are not a team's, so those are two matches."""
    return f"{rules.id}:{side_size(rules)}"


class Side(Stored):
    members: tuple[MemberId, ...]  # any who stood in for a partner come last
    points: int = 0
    carry: int = 0  # the game's own, such as bags


class Match(Stored):
    target: int | None
    side_size: int = 1
    sides: tuple[Side, ...] = ()
    last_round: int = 0
    gained: dict[MemberId, int] = Field(default_factory=dict)  # in that round
    winners: tuple[MemberId, ...] | None = None

    @property
    def is_over(self) -> bool:
        return self.winners is not None

    @property
    def has_teams(self) -> bool:
        return self.side_size > 1 and self.last_round > 0

    @property
    def point_holders(self) -> list[MemberId]:
        return [who for side in self.sides if side.points for who in side.members]

    @property
    def info(self) -> MatchInfo:
        best_first = sorted(self.sides, key=lambda side: -side.points)
        return MatchInfo(
            target=self.target,
            standings=[
                SideInfo(members=list(one.members), points=one.points) for one in best_first
            ],
            winners=None if self.winners is None else list(self.winners),
            last_round=self.last_round,
        )

    def points_of(self, who: MemberId) -> int:
        theirs = (side.points for side in self.sides if who in side.members)
        return 0 if self.is_over else next(theirs, 0)

    def teams_among(self, seated: Sequence[MemberId]) -> list[list[MemberId]]:
        """For each side that has someone seated, those who would play for it."""
        free, teams = set(seated), []
        for side in self.sides:
            if team := [who for who in side.members if who in free][: self.side_size]:
                free -= set(team)
                teams.append(team)
        return teams

    def joined_by(self, roster: Sequence[MemberId], rules: AnyGame) -> Self:
        """Newcomers form a side of their own, and a new partner joins their partner's."""
        # Until a round has counted, there is nothing for sides to stay for.
        sides = list(self.sides if self.last_round else ())
        for team, index in _side_indexes(sides, roster, rules).items():
            players = [roster[seat] for seat in team]
            if index is None:
                sides.append(Side(members=tuple(players)))
            else:
                members = tuple(dict.fromkeys((*sides[index].members, *players)))
                sides[index] = sides[index].but(members=members)
        return self.but(sides=tuple(sides), side_size=side_size(rules))

    def sides_by_seat(self, roster: Sequence[MemberId], rules: AnyGame) -> list[Side]:
        """For a roster that has joined it."""
        indexes = _side_indexes(self.sides, roster, rules).items()
        by_seat = {seat: self.sides[at] for team, at in indexes if at is not None for seat in team}
        return [by_seat[seat] for seat in range(len(roster))]

    def after_round(
        self,
        number: int,
        roster: Sequence[MemberId],
        brought: Sequence[int],
        rules: AnyGame,
        state: State,
    ) -> Self:
        totals, carry = rules.points_after(state), rules.carry_after(state)
        game_ends_it = rules.ends_match(state)
        if game_ends_it and not any(totals):
            # A game may clear the points as it ends its own match.
            winners = tuple(roster[seat] for seat in rules.winners(state))
            return self.joined_by(roster, rules).but(last_round=number, gained={}, winners=winners)
        sides = list(self.joined_by(roster, rules).sides)
        for (seat, *_), index in _side_indexes(sides, roster, rules).items():
            assert index is not None
            sides[index] = sides[index].but(points=totals[seat], carry=carry[seat] if carry else 0)
        gained = {who: totals[seat] - brought[seat] for seat, who in enumerate(roster)}
        match = self.but(
            sides=tuple(sides), side_size=side_size(rules), last_round=number, gained=gained
        )
        best, *rest = sorted((side.points for side in sides), reverse=True)
        is_won = best >= self.target and best not in rest if self.target else game_ends_it
        return match.ended() if is_won else match

    def ended(self) -> Self:
        """The highest total wins."""
        best = max(side.points for side in self.sides)
        leaders = (side for side in self.sides if side.points == best)
        return self.but(winners=tuple(who for side in leaders for who in side.members))


def _side_indexes(
    sides: Sequence[Side], roster: Sequence[MemberId], rules: AnyGame
) -> dict[Seats, int | None]:
    """For each team at the table, the side that it shares most members with, each side once."""
    teams = rules.teams_for(len(roster)) or tuple((seat,) for seat in range(len(roster)))
    found: dict[Seats, int | None] = dict.fromkeys(teams)
    shared = (
        (-sum(roster[seat] in side.members for seat in team), index, team)
        for index, side in enumerate(sides)
        for team in teams
    )
    for _, index, team in sorted(one for one in shared if one[0]):
        if found[team] is None and index not in found.values():
            found[team] = index
    return found
