"""A table: a game, its terms, its seats and its queue. It changes between rounds."""

from hashlib import sha256
from typing import Any, Self

from pydantic import Field
from pydantic_core import to_json

from yourturn_engine.fair import commitment_to
from yourturn_engine.games import GAMES
from yourturn_engine.messages import MemberId, TableId
from yourturn_engine.model import Seat, Stored, WallTime
from yourturn_engine.places import Teams
from yourturn_engine.replies import Status
from yourturn_engine.results.match import Match, match_key
from yourturn_engine.tables.game_choice import GameChoice
from yourturn_engine.tables.round import RoundSetup, is_slow
from yourturn_engine.values import Level

FIRST_TABLE: TableId = 1
MOST_TABLES = 20


class Sitter(Stored):
    """A member or a bot, in a seat."""

    id: MemberId
    level: Level | None = None  # a bot's
    ticket: int = 0  # the lowest has sat longest
    awaited_since: WallTime | None = None  # see `timers.note_waiting`


class Readiness(Stored):
    """Someone's word that they will play the next round."""

    entropy: str
    chained: bool = False
    terms: str | None = None  # those that they agreed to, if they said


class Table(Stored):
    id: TableId  # never used again
    number: int = 1  # what people call it: the lowest that was free
    choice: GameChoice
    turn_seconds: int | None = None
    open_seating: bool = True  # then `seats` has no gaps, and a round waits for `start`
    seat_cap: int | None = None  # with open seating, if fewer than the game takes
    in_tournament: bool = False  # then the tournament seats it
    own_turn_seconds: int | None = None  # what it goes back to after that
    saved_options: dict[str, dict[str, Any]] = Field(default_factory=dict)  # of other games

    seats: tuple[Sitter | None, ...] = ()
    queue: tuple[MemberId, ...] = ()
    ready: dict[MemberId, Readiness] = Field(default_factory=dict)
    next_secret: str  # committed to before any entropy is given for it

    setup: RoundSetup | None = None  # of the round on it, running or finished
    playing: bool = False
    rounds_started: int = 0
    last_round: int = 0
    last_seq: int = 0  # of the last round that ended
    matches: dict[str, Match] = Field(default_factory=dict)  # by `match_key`

    @property
    def status(self) -> Status:
        return "playing" if self.playing else "finished" if self.setup else "waiting"

    @property
    def is_slow(self) -> bool:
        return is_slow(self.turn_seconds)

    @property
    def commitment(self) -> str:
        """To the secret of the round being played or, when none is, of the next."""
        running = self.setup if self.playing else None
        return commitment_to(running.seed.secret if running else self.next_secret)

    @property
    def terms(self) -> str:
        """A short name for what a player agrees to by being ready."""
        choice = self.choice
        return sha256(to_json([choice.game, choice.options, self.turn_seconds])).hexdigest()[:12]

    @property
    def seat_limit(self) -> int:
        if not self.open_seating:
            return len(self.seats)
        most = GAMES[self.choice.game].max_seats
        return min(most, self.seat_cap or most)

    @property
    def teams(self) -> Teams | None:
        """A game is asked only about a number of seats that it takes."""
        rules, count = self.choice.rules, len(self.seats)
        return rules.teams_for(count) if count in rules.seat_counts else None

    @property
    def match(self) -> Match | None:
        """The one that these terms play for. Others wait for their game to come back."""
        if not self.matches or self.in_tournament:
            return None
        rules = self.choice.rules
        return self.matches.get(match_key(rules)) if rules.in_match else None

    @property
    def point_holders(self) -> list[MemberId]:
        """In any of its matches that go on, whichever game is chosen now."""
        going_on = (match for match in self.matches.values() if not match.is_over)
        return [who for match in going_on for who in match.point_holders]

    @property
    def sitters(self) -> dict[Seat, Sitter]:
        return {seat: sitter for seat, sitter in enumerate(self.seats) if sitter}

    @property
    def seated(self) -> list[MemberId]:
        return [sitter.id for sitter in self.seats if sitter]

    @property
    def people(self) -> list[MemberId]:
        return [sitter.id for sitter in self.seats if sitter and not sitter.level]

    @property
    def bots(self) -> list[MemberId]:
        return [sitter.id for sitter in self.seats if sitter and sitter.level]

    @property
    def has_someone_ready(self) -> bool:
        return any(who in self.ready for who in self.people)

    def seat_of(self, who: MemberId | None) -> Seat | None:
        for seat, sitter in enumerate(self.seats):
            if sitter and sitter.id == who:
                return seat
        return None

    def id_at(self, seat: Seat) -> MemberId | None:
        sitter = self.seats[seat] if 0 <= seat < len(self.seats) else None
        return sitter.id if sitter else None

    def holds(self, who: MemberId) -> bool:
        for sitter in self.seats:
            if sitter and sitter.id == who:
                return True
        return who in self.queue

    def is_ready(self, sitter: Sitter) -> bool:
        return sitter.level is not None or sitter.id in self.ready

    def with_seat(self, seat: Seat, sitter: Sitter | None) -> Self:
        return self.but(seats=(*self.seats[:seat], sitter, *self.seats[seat + 1 :]))

    def with_match(self, match: Match | None) -> Self:
        key = match_key(self.choice.rules)
        others = {other: kept for other, kept in self.matches.items() if other != key}
        return self.but(matches={**others, key: match} if match else others)

    def cleared(self) -> Self:
        """Back to the lobby: the last round no longer describes this game or these seats."""
        going_on = {key: match for key, match in self.matches.items() if not match.is_over}
        return self.but(setup=None, playing=False, matches=going_on)
