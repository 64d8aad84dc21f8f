"""A tournament: its entrants, its stages, and the standings that their results add up to.

A heat is one table of one stage. `tables/heats.py` seats them.
"""

from collections import Counter
from collections.abc import Collection
from typing import Self

from yourturn_engine.messages import MemberId, TableId, TournamentFormat
from yourturn_engine.model import Model, WallTime
from yourturn_engine.replies import EntrantInfo, HeatInfo, Result, TournamentInfo
from yourturn_engine.tables.game_choice import GameChoice

LEAGUE_STAGES = 3
WIN_POINTS = 3
# For a draw, or for any place between the first and the last.
MIDDLE_POINTS = 1
# A knockout's heat that nobody loses is played again. After this many, the draw of lots decides.
MOST_DRAWS = 3


class Heat(Model):
    members: tuple[MemberId, ...]
    absent: tuple[MemberId, ...] = ()
    table: TableId | None = None
    draws: int = 0
    round: int | None = None
    places: tuple[tuple[MemberId, ...], ...] | None = None  # of its people, once it is decided

    @property
    def winners(self) -> tuple[MemberId, ...]:
        return self.places[0] if self.places else ()

    def without(self, gone: Collection[MemberId]) -> Self:
        staying = tuple(who for who in self.members if who not in gone)
        absent = (*self.absent, *(who for who in self.members if who in gone))
        return self.but(members=staying, absent=absent)

    def points_of(self, who: MemberId) -> int:
        places = self.places or ()
        if len(places) == 1 and who in places[0]:
            return MIDDLE_POINTS if len(places[0]) > 1 else WIN_POINTS
        if who in self.winners:
            return WIN_POINTS
        return MIDDLE_POINTS if any(who in place for place in places[1:-1]) else 0


class Tournament(Model):
    format: TournamentFormat
    choice: GameChoice
    size: int
    turn_seconds: int
    entrants: tuple[MemberId, ...]  # in the order of a draw of lots
    withdrawn: tuple[MemberId, ...] = ()
    stages: tuple[tuple[Heat, ...], ...] = ()
    awaited_since: WallTime | None = None  # when someone was first ready in this stage
    stage_ends_at: WallTime | None = None  # set once all its heats are decided
    is_over: bool = False
    winner: MemberId | None = None

    @property
    def heats(self) -> tuple[Heat, ...]:
        return self.stages[-1]

    @property
    def last_round(self) -> int:
        return max((heat.round or 0 for stage in self.stages for heat in stage), default=0)

    @property
    def still_in(self) -> list[MemberId]:
        out = set(self.withdrawn)
        if self.format == "knockout":
            decided = (heat for stage in self.stages for heat in stage if heat.places is not None)
            for heat in decided:
                out |= {*heat.members, *heat.absent} - {*heat.winners}
        return [who for who in self.entrants if who not in out]

    @property
    def is_at_last_stage(self) -> bool:
        """Partners who win a knockout's final still have each other to play."""
        if self.format == "league":
            return len(self.stages) >= LEAGUE_STAGES
        return len(self.heats) == 1

    @property
    def has_another_stage(self) -> bool:
        is_last = self.format == "league" and self.is_at_last_stage
        return len(self.still_in) > 1 and not is_last

    def with_heat(self, index: int, heat: Heat) -> Self:
        heats = (*self.heats[:index], heat, *self.heats[index + 1 :])
        return self.but(stages=(*self.stages[:-1], heats))

    def with_result(self, table: TableId, result: Result) -> Self:
        """Bots and those who have withdrawn take no place."""
        for index, heat in enumerate(() if self.is_over else self.heats):
            if heat.table == table and heat.places is None:
                players = [who for who in heat.members if who not in self.withdrawn]
                places = [tuple(who for who in one if who in players) for one in result.places]
                return self.with_heat(index, self._decided(heat, places, result.round))
        return self

    def standings(self) -> list[EntrantInfo]:
        """A knockout goes by how far each got. A league goes by points, then by the opponents'."""
        heats = [heat for stage in self.stages for heat in stage]
        points, still_in = Counter[MemberId](), self.still_in
        for heat in heats:
            is_league = self.format == "league"
            points.update(
                {one: heat.points_of(one) for one in heat.members} if is_league else heat.winners
            )

        def merit(who: MemberId) -> tuple[int, ...]:
            if self.format == "knockout":
                return who == self.winner, points[who], who in still_in
            met = (other for heat in heats if who in heat.members for other in heat.members)
            opponents = sum(points[other] for other in met if other != who)
            return who == self.winner, who in still_in, points[who], opponents

        merits = {who: merit(who) for who in self.entrants}
        ranked = sorted(self.entrants, key=merits.__getitem__, reverse=True)
        in_order = [merits[who] for who in ranked]
        return [
            EntrantInfo(
                member=who,
                points=points[who],
                place=in_order.index(merits[who]) + 1,
                out=who not in still_in,
            )
            for who in ranked
        ]

    @property
    def info(self) -> TournamentInfo:
        return TournamentInfo(
            format=self.format,
            game=self.choice.game,
            stage=len(self.stages),
            last_stage=LEAGUE_STAGES if self.format == "league" else None,
            stages=[list(map(_heat_info, stage)) for stage in self.stages],
            standings=self.standings(),
            over=self.is_over,
            winner=self.winner,
            last_round=self.last_round,
        )

    def _decided(self, heat: Heat, places: list[tuple[MemberId, ...]], number: int) -> Heat:
        places = [place for place in places if place]
        if self.format == "knockout" and len(places) == 1 and len(places[0]) > 1:
            level = sorted(places[0], key=self.entrants.index)
            if heat.draws + 1 < MOST_DRAWS:
                return heat.but(draws=heat.draws + 1)
            places = [(level[0],), tuple(level[1:])]
        return heat.but(places=tuple(places), round=number)


def _heat_info(heat: Heat) -> HeatInfo:
    is_decided = heat.places is not None
    return HeatInfo(
        members=list(heat.members),
        absent=list(heat.absent),
        table=None if is_decided else heat.table,
        round=heat.round,
        winners=list(heat.winners) if is_decided else None,
    )
