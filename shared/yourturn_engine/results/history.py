"""A room's results, and the leaderboard that they add up to."""

from collections import Counter
from collections.abc import Iterable, Mapping

from pydantic import Field

from yourturn_engine import names
from yourturn_engine.messages import MemberId
from yourturn_engine.replies import (
    HistoryPage,
    Leaderboard,
    MatchInfo,
    PastRound,
    Person,
    Result,
    Standing,
    TournamentInfo,
)
from yourturn_engine.rooms.room import Room


class StoredResult(Result):
    # Only in a round from format 1, for those who had left before members had ids.
    names: dict[MemberId, str] = Field(default_factory=dict)


def people_in(match: MatchInfo | None, tournament: TournamentInfo | None) -> list[MemberId]:
    sides, entrants = match.standings if match else [], tournament.standings if tournament else []
    return [who for side in sides for who in side.members] + [one.member for one in entrants]


def page_of(
    room: Room,
    results: list[StoredResult],
    matches: list[MatchInfo],
    tournaments: list[TournamentInfo],
    next_before: int | None,
) -> HistoryPage:
    rounds = [
        PastRound(
            **result.model_dump(exclude={"names"}),
            match=next((one for one in matches if one.last_round == result.round), None),
            tournament=next((one for one in tournaments if one.last_round == result.round), None),
        )
        for result in results
    ]
    ids = {who for one in rounds for place in one.places for who in place}
    ids.update(who for one in rounds for who in people_in(one.match, one.tournament))
    old_names = {who: name for result in results for who, name in result.names.items()}
    people = _people(room, ids, old_names)
    return HistoryPage(rounds=rounds, people=people, next_before=next_before)


class Tally:
    """Adds up a history that is read a page at a time."""

    def __init__(self, game: str | None) -> None:
        self._game = game
        self._games: dict[str, None] = {}
        self._played: Counter[MemberId] = Counter()
        self._wins: Counter[MemberId] = Counter()
        self._names: dict[MemberId, str] = {}

    def add(self, results: Iterable[StoredResult]) -> None:
        for result in results:
            if result.ended_early:
                continue
            self._games[result.game] = None
            if self._game in (None, result.game):
                self._played.update(who for place in result.places for who in place)
                self._wins.update(result.winners)
                self._names |= result.names

    def leaderboard(self, room: Room) -> Leaderboard:
        """By wins, and then by how few rounds they took."""
        rows = [
            Standing(**dict(person), member=who, played=self._played[who], wins=self._wins[who])
            for who, person in _people(room, self._played, self._names).items()
        ]
        rows.sort(key=lambda row: (-row.wins, row.played, row.name))
        return Leaderboard(rows=rows, games=list(self._games))


def _people(
    room: Room, ids: Iterable[MemberId], old_names: Mapping[MemberId, str]
) -> dict[MemberId, Person]:
    """Someone who has left gains a number if another has their name."""
    people = {who: room.person(who) for who in sorted(ids)}
    for who in people.keys() & old_names.keys():
        people[who] = people[who].but(name=old_names[who])
    in_use = [person.name for person in people.values() if not person.left]
    for who, person in people.items():
        if person.left and person.name:
            people[who] = person.but(name=names.distinct(person.name, in_use))
            in_use.append(people[who].name)
    return people
